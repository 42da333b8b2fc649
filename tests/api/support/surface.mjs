// What a program may rely on, as a map from each place to a set of facts about it. A place with the
// word "request" is what a client sends, and one with "reply" what it gets.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { follow } from "./contract.mjs";
import { SERVICES } from "./old-data.mjs";
import { runProgram } from "./program.mjs";

const METHODS = ["get", "put", "post", "patch", "delete"];
const OPTIONAL_METRICS = ["lib/server/cluster/cluster.c", "lib/server/webhooks.c"];
const HEADERS = "lib/include/fracas";

const readText = (path) => readFileSync(path, "utf8");
const nameOf = ({ $ref }) => $ref?.split("/").at(-1);

function note(surface, place, ...facts) {
  surface.set(place, new Set([...(surface.get(place) ?? []), ...facts]));
}

/** A named schema is listed once for each `side`, under its name. */
function noteSchema(source, side, place, schema) {
  const { surface, document, title } = source;
  const descend = (step, inner) =>
    typeof inner === "object" && noteSchema(source, side, place + step, inner);
  if (schema.$ref) {
    const named = `${title} ${side} ${nameOf(schema)}`;
    note(surface, place, nameOf(schema));
    if (!surface.has(named)) {
      note(surface, named);
      noteSchema(source, side, named, follow(document, schema));
    }
  }
  const values = schema.enum ?? ("const" in schema ? [schema.const] : []);
  note(surface, place, ...[schema.type ?? []].flat(), ...values.map((v) => JSON.stringify(v)));
  if (side === "request" && schema.default !== undefined) {
    note(surface, place, `default ${JSON.stringify(schema.default)}`);
  }
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    descend(`.${name}`, field);
  }
  for (const name of schema.required ?? []) {
    note(surface, `${place}.${name}`, "required");
  }
  descend("[]", schema.items);
  descend("{}", schema.additionalProperties);
  descend("{key}", schema.propertyNames);
  for (const part of schema.allOf ?? []) {
    descend("", follow(document, part));
  }
  for (const [index, choice] of (schema.oneOf ?? schema.anyOf ?? []).entries()) {
    descend(choice.properties || choice.required ? `(${index})` : "", choice);
  }
}

/** A parameter, a header or a body. */
function notePart(source, side, place, part) {
  const { required, schema = {}, content = {} } = follow(source.document, part);
  note(source.surface, place, ...(required ? ["required"] : []), ...Object.keys(content));
  for (const inner of [schema, ...Object.values(content).map((media) => media.schema ?? {})]) {
    noteSchema(source, side, place, inner);
  }
}

function noteOperation(source, route, item, operation, [asks, answers]) {
  const roles = (operation.security ?? []).map((way) => Object.keys(way)[0] ?? "anyone");
  note(source.surface, `${route} ${asks}`, ...(roles.length > 0 ? roles : ["anyone"]));
  for (const given of [...(item.parameters ?? []), ...(operation.parameters ?? [])]) {
    const parameter = follow(source.document, given);
    notePart(source, asks, `${route} ${asks}.${parameter.in}:${parameter.name}`, parameter);
  }
  if (operation.requestBody) {
    notePart(source, asks, `${route} ${asks}.body`, operation.requestBody);
  }
  for (const [status, reply] of Object.entries(operation.responses)) {
    const isError = status >= "400";
    // Errors are alike on every route, so their contents are listed once.
    const place = `${isError ? source.title : route} ${answers} ${status}`;
    note(source.surface, `${route} ${answers}`, status);
    notePart(source, answers, place, reply);
    for (const [name, header] of Object.entries(follow(source.document, reply).headers ?? {})) {
      notePart(source, answers, `${place}.header:${name}`, header);
    }
  }
}

function noteRoutes(source, items, sides) {
  for (const [path, given] of Object.entries(items ?? {})) {
    const item = follow(source.document, given);
    for (const method of METHODS.filter((name) => item[name])) {
      const route = `${source.title} ${method.toUpperCase()} ${path}`;
      noteOperation(source, route, item, item[method], sides);
    }
  }
}

