/** Every town, and a way to found one. */

import { api, asPlayer } from "../api/client";
import { useAction } from "../api/hooks";
import { navigate } from "../app/router";
import { DeskList } from "../desk/DeskList";
import { Button } from "../ui/Button";
import { PageHeading } from "../ui/PageHeading";
import { EmptyState, Failure } from "../ui/states";

const FIRST_SPEED = 60;

export function TownsPage() {
  const found = useAction(async () => {
    const town = await asPlayer(() => api.ai.post("/v1/towns", { body: { speed: FIRST_SPEED } }));
    navigate(`/towns/${town.id}`);
  });
  return (
    <div class="page-stack">
      <PageHeading
        title="Towns"
        lead="Residents weigh their needs and choose what to do, watched or not."
      >
        <Button variant="primary" icon="plus" busy={found.busy} onClick={() => found.run()}>
          Found a village
        </Button>
      </PageHeading>
      <Failure error={found.error} />
      <DeskList kind="town">
        <EmptyState icon="flag" title="No towns yet">
          <p>Found the built-in village, or post your own tables to /v1/towns.</p>
        </EmptyState>
      </DeskList>
    </div>
  );
}
