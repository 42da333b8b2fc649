/** The editor's fields, read from the API's own schema of a mode, and the draft that they fill. */

import description from "../../../../api/trainer/modes.json";
import type { TrainerSchema } from "../../api/types";
import { humanize } from "../../format";
import { flatten, type Member, membersOf } from "../../reference/schema";
import { optionalNumber, optionalText } from "../../ui/form";
import type { Mode } from "../modes";

/** A number is held as its text. */
export type Value = string | boolean | string[];
export type Draft = { [name: string]: Value | Draft };

/** What the service fills in. A draft has every rule, so it needs no `base` either. */
const UNEDITED = ["id", "builtin", "owner", "fingerprint", "version", "base"];

function membersAt(schema: Member["schema"]): Member[] {
  return membersOf(description, schema);
}

const MEMBERS = membersAt({ $ref: "#/components/schemas/Mode" }).filter(
  ({ name }) => !UNEDITED.includes(name),
);

/** The fields that are in no section. */
export const BASICS = MEMBERS.filter(({ schema }) => !schema.$ref);

export const SECTIONS = MEMBERS.filter(({ schema }) => schema.$ref).map(({ name, schema }) => ({
  name,
  summary: flatten(description, schema).description,
  fields: membersAt(schema),
}));

export function isNumeric({ type }: Member["schema"]): boolean {
  return type === "number" || type === "integer";
}

/** A description names things as JSON does, in backticks. This names them as the form does. */
export function explain(text = ""): string {
  return text.replace(/`(.+?)`/g, (_, name) => `“${humanize(name.replace(".", " "))}”`);
}

function convert(
  members: Member[],
  source: object,
  convertValue: (value: unknown, schema: Member["schema"]) => unknown,
): object {
  const entries = members.map(({ name, schema }) => {
    const value = (source as Record<string, object>)[name];
    return [
      name,
      schema.$ref ? convert(membersAt(schema), value, convertValue) : convertValue(value, schema),
    ];
  });
  return Object.fromEntries(entries);
}

export function draftOf(mode: Mode): Draft {
  const toText = (value: unknown) => (typeof value === "number" ? String(value) : value);
  return convert(MEMBERS, mode, toText) as Draft;
}

/** An empty field is left out, and so takes its default. */
export function requestOf(draft: Draft): TrainerSchema<"Mode"> {
  return convert(MEMBERS, draft, (value, schema) => {
    if (typeof value !== "string") {
      return value;
    }
    return isNumeric(schema) ? optionalNumber(value) : optionalText(value);
  });
}

export function isSame(one: Value | Draft, other: Value | Draft): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
