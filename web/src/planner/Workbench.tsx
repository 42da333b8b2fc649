/** One domain, which is planned again at each edit. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, asPlayer } from "../api/client";
import { useResource } from "../api/hooks";
import { ApiError } from "../api/http";
import type { AiSchema } from "../api/types";
import { setQuery, useAddress } from "../app/router";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { ErrorState, LoadingState, Notice } from "../ui/states";
import { bodyOf, draftOf, parseDraft, variablesOf, withState } from "./draft";
import { Editor } from "./Editor";
import { Outcome } from "./Outcome";
import { SaveForm } from "./SaveForm";
import { StateControls } from "./StateControls";

const TYPING_MS = 250;

const editsItem = (name: string) => `fracas.domain.${name}`;

export function forgetEdits(name: string): void {
  sessionStorage.removeItem(editsItem(name));
}

/** Edits last as long as the tab, also across a look at another domain. */
function useText(name: string, original: string) {
  const item = editsItem(name);
  const state = parseDraft(useAddress().searchParams.get("state") ?? "");
  const [text, setText] = useState(() => {
    const kept = sessionStorage.getItem(item) ?? original;
    return state ? withState(kept, state) : kept;
  });
  useEffect(() => setQuery({ state: "" }), []);
  useEffect(() => {
    if (text === original) {
      forgetEdits(name);
    } else {
      sessionStorage.setItem(item, text);
    }
  }, [text, original]);
  return [text, setText] as const;
}

/** `plan` is the last that was found, which `isCurrent` only if it is for this text. */
function usePlan(text: string) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);
  const { data, error, reload } = useResource(
    (signal) => asPlayer(() => api.ai.post("/v1/plans", { body: bodyOf(settled), signal })),
    [settled],
  );
  const last = useRef(data);
  last.current = data ?? last.current;
  const isSettled = settled === text;
  const isRefusal = error instanceof ApiError && [400, 413, 422].includes(error.status);
  return {
    plan: last.current,
    isCurrent: isSettled && data !== undefined,
    refusal: isSettled && isRefusal ? error : undefined,
    failure: isRefusal ? undefined : error,
    reload,
  };
}

interface WorkbenchProps {
  domain: AiSchema<"StoredDomain">;
  storedNames: string[];
  onSaved(name: string): void;
}

export function Workbench({ domain, storedNames, onSaved }: WorkbenchProps) {
  const original = useMemo(() => draftOf(domain), [domain]);
  const [text, setText] = useText(domain.name, original);
  const { plan, isCurrent, refusal, failure, reload } = usePlan(text);
  const draft = useMemo(() => parseDraft(text), [text]);
  // The controls stay while the text is briefly not JSON, so that the page does not jump.
  const variables = useRef(variablesOf(domain));
  variables.current = draft ? variablesOf(draft) : variables.current;
  const flags = new Set(variables.current.flatMap(({ name, isFlag }) => (isFlag ? name : [])));
  const revert = text !== original && (
    <Button small onClick={() => setText(original)}>
      Revert
    </Button>
  );
  return (
    <div class="planner">
      <fieldset class="planner-start" disabled={!draft}>
        <Card title="State">
          <StateControls
            variables={variables.current}
            onChange={(name, value) => setText(withState(text, { [name]: value }))}
          />
        </Card>
      </fieldset>
      <div class="planner-outcome stack">
        {failure && <ErrorState error={failure} onRetry={reload} />}
        {refusal && <Notice tone="warning">There is no plan until the domain is mended.</Notice>}
        {!plan && !failure && !refusal && <LoadingState label="Planning" />}
        {plan && !failure && (
          <div class="stack" aria-busy={!isCurrent}>
            <Outcome plan={plan} flags={flags} />
          </div>
        )}
      </div>
      <div class="planner-domain">
        <Card title="Domain" actions={revert}>
          <div class="stack">
            <Editor text={text} onChange={setText} error={refusal} />
            <SaveForm
              text={text}
              ownName={domain.builtin ? "" : domain.name}
              storedNames={storedNames}
              onSaved={onSaved}
            />
          </div>
        </Card>
      </div>
    </div>
  );
}
