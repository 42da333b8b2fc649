import "./reference.css";
import { Fragment } from "preact";
import streams from "../../../api/streams.json";
import { useResource } from "../api/hooks";
import { exchange } from "../api/http";
import { SERVICE_TITLES, SERVICES, serviceUrl } from "../api/session";
import type { ServiceName } from "../api/types";
import { navigate, useAddress } from "../app/router";
import { TextField } from "../ui/fields";
import { PageHeading } from "../ui/PageHeading";
import { EmptyState, LoadingState, Notice } from "../ui/states";
import { Method, OperationView } from "./OperationView";
import { type Group, groupOperations, type OpenApi, searchGroups } from "./operations";
import { Prose } from "./Prose";

function useDescription(service: ServiceName) {
  const url = serviceUrl(service, "/openapi.json");
  return { service, url, ...useResource((signal) => exchange<OpenApi>(url, { signal }), [url]) };
}

function Contents({ groups }: { groups: Group[] }) {
  const { hash } = useAddress();
  return (
    <nav class="reference-contents" aria-label="Operations">
      {groups.map(({ section, title, operations }, index) => (
        <Fragment key={section + title}>
          {section !== groups[index - 1]?.section && <p class="eyebrow">{section}</p>}
          <p>{title}</p>
          {operations.map(({ id, method, summary }) => (
            <a key={id} href={`#${id}`} aria-current={hash === `#${id}` ? "location" : undefined}>
              <span class="truncate">{summary}</span>
              <Method method={method} />
            </a>
          ))}
        </Fragment>
      ))}
    </nav>
  );
}

function GroupView({ group }: { group: Group }) {
  return (
    <section class="reference-group" aria-label={group.title}>
      <h2>
        {group.title} <span class="eyebrow">{group.section}</span>
      </h2>
      <p class="muted">
        <Prose text={group.description} />
      </p>
      <div class="card">
        {group.operations.map((operation) => (
          <OperationView key={operation.id} operation={operation} />
        ))}
      </div>
    </section>
  );
}

const CONVENTIONS =
  "Requests and replies are JSON, and times are seconds. A key or a token goes in `Authorization: Bearer`. An error says what is wrong in `detail`, and where in `pointer`.";

function Introduction({ sources }: { sources: { service: ServiceName; url: string }[] }) {
  return (
    <div class="reference-introduction">
      <PageHeading title="API reference" lead={<Prose text={CONVENTIONS} />} />
      <p class="row hint">
        OpenAPI files:
        {sources.map(({ service, url }) => (
          <a key={service} href={url}>
            {SERVICE_TITLES[service]}
          </a>
        ))}
      </p>
    </div>
  );
}

/** A search drops the fragment, which would otherwise pull the keyboard out of the field. */
function setSearch(search: string): void {
  const query = search && `?${new URLSearchParams({ search })}`;
  navigate(location.pathname + query, { replace: true });
}

export function ReferencePage() {
  const sources = SERVICES.map(useDescription);
  const search = useAddress().searchParams.get("search") ?? "";
  const documents = sources.flatMap(({ service, data }): [ServiceName, OpenApi][] =>
    data ? [[service, data]] : [],
  );
  const loading = documents.length === 0 && sources.some((source) => !source.error);
  const groups = loading ? [] : searchGroups(groupOperations(documents, streams), search);
  const missing = sources.filter((source) => source.error && !source.data);

  return (
    <div class="reference">
      <Introduction sources={sources} />
      <aside class="reference-side">
        <TextField
          hideLabel
          type="search"
          label="Search the reference"
          placeholder="Search"
          value={search}
          onChange={setSearch}
        />
        <Contents groups={groups} />
      </aside>
      <div class="reference-groups">
        {missing.map(({ service }) => (
          <Notice key={service} tone="warning">
            The routes of the {SERVICE_TITLES[service]} service will show here when it answers.
          </Notice>
        ))}
        {loading && <LoadingState />}
        {!loading && groups.length === 0 && (
          <EmptyState icon="search" title="Nothing fits that search">
            <p>Try a path, a method, a role or a word such as “replay”.</p>
          </EmptyState>
        )}
        {groups.map((group) => (
          <GroupView key={group.section + group.title} group={group} />
        ))}
      </div>
    </div>
  );
}
