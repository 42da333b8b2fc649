/** Edit a domain, and see the plan and its explanation. `?state=` is laid over its state. */

import "./planner.css";
import { useState } from "preact/hooks";
import { allPages, api } from "../api/client";
import { useResource } from "../api/hooks";
import { isNotFound } from "../api/http";
import { setQuery, useAddress } from "../app/router";
import { Missing } from "../ui/Found";
import { SelectField } from "../ui/fields";
import { PageHeading } from "../ui/PageHeading";
import { Loaded, Notice } from "../ui/states";
import { forgetEdits, Workbench } from "./Workbench";

const FIRST_EXAMPLE = "camp";

export function PlannerPage() {
  const name = useAddress().searchParams.get("domain") ?? FIRST_EXAMPLE;
  const [saved, setSaved] = useState<{ name: string }>();
  const list = useResource(
    (signal) => allPages((cursor) => api.ai.get("/v1/domains", { query: { cursor }, signal })),
    [],
  );
  const domain = useResource(
    (signal) => api.ai.get("/v1/domains/{name}", { params: { name }, signal }),
    [name, saved],
  );
  const known = list.data ?? [];
  const choices = known.map((each) => ({
    value: each.name,
    label: `${each.name} (${each.builtin ? "example" : "stored"})`,
  }));

  function showSaved(savedName: string) {
    forgetEdits(savedName);
    setSaved({ name: savedName });
    setQuery({ domain: savedName });
    list.reload();
  }

  if (isNotFound(domain.error)) {
    const way = (
      <a class="button" href="/planner">
        Go to the planner
      </a>
    );
    return <Missing noun="domain" reason={domain.error?.message} way={way} />;
  }
  return (
    <div class="page-stack planner-page">
      <PageHeading
        title="Planner"
        lead={domain.data?.description ?? "The cheapest way to the best goal that can be reached."}
      >
        <SelectField
          label="Start from"
          value={name}
          choices={choices}
          onChange={(chosen) => setQuery({ domain: chosen })}
        />
      </PageHeading>
      {saved?.name === name && (
        <Notice tone="good" icon="check">
          Stored as {name}.
        </Notice>
      )}
      <Loaded resource={domain}>
        {(loaded) => (
          <Workbench
            key={loaded.name}
            domain={loaded}
            storedNames={known.flatMap((each) => (each.builtin ? [] : each.name))}
            onSaved={showSaved}
          />
        )}
      </Loaded>
    </div>
  );
}
