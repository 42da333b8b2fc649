// The routes of a service: those that api/ describes, and those in its tables.

import { readFileSync } from "node:fs";
import { follow } from "./contract.mjs";

const METHODS = ["get", "post", "put", "patch", "delete"];
const ROLES = ["public", "player", "reporter", "operator"];
const ROW = /\{HTTP_(\w+),\s+"([^"]+)",\s+ACCESS_\w+,/g;

/** A ticket has the role of whoever asked for it, so it is no role of its own. */
function rolesOf({ security = [] }) {
  const schemes = security.map((choice) => Object.keys(choice)[0]);
  const isPublic = schemes.length === 0 || schemes.includes(undefined);
  return ROLES.filter((role) => isPublic || schemes.includes(role));
}

function describeOperation(document, path, item, method) {
  const operation = item[method];
  const content = follow(document, operation.requestBody)?.content;
  const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])].map((each) =>
    follow(document, each),
  );
  const isStream = "101" in operation.responses;
  return {
    id: operation.operationId,
    route: `${isStream ? "STREAM" : method.toUpperCase()} ${path}`,
    method: method.toUpperCase(),
    path,
    isStream,
    roles: rolesOf(operation),
    query: parameters.filter((parameter) => parameter.in === "query"),
    json: content?.["application/json"],
    takesFile: Boolean(content?.["application/octet-stream"]),
  };
}

/** Each operation of a bundled OpenAPI document. */
export function operationsOf(document) {
  return Object.entries(document.paths).flatMap(([path, reference]) => {
    const item = follow(document, reference);
    const methods = METHODS.filter((method) => method in item);
    return methods.map((method) => describeOperation(document, path, item, method));
  });
}

/** The rows of a service's route tables, each written as an operation's `route`. */
export function servedRoutes(name) {
  return ["lib/server/builtin.c", `services/${name}/main.c`].flatMap((file) => {
    const rows = readFileSync(file, "utf8").matchAll(ROW);
    return [...rows].map(([, method, path]) => `${method} ${path}`);
  });
}
