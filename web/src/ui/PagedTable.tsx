/** One page of a list: a table in a card, with its states and the buttons that turn the page. */

import type { ComponentChildren } from "preact";
import type { Resource } from "../api/hooks";
import { Pager } from "./paging";
import { Loaded } from "./states";
import { Table, type TableProps } from "./Table";

interface PagedTableProps<Row> extends Omit<TableProps<Row>, "rows"> {
  /** A heading over the card. */
  title?: string;
  /** Shown across from the title. */
  actions?: ComponentChildren;
  /** The query parameter that holds the cursor. */
  parameter: string;
  page: Resource<{ items: Row[]; next: string | null }>;
  /** For the card. */
  class?: string;
  /** Shown when there are no rows. */
  children: ComponentChildren;
}

export function PagedTable<Row>(props: PagedTableProps<Row>) {
  const { title, actions, parameter, page, class: look = "", children, ...table } = props;
  const name = title ?? table.label;
  return (
    <section aria-label={name}>
      {title && (
        <header class="section-heading">
          <h2>{title}</h2>
          {actions}
        </header>
      )}
      <div class={`card card-flush ${look}`}>
        <Loaded resource={page}>
          {({ items }) => (items.length > 0 ? <Table {...table} rows={items} /> : children)}
        </Loaded>
      </div>
      <Pager
        label={`Pages of ${name.toLowerCase()}`}
        parameter={parameter}
        next={page.data?.next ?? null}
      />
    </section>
  );
}
