/** The stored maps, and a sample to start from. */

import { api, asPlayer } from "../api/client";
import { useAction } from "../api/hooks";
import { navigate } from "../app/router";
import { DeskList } from "../desk/DeskList";
import { Button } from "../ui/Button";
import { PageHeading } from "../ui/PageHeading";
import { EmptyState, Failure } from "../ui/states";
import { SAMPLE_MAP } from "./scene";

export function MapsPage() {
  const create = useAction(async () =>
    navigate(`/maps/${(await asPlayer(() => api.ai.post("/v1/maps", { body: SAMPLE_MAP }))).id}`),
  );
  return (
    <div class="page-stack">
      <PageHeading
        title="Maps"
        lead="A map grows faction zones round its obstacles, and answers where an agent should stand."
      >
        <Button variant="primary" icon="plus" busy={create.busy} onClick={() => create.run()}>
          Make a sample map
        </Button>
      </PageHeading>
      <Failure error={create.error} />
      <DeskList kind="map">
        <EmptyState icon="flag" title="No maps yet">
          <p>Make the sample map, or post your own to /v1/maps.</p>
        </EmptyState>
      </DeskList>
    </div>
  );
}