function noteStreams(surface) {
  const document = JSON.parse(readText("api/streams.json"));
  const source = { surface, document, title: "stream" };
  for (const { action, channel, messages } of Object.values(document.operations)) {
    const side = action === "receive" ? "request" : "reply";
    const { address, messages: all } = follow(document, channel);
    for (const name of messages?.map(nameOf) ?? Object.keys(all)) {
      const { payload } = follow(document, all[name]);
      noteSchema(source, side, `stream ${address} ${side} ${name}`, payload);
    }
  }
}

function noteScenario(surface) {
  const document = JSON.parse(readText("api/load-scenario.json"));
  noteSchema({ surface, document, title: "load" }, "request", "load request scenario", document);
}

async function noteFlags(surface, program, ...command) {
  const { stdout } = await runProgram(program, [...command, "--help"]);
  for (const [, flag, value] of stdout.matchAll(/^ {2}(--[\w-]+)( \S+)?/gm)) {
    note(surface, ["flag", program, ...command, flag].join(" "), value ? "value" : "switch");
  }
  if (program === "fracas" && command.length === 0) {
    for (const [, name] of stdout.matchAll(/^ {2}([a-z]+) /gm)) {
      await noteFlags(surface, program, name);
    }
  }
}

async function noteMetrics(surface, service) {
  const { text } = await service.get("/metrics", { status: 200 });
  for (const [, name, type] of text.matchAll(/^# TYPE (\w+) (\w+)/gm)) {
    note(surface, `metric ${name}`, type);
  }
}

/** A service shows these only as a replica, or with a webhook. */
function noteOptionalMetrics(surface) {
  const code = OPTIONAL_METRICS.map(readText).join("");
  for (const [, type, name] of code.matchAll(/metrics_(gauge|counter)\(out, "(\w+)"/g)) {
    note(surface, `metric ${name}`, type);
  }
}

/** tests/install checks that the library exports exactly what the headers declare. */
function noteHeader(surface, header) {
  const code = readText(join(HEADERS, header))
    .replaceAll(/\/\*.*?\*\/|^#.*?$|^extern "C" \{/gms, "")
    .replaceAll(/\s+/g, " ");
  for (const [, result, name, list] of code.matchAll(/(\w[\w *]*?)\b(\w+)\(([^)]*)\);/g)) {
    const types = list.replaceAll(/ ?(?<=[ *])\w+(?=,|$)/g, "");
    note(surface, `C ${header} ${name}`, `${result}(${types})`);
  }
  for (const [, kind, name, body] of code.matchAll(/(struct|enum) (\w+) \{(.*?)\}/g)) {
    const members = body.match(/[^;, ][^;,]*(?=[;,])/g);
    const placed = members.map((member, index) => `${index}: ${member}`);
    // Callers allocate every struct but this one, so the others cannot grow.
    const size = name === "FracasPlan" ? [] : [`${members.length} members`];
    note(surface, `C ${header} ${name}`, ...(kind === "enum" ? members : [...placed, ...size]));
  }
}

/** Of the running services in `all`, the built programs, and the sources. */
export async function surfaceOf(all) {
  const surface = new Map();
  for (const title of SERVICES) {
    const { body: document } = await all[title].get("/openapi.json", { unchecked: true });
    noteRoutes({ surface, document, title }, document.paths, ["request", "reply"]);
    // The service sends a webhook, so its sides are the other way round.
    noteRoutes({ surface, document, title }, document.webhooks, ["reply", "request"]);
    await noteMetrics(surface, all[title]);
    await noteFlags(surface, `fracas-${title}`);
  }
  await noteFlags(surface, "fracas");
  noteOptionalMetrics(surface);
  noteStreams(surface);
  noteScenario(surface);
  for (const header of readdirSync(HEADERS)) {
    noteHeader(surface, header);
  }
  return surface;
}

/** A sorted line for each place, with its facts after it. */
export function surfaceToText(surface) {
  const lines = [...surface].map(([place, facts]) => `${[place, ...facts].join(" | ")}\n`);
  return lines.sort().join("");
}

export function surfaceFromText(text) {
  const rows = text.match(/.+/g).map((line) => line.split(" | "));
  return new Map(rows.map(([place, ...facts]) => [place, new Set(facts)]));
}
