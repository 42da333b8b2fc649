// Real things for the walk of api/ to aim at. A sample is made anew for each operation.
//
// `stage` has the operator's `match`, `ai` and `trainer`, the `receiver` of webhooks, and `owner`, a
// new player. A sample gives a value for each {parameter} of the path, and may give:
//
//   body, query   In place of the example in api/, and of no query.
//   reporter      The token of the match's reporter.
//   hidden        The status that keeps a stranger from reading it. Otherwise anyone may read.
//   shared        Whether any player may use the route on it. Otherwise only its owner may.
//   anyId         Whether it answers for an id that it has never heard of.
//   refusal       The reason with which a stream ends, where it refuses by ending at once.
//   document      A path that shows it, and that a refused request must leave as it was.

import { createBoard } from "./boards.mjs";
import { createMatch, playMatch, read, replayOf, roundsOf } from "./matches.mjs";
import { newGuest } from "./players.mjs";
import { addQueue } from "./queues.mjs";
import { END, kill, START, startReport } from "./reports.mjs";
import { createLobby, sit } from "./seats.mjs";
import { act, createSession, PATIENT } from "./sessions.mjs";
import { groove, uploadSong, wav } from "./songs.mjs";
import { until } from "./until.mjs";

const SONG = wav(2, groove);

let names = 0;
const newName = () => `sample-${++names}`;

async function create(client, path, body) {
  const reply = await client.post(path, body, { status: 201 });
  return { id: reply.body.id, document: reply.headers.location };
}

/** Stores the example of an operation such as `putKit` under a new name. */
function stored(service, collection, operation, byOwner = false) {
  return async (stage) => {
    const name = newName();
    const document = `/v1/${collection}/${name}`;
    const client = byOwner ? stage[service].as(stage.owner.token) : stage[service];
    await client.put(document, stage.example(operation), { status: 201 });
    return { name, document };
  };
}

/** The owner's own, from the example of an operation such as `createMap`. */
function owned(collection, operation, changes) {
  return ({ ai, owner, example }) =>
    create(ai.as(owner.token), `/v1/${collection}`, { ...example(operation), ...changes });
}

const named = (operation) => (stage) => ({
  body: { ...stage.example(operation), name: newName() },
});

/** A sample with more members, or with a step that follows and may give more. */
function extend(make, more) {
  return async (stage) => {
    const sample = await make(stage);
    return { ...sample, ...(typeof more === "function" ? await more(stage, sample) : more) };
  };
}

// ---- The match service. Every hosted match is private, so that each route has something to hide.

async function lobby({ match, owner }) {
  const request = { team_size: 2, ...roundsOf(3600) };
  const { body } = await match.as(owner.token).post("/v1/lobbies", request, { status: 201 });
  const document = `/v1/matches/${body.match_id}`;
  return { id: body.match_id, seat: body.seat, hidden: 403, document };
}

async function running({ match, owner }) {
  const { id, path } = await createLobby(match, 1, { private: true });
  const { seat } = await sit(match, { path }, { player: owner.id });
  await match.post(`${path}/start`, {}, { status: 200 });
  return { id, seat, hidden: 403 };
}

const aborted = extend(running, async ({ match }, { id }) => {
  await match.delete(`/v1/matches/${id}`, { status: 200 });
});

async function reported({ match, owner }, request) {
  const teams = [{ players: [owner.id, "p1"] }, { players: ["p2", "p4"] }];
  const report = await startReport(match, ["team_deathmatch"], { teams, ...request });
  return { id: report.id, reporter: report.token, document: report.path, report };
}

async function rated(stage) {
  const pool = newName();
  const sample = await reported(stage, { rating_pool: pool });
  await sample.report.send(START, kill(1, "p1", "p2"), END);
  return { ...sample, pool };
}

const pool = async (stage) => ({ pool: (await rated(stage)).pool });

const player = ({ owner }) => ({ id: owner.id, document: `/v1/players/${owner.id}` });

async function board({ match, owner }) {
  const name = newName();
  const { post, path } = await createBoard(match, name, { best: "high", reset: "weekly" });
  await post(owner.id, 10, {}, { status: 201 });
  return { name, player: owner.id, document: `${path}/entries` };
}

const queue = async ({ match }) => ({ name: await addQueue(match, newName()) });

/** The owner leads it. */
async function party({ match, owner }) {
  const friend = await newGuest(match);
  const join = (who, body) =>
    match.as(who.token).post("/v1/queues/me/party", body, { status: 200 });
  const { code } = (await join(owner)).body.party;
  await join(friend, { code });
  return { player: friend.id, code, document: "/v1/queues/me" };
}

/** A match of a queue, which waits for its studio's address. */
async function queued({ match, owner, receiver }) {
  const name = await addQueue(match, newName(), {
    team_size: 1,
    bots: true,
    fill_seconds: 0,
    address_seconds: 600,
    match: { source: "reported", rounds: ["team_deathmatch"] },
  });
  await match.as(owner.token).post(`/v1/queues/${name}/entries`, {}, { status: 200 });
  const { data } = await until("the queue's match", () =>
    receiver.attempts.find((attempt) => attempt.data.queue === name),
  );
  return { name, id: data.match_id, reporter: data.reporter_token };
}

async function ticketOf({ match, owner }, { name, id }) {
  await match.post(`/v1/queues/${name}/matches/${id}/address`, { address: "a:1" }, { status: 204 });
  const { ticket } = (await read(match.as(owner.token), "/v1/queues/me")).match;
  return { body: { ticket } };
}

