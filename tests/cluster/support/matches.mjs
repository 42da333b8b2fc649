// Replicas of the match service behind nginx, and spectators who stay with a match to its end.

import WebSocket from "ws";
import { Client } from "../../api/support/client.mjs";
import { createMatch, roundsOf } from "../../api/support/matches.mjs";
import { BEHIND_NGINX, startNginx } from "../../api/support/nginx.mjs";
import { until } from "../../api/support/until.mjs";
import { importSource } from "../../browser/support/source.mjs";
import { startCluster } from "./cluster.mjs";

globalThis.WebSocket ??= WebSocket;
const { StreamConnection, MATCH_SILENCE_MS } = await importSource("stream/connection.ts");

const KEY = "the key of the operator";

/** The cluster, with `front`: a client of nginx. */
export async function startBehindNginx(t, postgres, options = {}) {
  const env = { ...BEHIND_NGINX, ...options.env };
  const cluster = await startCluster(t, postgres, "match", { ...options, key: KEY, env });
  const { url } = await startNginx(t, { match: cluster.replicas.map((replica) => replica.url) });
  cluster.front = new Client({ url, token: KEY });
  return cluster;
}

/** A request for a rated match of two bots. */
export function duelOfBots(seconds, seed) {
  return { ...roundsOf(seconds), seed, teams: [4, 7].map((skill) => ({ bots: 1, skill })) };
}

export function createMatches(service, count, seconds) {
  const create = (_, seed) => createMatch(service, duelOfBots(seconds, seed));
  return Promise.all(Array.from({ length: count }, create));
}

/** It keeps every message, and connects again only when its stream ends before the match does. */
export class Spectator {
  streams = [];

  static async join(service, match) {
    const spectator = new Spectator();
    await spectator.#connect(service, match);
    await spectator.streams[0].next();
    return spectator;
  }

  async #connect(service, match) {
    const open = () => service.stream(`${match.path}/stream`).catch(() => null);
    const stream = await until("a stream", () => this.hasLeft || open());
    if (this.hasLeft) {
      stream.terminate?.();
      return;
    }
    this.streams.push(stream);
    stream.socket.on("message", () => stream.messages.at(-1).type === "end" || this.onFrame?.());
    stream.socket.on("close", () => {
      this.reason = stream.messages.at(-1)?.reason;
      if (!this.#isOver) {
        this.#connect(service, match);
      }
    });
  }

  get #isOver() {
    return this.hasLeft || ["finished", "aborted", "lost"].includes(this.reason);
  }

  get messages() {
    return this.streams.flatMap((stream) => stream.messages);
  }

  get keyframes() {
    return this.messages.filter(({ type }) => type === "keyframe").length;
  }

  /** Waits for a delta that has not come yet. */
  movedOn() {
    const count = this.messages.length;
    return until("a delta", () => this.messages.slice(count).some(({ type }) => type === "delta"));
  }

  async ended() {
    await until("a match to end", () => this.#isOver);
    return this.reason;
  }

  leave() {
    this.hasLeft = true;
    this.streams.at(-1).terminate();
  }
}

/** A spectator on the viewer's own client, which also gives up on a silent stream. */
export class Viewer {
  frames = 0;
  reconnections = 0;

  static async join(service, match) {
    const viewer = new Viewer();
    viewer.connection = new StreamConnection({
      url: `${service.url.replace("http", "ws")}${match.path}/stream`,
      silenceMs: MATCH_SILENCE_MS,
      onSnapshot() {
        viewer.frames++;
        viewer.onFrame?.();
      },
      onStatus({ state, reason }) {
        viewer.reconnections += state === "reconnecting";
        viewer.reason = reason;
      },
    });
    await viewer.movedOn();
    return viewer;
  }

  movedOn() {
    const count = this.frames;
    return until("a frame", () => this.frames > count);
  }

  ended() {
    return until("a match to end", () => this.reason);
  }

  leave() {
    this.connection.close();
  }
}

export async function watchAll(t, service, matches, Kind = Spectator) {
  const spectators = await Promise.all(matches.map((match) => Kind.join(service, match)));
  t.after(() => {
    for (const spectator of spectators) {
      spectator.leave();
    }
  });
  return spectators;
}
