/** Reading JSON Schema: following references, naming types, and listing what lies inside. */

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  examples?: unknown[];
  format?: string;
  pattern?: string;
  contentMediaType?: string;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  maxProperties?: number;
}

/** A named value: a member of an object, a parameter, or one of several forms. */
export interface Member {
  name: string;
  required?: boolean;
  schema: Schema;
}

/** Follows a reference within `document`. What stands beside a `$ref` overrides its target. */
export function resolve<T extends object>(document: object, node: T): T {
  const { $ref, ...own } = node as { $ref?: string };
  if (!$ref) {
    return node;
  }
  const keys = $ref.split("/").slice(1);
  const target = keys
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce((value, key) => (value as Record<string, object>)[key], document);
  return { ...resolve(document, target), ...own } as T;
}

/** The schema with its reference followed and the parts of its `allOf` merged. */
export function flatten(document: object, schema: Schema): Schema {
  const { allOf = [], ...own } = resolve(document, schema);
  if (allOf.length === 0) {
    return own;
  }
  const parts = [...allOf.map((part) => flatten(document, part)), own];
  return {
    type: parts.find((part) => part.type)?.type,
    ...own,
    properties: Object.assign({}, ...parts.map((part) => part.properties)),
    required: parts.flatMap((part) => part.required ?? []),
  };
}

export function typeName(document: object, schema: Schema): string {
  const flat = flatten(document, schema);
  const forms = flat.oneOf ?? flat.anyOf;
  if (schema.$ref && (flat.properties || flat.items || forms)) {
    return schema.$ref.slice(schema.$ref.lastIndexOf("/") + 1);
  }
  if (forms) {
    return [...new Set(forms.map((form) => typeName(document, form)))].join(" or ");
  }
  if (flat.items) {
    return `list of ${typeName(document, flat.items)}`;
  }
  if (flat.contentMediaType) {
    return "bytes";
  }
  return [flat.type ?? ("const" in flat ? typeof flat.const : "any")].flat().join(" or ");
}

/** What unfolding the schema shows. A list unfolds to the members of its items. */
export function membersOf(document: object, schema: Schema): Member[] {
  const flat = flatten(document, schema);
  if (flat.items) {
    return membersOf(document, flat.items);
  }
  const members: Member[] = Object.entries(flat.properties ?? {}).map(([name, member]) => ({
    name,
    required: flat.required?.includes(name),
    schema: member,
  }));
  if (typeof flat.additionalProperties === "object") {
    members.push({ name: "(any name)", schema: flat.additionalProperties });
  }
  for (const [index, form] of (flat.oneOf ?? flat.anyOf ?? []).entries()) {
    members.push({ name: index === 0 ? "(either)" : "(or)", schema: form });
  }
  return members;
}

function range(least: number | undefined, most: number | undefined, unit = ""): string | false {
  if (least === undefined) {
    return most !== undefined && `up to ${most}${unit}`;
  }
  if (least === most) {
    return `${least}${unit}`;
  }
  return most === undefined ? `at least ${least}${unit}` : `${least} to ${most}${unit}`;
}

/** Short phrases for the values that the schema allows. Backticks mark literals. */
export function constraintsOf(document: object, schema: Schema): string[] {
  const flat = flatten(document, schema);
  const literal = (value: unknown) => `\`${JSON.stringify(value)}\``;
  const choices = flat.enum ?? (flat.items && flatten(document, flat.items).enum);
  const phrases = [
    choices?.map(literal).join(" "),
    "const" in flat && `always ${literal(flat.const)}`,
    flat.exclusiveMinimum !== undefined && `over ${flat.exclusiveMinimum}`,
    range(flat.minimum, flat.maximum),
    range(flat.minLength, flat.maxLength, " characters"),
    range(flat.minItems, flat.maxItems, " items"),
    range(undefined, flat.maxProperties, " members"),
    flat.format,
    flat.pattern && `matches \`${flat.pattern}\``,
    "default" in flat && `default ${literal(flat.default)}`,
  ];
  return phrases.filter((phrase) => typeof phrase === "string");
}

/** A small value of the schema's shape, with only the members that it requires. */
export function sampleOf(document: object, schema: Schema): unknown {
  const flat = flatten(document, schema);
  const given = flat.examples?.[0] ?? flat.default ?? flat.const ?? flat.enum?.[0];
  const form = (flat.oneOf ?? flat.anyOf)?.[0];
  if (given !== undefined) {
    return given;
  }
  if (form) {
    return sampleOf(document, form);
  }
  switch ([flat.type].flat()[0]) {
    case "string":
      return "text";
    case "integer":
    case "number":
      return flat.minimum ?? 1;
    case "boolean":
      return true;
    case "array":
      return Array.from({ length: flat.minItems ?? 0 }, () => sampleOf(document, flat.items ?? {}));
    default: {
      const required = membersOf(document, flat).filter((member) => member.required);
      return Object.fromEntries(required.map((one) => [one.name, sampleOf(document, one.schema)]));
    }
  }
}
