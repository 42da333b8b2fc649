// Encounters, towns and maps for tests.

import { readFileSync } from "node:fs";
import { Contract } from "./contract.mjs";

const streams = new Contract(JSON.parse(readFileSync("api/streams.json")));
const SCHEMAS = { keyframe: "DeskKeyframe", result: "DeskResult", problem: "DeskProblem" };

/** Creates one, and gives its path. */
export async function createDesk(client, collection, request) {
  return (await client.post(`/v1/${collection}`, request, { status: 201 })).headers.location;
}

/** The next message of these types, checked against api/streams.json. */
export async function nextOf(stream, ...types) {
  const message = await stream.next(({ type }) => types.includes(type));
  streams.checkValue(SCHEMAS[message.type], message);
  return message;
}

export function command(stream, message) {
  stream.send(message);
  return nextOf(stream, "result", "problem");
}
