// Matches with seats for people, and guests to put in them.

import { createMatch, ENDLESS } from "./matches.mjs";

/** A client with a new guest's token, and their `id`. */
export async function guest(service, name = "Guest") {
  const { body } = await service.post("/v1/players", { name }, { status: 201, token: null });
  return Object.assign(service.as(body.token), { id: body.id });
}

export const guests = (service, count) =>
  Promise.all(Array.from({ length: count }, (_, index) => guest(service, `Guest ${index}`)));

/** Two teams of so many open seats. Unless `more` says otherwise, it waits and lasts for ever. */
export function createLobby(service, seats, more = {}) {
  const teams = [{ open_seats: seats }, { open_seats: seats }];
  const patience = { lobby_seconds: 3600, abandon_seconds: 3600 };
  return createMatch(service, { ...ENDLESS, ...patience, teams, ...more });
}

export async function sit(player, match, body = {}) {
  return (await player.post(`${match.path}/seats`, body, { status: 201 })).body;
}
