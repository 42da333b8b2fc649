// What the k6 scripts share: where the services are, the shape of a load, and each kind of client.

import { check, fail, sleep } from "k6";
import exec from "k6/execution";
import { WebSocket } from "k6/experimental/websockets";
import http from "k6/http";
import { Counter, Trend } from "k6/metrics";

const SCALE = Number(__ENV.SCALE || 1);
const END = 3;

const frames = new Counter("frames");
const frameGap = new Trend("frame_gap", true);

/** The thresholds that every script has. */
export const ALWAYS = { checks: ["rate==1"], dropped_iterations: ["count==0"] };

// ---- The shape of a load ----

export const scaled = (level) => Math.ceil(level * SCALE);

export const runSeconds = (usual) => Number(__ENV.SECONDS || usual);

const duration = (seconds) => `${Math.round(seconds * 1000)}ms`;

/** The level is reached after the share `rise` of the run, and then held. */
function stages(level, seconds, rise) {
  return [rise, 1 - rise].map((share) => ({
    duration: duration(seconds * share),
    target: scaled(level),
  }));
}

/** Calls the exported function `name` at a fixed rate, whatever the replies take. */
export function arrivals(name, rate, seconds, rise = 0) {
  return {
    executor: "ramping-arrival-rate",
    exec: name,
    startRate: rise ? 0 : scaled(rate),
    stages: stages(rate, seconds, rise),
    preAllocatedVUs: Math.max(scaled(rate / 4), 20),
  };
}

/** Keeps that many clients calling the exported function `name`. */
export function clients(name, count, seconds, rise = 0) {
  return {
    executor: "ramping-vus",
    exec: name,
    startVUs: rise ? 0 : scaled(count),
    stages: stages(count, seconds, rise),
  };
}

export const pick = (items) => items[Math.floor(Math.random() * items.length)];

/** Runs one of the `[weight, action]` pairs. */
export function byWeight(choices) {
  let rest = Math.random() * choices.reduce((sum, [weight]) => sum + weight, 0);
  for (const [weight, action] of choices) {
    rest -= weight;
    if (rest < 0) {
      return action();
    }
  }
}

// ---- Calls ----

const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** Any status but a 2xx, or one in `allow`, fails a check. */
export function call(method, url, { body, token = __ENV.FRACAS_KEY, allow = [] } = {}) {
  const name = url.replace(/\/(matches|sessions)\/\w+/, "/$1/ID");
  const reply = http.request(method, url, body && JSON.stringify(body), {
    headers: bearer(token),
    tags: { name },
    responseCallback: http.expectedStatuses({ min: 200, max: 299 }, ...allow),
  });
  const isGood = ({ status }) => (status >= 200 && status < 300) || allow.includes(status);
  check(reply, { [`${method} ${name}`]: isGood });
  return reply;
}

/** Gives the URL of each service. As with `fracas load`, leaving loopback takes a word. */
export function findServices() {
  const guarded = (url) =>
    __ENV.ALLOW_REMOTE || /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(\/|$)/.test(url)
      ? url.replace(/\/$/, "")
      : fail(`${url} is not on loopback. If it is yours to load, set ALLOW_REMOTE=1.`);
  const first = guarded(__ENV.URL || "http://127.0.0.1:8080");
  const urls = Object.entries(call("GET", `${first}/service`).json("services"));
  return Object.fromEntries(
    urls.map(([name, url]) => [name, guarded(url[0] === "/" ? first + url : url)]),
  );
}

