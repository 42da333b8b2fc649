/** A command that calls an operation. What only the reader knows is left as a shell variable. */

import { serviceUrl } from "../api/session";
import type { ServiceName } from "../api/types";
import type { Operation, Payload } from "./operations";
import { sampleOf } from "./schema";

const LONGEST_ONE_LINE_BODY = 48;

const variable = (name: string) => `$${name.toUpperCase()}`;
const isBytes = (payload?: Payload) => payload?.schema?.contentMediaType !== undefined;

function address(service: ServiceName, { path, queryParameters }: Operation): string {
  const required = queryParameters.filter((parameter) => parameter.required);
  const query = required.map(({ name }) => `${name}=${variable(name)}`).join("&");
  const root = serviceUrl(service, "/").slice(0, -1);
  return root + path.replace(/\{(\w+)\}/g, (_, name) => variable(name)) + (query && `?${query}`);
}

function authorization({ roles }: Operation, keyRequired: boolean): string | false {
  if (roles.includes("operator")) {
    return keyRequired && '-H "Authorization: Bearer $FRACAS_KEY"';
  }
  return !roles.includes("public") && '-H "Authorization: Bearer $TOKEN"';
}

function data({ body, document }: Operation): string | false {
  if (!body) {
    return false;
  }
  if (isBytes(body)) {
    return '--data-binary @"$FILE"';
  }
  const value = body.example ?? sampleOf(document, body.schema ?? {});
  const line = JSON.stringify(value);
  const text = line.length > LONGEST_ONE_LINE_BODY ? JSON.stringify(value, null, 2) : line;
  return `-d '${text.replaceAll("'", "'\\''").replaceAll("\n", "\n  ")}'`;
}

export function exampleOf(service: ServiceName, operation: Operation, keyRequired: boolean) {
  const url = address(service, operation);
  const [reply] = operation.replies;
  if (reply.label === "101") {
    const socketUrl = url.replace(/^http/, "ws").replace(/\$([A-Z_]+)/g, "$${$1}");
    const lines = [
      `const socket = new WebSocket(\n  \`${socketUrl}\`,\n);`,
      "socket.onmessage = ({ data }) =>\n  console.log(JSON.parse(data));",
    ];
    return { language: "JavaScript", text: lines.join("\n") };
  }
  const parts = [
    `curl ${operation.method === "GET" ? "" : `-X ${operation.method} `}"${url}"`,
    authorization(operation, keyRequired),
    data(operation),
    isBytes(reply) && '-o "$FILE"',
  ];
  return { language: "curl", text: parts.filter(Boolean).join(" \\\n  ") };
}
