/** A domain that is being edited. Its text is the one truth, and may hold anything. */

import type { AiSchema } from "../api/types";
import { findSpans, isRecord, layOut } from "./json-text";

type Members = Record<string, unknown>;

export interface Variable {
  name: string;
  value: number;
  /** Whether the domain only ever treats it as true or false. */
  isFlag: boolean;
}

export function parseDraft(text: string): Members | undefined {
  try {
    const document = JSON.parse(text);
    return isRecord(document) ? document : undefined;
  } catch {
    return undefined;
  }
}

/** Each object of a domain whose keys are variables. */
function mentionsIn(domain: Members): Members[] {
  const items = (list: unknown) => (Array.isArray(list) ? list.filter(isRecord) : []);
  return [
    domain.state,
    domain.ranges,
    ...items(domain.actions).flatMap((action) => [action.preconditions, action.effects]),
    domain.goal,
    ...items(domain.goals).flatMap((goal) => [goal.when, goal.conditions]),
  ].filter(isRecord);
}

export function variablesOf(domain: Members): Variable[] {
  const state = new Map(Object.entries(isRecord(domain.state) ? domain.state : {}));
  const variables = new Map<string, Variable>();
  for (const [name, value] of mentionsIn(domain).flatMap(Object.entries)) {
    const variable = variables.get(name) ?? {
      name,
      value: Number(state.get(name)) || 0,
      isFlag: true,
    };
    variable.isFlag &&= typeof value === "boolean" || value === 0 || value === 1;
    variables.set(name, variable);
  }
  return [...variables.values()];
}

const DEFAULTS: Members = { cost: 1, effectiveness: 1, priority: 0, urgent: false };

function withoutDefaults(object: object): Members {
  const isEmpty = (value: unknown) => isRecord(value) && Object.keys(value).length === 0;
  return Object.fromEntries(
    Object.entries(object).filter(([key, value]) => value !== DEFAULTS[key] && !isEmpty(value)),
  );
}

/** As a person would write it: with true and false, and without what goes without saying. */
export function draftOf(stored: AiSchema<"StoredDomain">): string {
  const { description, state, ranges, actions, goals } = structuredClone(stored);
  const domain = {
    ...withoutDefaults({ state, ranges }),
    actions: actions.map(withoutDefaults),
    goals: goals.map((goal) => ({ ...withoutDefaults(goal), conditions: goal.conditions })),
    description,
  };
  const flags = new Set(variablesOf(domain).flatMap(({ name, isFlag }) => (isFlag ? name : [])));
  for (const mention of mentionsIn(domain)) {
    for (const name of Object.keys(mention).filter((key) => flags.has(key))) {
      mention[name] = Boolean(mention[name]);
    }
  }
  return layOut(domain);
}

/** Rewrites `state`, and leaves the rest of the text as it was typed. */
export function withState(text: string, changes: Members): string {
  const domain = parseDraft(text);
  if (!domain) {
    return text;
  }
  const state = { ...(isRecord(domain.state) && domain.state), ...changes };
  const span = findSpans(text).get("/state");
  return span
    ? text.slice(0, span.start) + layOut(state, "  ", '  "state": '.length) + text.slice(span.end)
    : layOut({ state, ...domain });
}

/** The text as it is, so that the service's line numbers are the editor's. It has no known type. */
export function bodyOf(text: string): never {
  return new Blob([text]) as never;
}