/** The sum of one of a service's metrics over its labels. */
export function metric(url, name) {
  const lines = call("GET", `${url}/metrics`).body.split("\n");
  const wanted = lines.filter((line) => line.split(/[ {]/)[0] === name);
  return wanted.reduce((sum, line) => sum + Number(line.split(" ").pop()), 0);
}

// ---- A site: the services, with matches, a board and a queue of the test's own ----

export function openSite(name, matchCount, seconds) {
  const urls = findServices();
  const rounds = [
    {
      type: "team_deathmatch",
      seconds: Math.min(seconds + 120, 3600),
      settings: { target_kills: 0 },
    },
  ];
  const site = {
    ...urls,
    board: `${urls.match}/v1/leaderboards/${name}`,
    queue: `${urls.match}/v1/queues/${name}`,
  };
  call("PUT", site.board, { body: {} });
  call("PUT", site.queue, {
    body: { fill_seconds: 1, match: { rated: false, abandon_seconds: 30, lobby_seconds: 1 } },
  });
  site.matches = Array.from({ length: matchCount }, () => createMatch(site, { rounds }));
  return site;
}

export function closeSite({ matches, board, queue }) {
  for (const url of [...matches, board, queue]) {
    call("DELETE", url, { allow: [409] });
  }
}

/** Gives its URL. */
export function createMatch(site, body) {
  const url = `${site.match}/v1/matches`;
  return `${url}/${call("POST", url, { body: { name: "Load test", rated: false, ...body } }).json("id")}`;
}

// ---- Clients ----

export function browse(site) {
  const score = { player: `p${Math.floor(Math.random() * 1000)}`, score: Math.random() };
  byWeight([
    [6, () => call("GET", pick(site.matches))],
    [1, () => call("GET", `${site.match}/v1/matches?limit=20`)],
    [2, () => call("GET", `${site.board}/entries?limit=20`)],
    [1, () => call("POST", `${site.board}/scores`, { body: score })],
  ]);
}

export function plan(site, body = { domain: pick(["camp", "heist"]) }) {
  const reply = call("POST", `${site.ai}/v1/plans`, { body });
  check(reply, {
    "a plan is found": () => reply.status === 200 && reply.json("status") === "found",
  });
}

/** Holds the stream of a match or a session for a time, or to its end. `input()` is sent each 40 ms. */
export function watch(url, seconds, { token = __ENV.FRACAS_KEY, input } = {}) {
  const socket = new WebSocket(`${url.replace(/^http/, "ws")}/stream`, null, {
    headers: { ...bearer(token), "Sec-WebSocket-Protocol": "fracas.binary.v1" },
    tags: { name: "stream" },
  });
  socket.binaryType = "arraybuffer";
  let lastFrameAt;
  let isLeaving = false;
  const leave = () => {
    isLeaving = true;
    socket.close();
  };
  const leaving = setTimeout(leave, seconds * 1000);
  const sending =
    input &&
    setInterval(() => lastFrameAt && !isLeaving && socket.send(JSON.stringify(input())), 40);
  socket.onmessage = ({ data }) => {
    const [kind] = new Uint8Array(data);
    if (kind < END) {
      frames.add(1);
      if (lastFrameAt) {
        frameGap.add(Date.now() - lastFrameAt);
      }
      lastFrameAt = Date.now();
    }
    isLeaving ||= kind === END;
  };
  return new Promise((resolve) => {
    socket.onclose = () => {
      clearTimeout(leaving);
      if (sending) {
        clearInterval(sending);
      }
      resolve(check(null, { "a stream has frames, and lasts": () => lastFrameAt && isLeaving }));
    };
  });
}

let guestToken;

/** Each VU is one guest. */
function guest(site) {
  const body = { name: `Load ${exec.vu.idInTest}` };
  guestToken ??= call("POST", `${site.match}/v1/players`, { body }).json("token");
  return guestToken;
}

/** Queues, watches from the seat that it is given, and gives that up. */
export async function queue(site, seconds) {
  const token = guest(site);
  let status = call("POST", `${site.queue}/entries`, { token }).json();
  for (let polls = 0; !status.match && polls < 20; polls++) {
    sleep(0.5);
    status = call("GET", `${site.match}/v1/queues/me`, { token }).json();
  }
  if (check(status, { "the queue gives a seat": ({ match }) => match })) {
    const url = `${site.match}/v1/matches/${status.match.id}`;
    await watch(url, seconds, { token });
    call("DELETE", `${url}/seats/mine`, { token, allow: [404, 409] });
  }
}

/** Plays a trainer session of that length. */
export async function train(site, seconds) {
  const token = guest(site);
  const sessions = `${site.trainer}/v1/sessions`;
  const id = call("POST", sessions, { token, body: { mode: "grid", seconds } }).json("id");
  let seq = 0;
  const input = () => {
    const sample = { yaw: 20 * Math.sin(++seq / 25), pitch: 0, shot: seq % 10 === 0 };
    return { type: "input", seq, samples: [sample] };
  };
  await watch(`${sessions}/${id}`, seconds + 10, { token, input });
}
