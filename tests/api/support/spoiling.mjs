// Spoils a good request in one place at a time, at every place that its schema describes.

import { follow } from "./contract.mjs";

/** Schemas may hold themselves, so the search for places ends here. */
const DEEPEST = 7;

const OF_EACH_TYPE = { string: "many", number: 7, boolean: true, array: [7], object: { many: 7 } };

/** Past what a float holds, on either side, and what wraps to 1 in 32 bits. */
const HUGE_NUMBERS = [1e308, -1e308, 2 ** 32 + 1];

/** Text that breaks a log, a metric, SQL, a format or a page which takes it for more than text. */
export const AWKWARD = `Zoë 🎯 "a" \\ <b>'%s%n{}</b>`;

const typeOf = (value) => (Array.isArray(value) ? "array" : typeof value);
const isObject = (value) => value !== null && typeOf(value) === "object";

/** A schema, and all that it is put together from. */
function partsOf(document, schema) {
  if (typeof schema !== "object") {
    return [];
  }
  const referred = schema.$ref && follow(document, { $ref: schema.$ref });
  const parts = [referred, schema.allOf, schema.anyOf, schema.oneOf].flat().filter(Boolean);
  return [schema, ...parts.flatMap((part) => partsOf(document, part))];
}

/** The JSON types that the parts allow. With none named, they allow all. */
function typesOf(parts) {
  const types = parts.flatMap(({ type, enum: choices = [], const: only }) => [
    type,
    ...[...choices, only].map(typeOf),
  ]);
  const named = types.flat().map((type) => (type === "integer" ? "number" : type));
  const known = Object.keys(OF_EACH_TYPE).filter((type) => named.includes(type));
  return known.length > 0 ? known : Object.keys(OF_EACH_TYPE);
}

/** The least value that fits, for a place that the good request leaves out. */
function fill(document, parts, type = typesOf(parts)[0]) {
  const find = (keyword) => parts.find((part) => keyword in part)?.[keyword];
  if (type === "object") {
    const members = new Map(membersOf(document, parts, {}));
    const required = (find("required") ?? []).filter((key) => members.has(key));
    return Object.fromEntries(required.map((key) => [key, fill(document, members.get(key))]));
  }
  if (type === "array") {
    const item = partsOf(document, find("items"));
    return Array.from({ length: find("minItems") ?? 0 }, () => fill(document, item));
  }
  return find("const") ?? find("enum")?.[0] ?? { string: "a", number: 1, boolean: true }[type];
}

/** Each `[key, parts]` inside a value: the properties, one entry of a map, the first item. */
function membersOf(document, parts, value) {
  const members = new Map();
  const add = (key, schema) => {
    if (typeof schema === "object" && !schema.readOnly) {
      members.set(key, [...(members.get(key) ?? []), ...partsOf(document, schema)]);
    }
  };
  for (const { properties = {}, additionalProperties, items, prefixItems } of parts) {
    for (const [key, schema] of Object.entries(properties)) {
      add(key, schema);
    }
    const given = Object.keys(isObject(value) ? value : {}).find((key) => !(key in properties));
    add(given ?? "a", additionalProperties);
    add(0, prefixItems?.[0] ?? items);
  }
  return [...members];
}

/**
 * Each place is `{ pointer, parts, put }`, where `put` gives the whole request with a value there.
 * `anchor` is as much of the pointer as the good request has an object or an array for.
 */
function* placesIn(document, place, value, depth) {
  yield place;
  for (const [key, parts] of depth < DEEPEST ? membersOf(document, place.parts, value) : []) {
    const type = key === 0 ? "array" : "object";
    const isGiven = value !== null && typeOf(value) === type;
    const holder = isGiven ? value : fill(document, place.parts, type);
    const pointer = `${place.pointer}/${key}`;
    const anchor = isGiven && place.anchor === place.pointer ? pointer : place.anchor;
    const put = (inner) => place.put(Object.assign(structuredClone(holder), { [key]: inner }));
    yield* placesIn(document, { pointer, anchor, parts, put }, holder[key], depth + 1);
  }
}

function isOutOfRange(parts, number) {
  const ranges = parts.filter((part) => typesOf([part]).includes("number") && part.type);
  return ranges.some(
    (part) =>
      number > (part.maximum ?? part.exclusiveMaximum ?? Infinity) ||
      number < (part.minimum ?? part.exclusiveMinimum ?? -Infinity),
  );
}

/** Each `{ value, isForbidden }` to try in a place. The schema may allow some of them. */
function badValues(parts) {
  const types = typesOf(parts);
  const others = Object.keys(OF_EACH_TYPE).filter((type) => !types.includes(type));
  // One scalar and one container.
  const wrong = [...new Set([others[0], others.at(-1)])].filter(Boolean);
  const huge = types.includes("number") ? HUGE_NUMBERS : [];
  const isFreeText = types.includes("string") && !parts.some((part) => part.enum);
  return [
    ...wrong.map((type) => ({ value: OF_EACH_TYPE[type], isForbidden: true })),
    ...huge.map((value) => ({ value, isForbidden: isOutOfRange(parts, value) })),
    ...(isFreeText ? [{ value: AWKWARD, isForbidden: false }] : []),
  ];
}

/** Each `{ body, pointer, anchor, value, isForbidden }` that comes of spoiling a good body. */
export function* spoiledBodies(document, schema, good) {
  const root = { pointer: "", anchor: "", parts: partsOf(document, schema), put: (body) => body };
  for (const { pointer, anchor, parts, put } of placesIn(document, root, good, 0)) {
    for (const bad of badValues(parts)) {
      yield { ...bad, pointer, anchor, body: put(bad.value) };
    }
  }
}

/** Each `{ value, isForbidden }` for a parameter of the query, where anything passes for text. */
export function spoiledParameters(document, schema) {
  const parts = partsOf(document, schema);
  const isText = typesOf(parts).some((type) => type === "string" || type === "array");
  if (isText) {
    return [{ value: AWKWARD, isForbidden: parts.some((part) => part.enum) }];
  }
  return badValues(parts).filter(({ value }) => typeof value !== "object");
}
