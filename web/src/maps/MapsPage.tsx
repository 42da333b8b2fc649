/** The stored maps, and a sample to start from. */

import { allPages, api, asPlayer } from "../api/client";
import { useAction, useResource } from "../api/hooks";
import type { AiSchema } from "../api/types";
import { navigate } from "../app/router";
import { Age } from "../ui/Age";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { EmptyState, Loaded, Notice } from "../ui/states";
import { type Column, Table } from "../ui/Table";
import { SAMPLE_MAP } from "./scene";
import "./maps.css";

export function MapsPage() {
  const maps = useResource(
    (signal) => allPages((cursor) => api.ai.get("/v1/maps", { query: { cursor }, signal })),
    [],
  );
  const create = useAction(async () =>
    navigate(`/maps/${(await asPlayer(() => api.ai.post("/v1/maps", { body: SAMPLE_MAP }))).id}`),
  );
  const remove = (id: string) =>
    asPlayer(() => api.ai.delete("/v1/maps/{id}", { params: { id } })).then(maps.reload);

  const columns: Column<AiSchema<"DeskItem">>[] = [
    {
      heading: "Map",
      cell: ({ id, name }) => (
        <a href={`/maps/${id}`}>
          <bdi>{name ?? id}</bdi>
        </a>
      ),
    },
    { heading: "Made", cell: (map) => <Age at={map.created_at} /> },
    {
      heading: "Actions",
      hideHeading: true,
      numeric: true,
      cell: ({ id }) => (
        <Confirm label="Delete" confirmation="Delete for good" act={() => remove(id)} />
      ),
    },
  ];
  return (
    <div class="map-column">
      <header class="section-heading">
        <h1>Positions and zones</h1>
        <Button variant="primary" busy={create.busy} onClick={create.run}>
          Make a sample map
        </Button>
      </header>
      {create.error && <Notice>{create.error.message}</Notice>}
      <Loaded resource={maps}>
        {(items) =>
          items.length > 0 ? (
            <Table label="Maps" columns={columns} rows={items} rowKey={(map) => map.id} />
          ) : (
            <EmptyState icon="search" title="No maps yet">
              <p>
                A map grows faction zones round its obstacles, and answers where an agent should
                stand.
              </p>
            </EmptyState>
          )
        }
      </Loaded>
    </div>
  );
}