/** The receiver refuses to hear of an aborted match. */
async function undelivered({ match }) {
  await match.delete((await createMatch(match, roundsOf(3600))).path, { status: 200 });
  const { id } = await until("a webhook that is given up", async () => {
    const { items } = await read(match, "/v1/webhooks");
    return items.find(({ state }) => state === "given_up");
  });
  return { id };
}

// ---- The AI service

/** Its document changes with each tick. */
const flock = extend(owned("flocks", "createFlock", { creatures: 3 }), {
  creature: 0,
  document: null,
});

const map = owned("maps", "createMap");

// ---- The trainer

async function session({ trainer, owner }, request) {
  const { id, path } = await createSession(trainer.as(owner.token), { mode: PATIENT, ...request });
  return { id, document: request?.paused ? path : undefined, path };
}

const pausedSession = (stage) => session(stage, { paused: true });

const endedSession = extend(session, async ({ trainer, owner }, sample) => {
  await act(trainer.as(owner.token), sample, "end");
  return { document: sample.path };
});

const trainee = extend(endedSession, ({ owner }) => ({ id: owner.id, mode: "multi" }));

async function song({ trainer, owner }) {
  const { id } = await uploadSong(trainer.as(owner.token), SONG);
  return { id, hidden: 404, document: `/v1/songs/${id}` };
}

/** An operation takes the sample of its id, or else of the longest path that its own starts with. */
const SAMPLES = {
  "/v1/matches/{id}": lobby,
  pauseMatch: running,
  resumeMatch: extend(running, async ({ match }, { id }) => {
    await match.post(`/v1/matches/${id}/pause`, {}, { status: 200 });
  }),
  playMatch: extend(lobby, { query: { version: 1 }, refusal: "no_seat" }),
  // The example has a playlist, which would hide every fault in the rounds.
  openLobby: () => ({ body: roundsOf(3600) }),
  inspectPlayer: running,
  downloadReplay: aborted,
  postEvents: reported,
  listDirectives: reported,
  voidMatch: rated,
  verifyReplay: async ({ match }) => ({
    body: await replayOf(match, await playMatch(match, roundsOf(1))),
  }),

  "/v1/players/{id}": player,
  refreshPlayer: ({ owner }) => ({ body: { refresh_token: owner.refresh_token } }),
  listPlayerSeats: extend(lobby, ({ owner }) => ({ id: owner.id })),
  setRating: extend(player, { pool: "set" }),
  unbanPlayer: async ({ match }) => {
    const { id } = await newGuest(match);
    await match.put(`/v1/players/${id}/ban`, {}, { status: 200 });
    return { id, document: `/v1/players/${id}` };
  },

  "/v1/leaderboards/{name}": board,
  deleteSeason: extend(board, { season: "current" }),
  "/v1/leaderboards/ratings/pools/{pool}": pool,
  listPoolRatings: extend(pool, { query: { ids: "p1" } }),

  "/v1/kits/{name}": stored("match", "kits", "putKit"),
  "/v1/levels/{name}": stored("match", "levels", "putLevel"),
  "/v1/playlists/{name}": stored("match", "playlists", "putPlaylist"),
  createKit: named("createKit"),
  createLevel: named("createLevel"),
  createPlaylist: named("createPlaylist"),

  "/v1/queues/{name}": queue,
  "/v1/queues/{name}/matches/{id}": queued,
  enterQueue: extend(queue, { shared: true }),
  joinParty: extend(party, (_, { code }) => ({ body: { code } })),
  removePartyMember: party,
  checkMatchTicket: extend(queued, ticketOf),
  discardWebhook: undelivered,

  "/v1/domains/{name}": stored("ai", "domains", "putDomain"),
  createDomain: named("createDomain"),
  "/v1/flocks/{id}": flock,
  "/v1/encounters/{id}": owned("encounters", "createEncounter"),
  "/v1/towns/{id}": extend(owned("towns", "createTown", { speed: 0 }), { resident: 1 }),
  "/v1/maps/{id}": map,
  locateOnMap: extend(map, { shared: true }),
  findMapPath: extend(map, { shared: true }),
  chaseOnMap: extend(map, { shared: true }),
  exportOwner: extend(map, ({ owner }) => ({ id: owner.id, anyId: true })),

  "/v1/modes/{name}": stored("trainer", "modes", "putMode", true),
  createMode: named("createMode"),
  "/v1/sessions/{id}": pausedSession,
  pauseSession: session,
  postSessionInputs: session,
  downloadSessionReplay: endedSession,
  verifySession: endedSession,
  "/v1/trainees/{id}": trainee,
  exportTrainee: extend(trainee, { anyId: true }),
  "/v1/high-scores/{board}": () => ({ board: "multi" }),
  "/v1/songs/{id}": song,
  uploadSong: () => ({ body: SONG }),
};

export const SAMPLE_KEYS = Object.keys(SAMPLES);

export function sampleKeyOf({ id, path }) {
  const prefixes = SAMPLE_KEYS.filter((key) => `${path}/`.startsWith(`${key}/`));
  return id in SAMPLES ? id : prefixes.sort().at(-1);
}

/** A route with no {parameter} can do with none. */
export const makeSample = async (operation, stage) =>
  (await SAMPLES[sampleKeyOf(operation)]?.(stage)) ?? {};
