/** Turns the OpenAPI and AsyncAPI documents into the one form that the page shows. */

import { SERVICE_TITLES } from "../api/session";
import type { ServiceName } from "../api/types";
import { humanize } from "../format";
import { type Member, resolve, type Schema } from "./schema";

/** A request body, a reply or a message of a stream. */
export interface Payload {
  label: string;
  description?: string;
  mediaType?: string;
  schema?: Schema;
  example?: unknown;
}

export interface Operation {
  /** Its URL fragment. */
  id: string;
  /** An HTTP method, or `WS` for the messages of a stream. */
  method: string;
  path: string;
  summary: string;
  description?: string;
  /** Absent for a stream's messages, whose route is an operation of its own. */
  service?: ServiceName;
  roles: string[];
  pathParameters: Member[];
  queryParameters: Member[];
  body?: Payload;
  replies: Payload[];
  /** What its references point into. */
  document: object;
}

export interface Group {
  section: string;
  title: string;
  description?: string;
  operations: Operation[];
}

interface Message {
  description?: string;
  content?: Record<string, { schema?: Schema; example?: unknown }>;
}

interface Parameter extends Member {
  in: string;
  description?: string;
}

interface OpenApiOperation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  security?: object[];
  parameters?: Parameter[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

const METHODS = ["get", "post", "put", "patch", "delete"] as const;

type PathItem = { parameters?: Parameter[] } & {
  [Method in (typeof METHODS)[number]]?: OpenApiOperation;
};

export interface OpenApi {
  tags: { name: string; description?: string }[];
  paths: Record<string, PathItem>;
}

export interface AsyncApi {
  info: { description: string };
  channels: Record<
    string,
    { address: string; description: string; messages: Record<string, object> }
  >;
}

/** The tag of the routes that all three services have, which are listed once. */
const SHARED_TAG = "Service";

function readPayload(document: OpenApi, label: string, message: Message): Payload {
  const { description, content = {} } = resolve(document, message);
  const [mediaType, media] = Object.entries(content)[0] ?? [];
  return { label, description, mediaType, ...media };
}

function readRoles({ security = [] }: OpenApiOperation): string[] {
  const roles = security.map((scheme) => Object.keys(scheme)[0] ?? "public");
  return roles.length === 0 || roles.includes("public") ? ["public"] : roles;
}

function readParameters(document: OpenApi, place: string, given: Parameter[]): Member[] {
  return given
    .map((parameter) => resolve(document, parameter))
    .filter((parameter) => parameter.in === place)
    .map(({ name, required, description, schema }) => ({
      name,
      required,
      schema: description ? { ...schema, description } : schema,
    }));
}

function readOperations(service: ServiceName, document: OpenApi, tag: string): Operation[] {
  return Object.entries(document.paths).flatMap(([path, item]) =>
    METHODS.flatMap((method) => {
      const source = item[method];
      if (source?.tags[0] !== tag) {
        return [];
      }
      const parameters = [...(item.parameters ?? []), ...(source.parameters ?? [])];
      return {
        id: `${tag === SHARED_TAG ? "service" : service}-${source.operationId}`,
        method: method.toUpperCase(),
        path,
        summary: source.summary,
        description: source.description,
        service,
        roles: readRoles(source),
        pathParameters: readParameters(document, "path", parameters),
        queryParameters: readParameters(document, "query", parameters),
        body: source.requestBody && readPayload(document, "Body", source.requestBody),
        replies: Object.entries(source.responses).map(([status, reply]) =>
          readPayload(document, status, reply),
        ),
        document,
      };
    }),
  );
}

function readGroups(service: ServiceName, document: OpenApi): Group[] {
  return document.tags.map(({ name, description }) => ({
    section: `${SERVICE_TITLES[service]} service`,
    title: name,
    description,
    operations: readOperations(service, document, name),
  }));
}

function readStreams(document: AsyncApi): Group {
  const operations = Object.entries(document.channels).map(([name, channel]) => ({
    id: `stream-${name}`,
    method: "WS",
    path: channel.address,
    summary: `${humanize(name)} messages`,
    description: channel.description,
    roles: [],
    pathParameters: [],
    queryParameters: [],
    replies: Object.entries(channel.messages).map(([label, message]) => {
      const { summary, payload } = resolve<{ summary?: string; payload?: Schema }>(
        document,
        message,
      );
      return { label, description: summary, schema: payload };
    }),
    document,
  }));
  const { description } = document.info;
  return { section: "WebSocket", title: "Streams", description, operations };
}

function keeping(group: Group, fits: (operation: Operation) => boolean): Group {
  return { ...group, operations: group.operations.filter(fits) };
}

/** Each service's own groups, then the streams, then what the services share. */
export function groupOperations(documents: [ServiceName, OpenApi][], streams: AsyncApi): Group[] {
  const groups = documents.flatMap(([service, document]) => readGroups(service, document));
  const shared = groups.filter((group) => group.title === SHARED_TAG);
  const isShared = ({ id }: Operation) =>
    shared.length > 0 &&
    shared.every(({ operations }) => operations.some((other) => other.id === id));
  const own = groups.map((group) => keeping(group, (operation) => !isShared(operation)));
  const common = shared
    .slice(0, 1)
    .map((group) => ({ ...keeping(group, isShared), section: "Every service" }));
  return [...own, readStreams(streams), ...common].filter((group) => group.operations.length > 0);
}

/** The groups, cut down to the operations that hold every word of the search. */
export function searchGroups(groups: Group[], search: string): Group[] {
  const words = search.toLowerCase().split(/\s+/);
  const fits = (group: Group, { method, path, summary, description, roles }: Operation) => {
    const text = [group.title, method, path, summary, description, ...roles].join(" ");
    return words.every((word) => text.toLowerCase().includes(word));
  };
  return groups
    .map((group) => keeping(group, (operation) => fits(group, operation)))
    .filter((group) => group.operations.length > 0);
}
