/** Every town, and a way to found one. */

import { api, asPlayer } from "../api/client";
import { useAction, useResource } from "../api/hooks";
import type { AiSchema } from "../api/types";
import { navigate } from "../app/router";
import { Failure } from "../desk/parts";
import { Age } from "../ui/Age";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Confirm";
import { Pager, useCursor } from "../ui/paging";
import { EmptyState, Loaded } from "../ui/states";
import { type Column, Table } from "../ui/Table";

const POLL_MS = 5000;
const FIRST_SPEED = 60;

function columnsFor(reload: () => void): Column<AiSchema<"DeskItem">>[] {
  const remove = (id: string) => api.ai.delete("/v1/towns/{id}", { params: { id } }).then(reload);
  return [
    { heading: "Town", cell: ({ id, name }) => <a href={`/towns/${id}`}>{name || "Town"}</a> },
    { heading: "Id", secondary: true, cell: ({ id }) => <code class="muted">{id}</code> },
    { heading: "Founded", cell: (town) => <Age at={town.created_at} /> },
    {
      heading: "Actions",
      hideHeading: true,
      numeric: true,
      cell: ({ id, name }) => (
        <Confirm
          label="Delete"
          name={`Delete ${name || id}`}
          confirmation="Delete for good"
          act={() => remove(id)}
        />
      ),
    },
  ];
}

export function TownsPage() {
  const cursor = useCursor("cursor");
  const towns = useResource(
    (signal) => api.ai.get("/v1/towns", { query: { cursor }, signal }),
    [cursor],
    POLL_MS,
  );
  const found = useAction(async () => {
    const town = await asPlayer(() => api.ai.post("/v1/towns", { body: { speed: FIRST_SPEED } }));
    navigate(`/towns/${town.id}`);
  });
  return (
    <div class="stack">
      <header class="page-heading">
        <div>
          <h1>Towns</h1>
          <p class="muted">Residents weigh their needs and choose what to do, watched or not.</p>
        </div>
        <Button variant="primary" icon="plus" busy={found.busy} onClick={() => found.run()}>
          Found a village
        </Button>
      </header>
      <Failure error={found.error} />
      <Card>
        <Loaded resource={towns}>
          {({ items, next }) => (
            <>
              {items.length > 0 ? (
                <Table
                  label="Towns"
                  columns={columnsFor(towns.reload)}
                  rows={items}
                  rowKey={({ id }) => id}
                />
              ) : (
                <EmptyState icon="flag" title="No towns yet">
                  <p>Found the built-in village, or post your own tables to /v1/towns.</p>
                </EmptyState>
              )}
              <Pager label="Pages of towns" parameter="cursor" next={next} />
            </>
          )}
        </Loaded>
      </Card>
    </div>
  );
}
