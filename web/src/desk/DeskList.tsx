/** The stored towns or maps. */

import "./desk.css";
import type { ComponentChildren } from "preact";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import type { AiSchema } from "../api/types";
import { humanize } from "../format";
import { Age } from "../ui/Age";
import { Confirm } from "../ui/Confirm";
import { PagedTable } from "../ui/PagedTable";
import { useCursor } from "../ui/paging";
import type { Column } from "../ui/Table";
import { useMayChange } from "./owner";

type Item = AiSchema<"DeskItem">;
type Kind = "town" | "map";

const POLL_MS = 5000;

function columnsOf(kind: Kind): Column<Item>[] {
  const link = ({ id, name }: Item) => (
    <a class="covering-link truncate" href={`/${kind}s/${id}`}>
      <bdi>{name || humanize(kind)}</bdi>
    </a>
  );
  return [
    { heading: humanize(kind), cell: link },
    { heading: "Id", secondary: true, cell: ({ id }) => <code class="muted">{id}</code> },
    { heading: "Made", numeric: true, cell: (item) => <Age at={item.created_at} /> },
  ];
}

function removalColumn(
  kind: Kind,
  mayRemove: (item: Item) => boolean,
  onRemoved: () => void,
): Column<Item> {
  return {
    heading: "Removal",
    hideHeading: true,
    numeric: true,
    cell: (item) =>
      mayRemove(item) && (
        <Confirm
          label="Delete"
          name={`Delete ${item.name || item.id}`}
          confirmation="Delete for good"
          act={() =>
            api.ai.delete(`/v1/${kind}s/{id}`, { params: { id: item.id } }).then(onRemoved)
          }
        />
      ),
  };
}

/** The children are shown when there are none. */
export function DeskList({ kind, children }: { kind: Kind; children: ComponentChildren }) {
  const cursor = useCursor("page");
  const page = useResource(
    (signal) => api.ai.get(`/v1/${kind}s`, { query: { cursor }, signal }),
    [kind, cursor],
    POLL_MS,
  );
  const mayRemove = useMayChange();
  const removal = page.data?.items.some(mayRemove)
    ? [removalColumn(kind, mayRemove, page.reload)]
    : [];
  return (
    <PagedTable
      label={humanize(`${kind}s`)}
      class="desk-list"
      parameter="page"
      page={page}
      columns={[...columnsOf(kind), ...removal]}
      rowKey={({ id }) => id}
    >
      {children}
    </PagedTable>
  );
}
