// Players for tests, on the viewer's own client of the protocol of play.
//
//   const match = await createMatch(service, duel());
//   const person = await sitDown(service, match);
//   const player = await connect(t, person);
//   player.controls.moveX = 127;
//   await player.until(({ own }) => own?.vx > 0);

import WebSocket from "ws";
import { importSource } from "../../browser/support/source.mjs";
import { BINARY, ENDLESS } from "./matches.mjs";
import { until } from "./until.mjs";

globalThis.WebSocket ??= WebSocket;
export const { PlayConnection, PlayClient, writeClientPacket } = await importSource(
  "stream/play.ts",
  "stream/play-client.ts",
  "stream/play-packet.ts",
);

export const TICK_MILLISECONDS = 1000 / 30;
export const IDLE = { moveX: 0, moveY: 0, aim: 0, buttons: 0, performs: false, lock: null };

/** For a service's `args`, so that a loaded machine does not pass for a silent client. */
export const PATIENT = ["--play-timeout-seconds", "120"];

/** A request for a match of two open seats, which starts at once and outlasts any test. */
export function duel(changes) {
  const teams = [{ open_seats: 1 }, { open_seats: 1 }];
  return { ...ENDLESS, teams, lobby_seconds: 0, takeover_seconds: 30, ...changes };
}

/** A new player with a seat. Gives their `id`, `token`, `seat`, `match`, and a `client`. */
export async function sitDown(service, match, seatRequest = { ready: true }) {
  const { id, token } = (await service.as(null).post("/v1/players", {}, { status: 201 })).body;
  const client = service.as(token);
  const { seat } = (await client.post(`${match.path}/seats`, seatRequest, { status: 201 })).body;
  return { id, token, seat, match, client };
}

/** The bare WebSocket, which says nothing by itself. */
export const openPlayStream = ({ client, match }) => client.stream(`${match.path}/play`, BINARY);

/** What both transports keep. It sends its `controls` at each tick. */
export class TestPlayer {
  controls = { ...IDLE };
  updates = [];
  notices = [];
  endReason = undefined;

  get latest() {
    return this.updates.at(-1);
  }

  get events() {
    return this.updates.flatMap(({ snapshot }) => snapshot.tables.events);
  }

  /** The first update from now on that passes the check. */
  until(check) {
    const from = this.updates.length;
    return until(`an update where ${check}`, () => this.updates.slice(from).find(check));
  }

  /** Waits until the server has applied controls that are yet to be sent. */
  untilHeard() {
    const { pushed = 0 } = this;
    return this.until(({ applied }) => applied > pushed);
  }

  ended() {
    return until("the player's end", () => this.endReason);
  }
}

/** Plays over WebSocket, and reconnects, until the end of the test. It waits for a first frame. */
export async function connect(t, { client, match }) {
  const player = new TestPlayer();
  player.welcomes = [];
  player.connection = new PlayConnection({
    async url() {
      const { ticket } = (await client.post("/stream-tickets", {}, { status: 200 })).body;
      return `${client.url.replace("http", "ws")}${match.path}/play?ticket=${ticket}`;
    },
    onStatus: ({ reason }) => Object.assign(player, { endReason: reason }),
    onWelcome: (welcome) => player.welcomes.push(welcome),
    onUpdate: (update) => player.updates.push(update),
    onNotices: (notices) => Object.assign(player, { notices }),
  });
  const timer = setInterval(() => {
    player.pushed = player.connection.push(player.controls);
  }, TICK_MILLISECONDS);
  player.close = () => {
    clearInterval(timer);
    player.connection.close();
  };
  t.after(player.close);
  await until("a first frame", () => player.latest ?? player.endReason);
  return player;
}

/** Whether a person steers that seat, in this update. */
export const isHuman = ({ snapshot }, seat) => snapshot.tables.records[seat].human;

export const dropped = (service, cause) =>
  service.metric(`fracas_play_dropped_packets_total{cause="${cause}"}`);
