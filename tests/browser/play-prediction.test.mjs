// The viewer's own client and prediction, without a page, against the real service.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WebSocket } from "ws";
import { startService, until } from "../api/support/service.mjs";
import { startDelay } from "./support/delay.mjs";
import { duel, RING, TWO_SEATS } from "./support/duel.mjs";
import { importSource } from "./support/source.mjs";

globalThis.WebSocket = WebSocket;

const { Avatar, Cast, Prediction, Space } = await importSource(
  "play/avatar",
  "play/prediction",
  "play/motion/space",
  "match/cast",
);

const TICK_MILLISECONDS = 1000 / 30;
const STILL = { moveX: 0, moveY: 0, aim: 0, buttons: 0, performs: false, lock: null };
const DASH = 1 << 2;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

async function sit(t, service, id, url) {
  const { token } = (await service.post("/v1/players", {}, { status: 201 })).body;
  const player = service.as(token);
  const { seat } = (await player.post(`/v1/matches/${id}/seats`, { ready: true })).body;
  const avatar = new Avatar({
    seat,
    cast: new Cast((await service.get(`/v1/matches/${id}/setup`)).body),
    onTurn() {},
    async url() {
      const { ticket } = (await player.post("/stream-tickets")).body;
      return `${url.replace("http", "ws")}/v1/matches/${id}/play?ticket=${ticket}`;
    },
  });
  t.after(() => avatar.close());
  return avatar;
}

/** Calls `tick` 30 times a second, making up for a timer that is late as the page does. */
function runTicks(t, tick) {
  let due = performance.now();
  const timer = setInterval(() => {
    due = Math.max(due, performance.now() - 8 * TICK_MILLISECONDS);
    for (; due <= performance.now(); due += TICK_MILLISECONDS) {
      tick();
    }
  }, 8);
  t.after(() => clearInterval(timer));
}

/** Turns at every tick, so that only the right inputs in the right order end in the same place. */
function wander(number) {
  const angle = number * 0.21;
  const [moveX, moveY] = [Math.cos(angle) - 0.4, Math.sin(angle) - 0.5].map((part) =>
    Math.round(part * 80),
  );
  return { ...STILL, moveX, moveY, buttons: DASH };
}

test("at a round trip of 100 ms, the service ends up just where the player already was", async (t) => {
  const service = await startService(t, "match");
  const link = await startDelay(t, [service], 100);
  await service.post("/v1/levels", RING, { status: 201 });
  const { id } = (await service.post("/v1/matches", { ...duel(0), teams: TWO_SEATS })).body;
  const avatar = await sit(t, service, id, link.url);
  const rival = await sit(t, service, id, service.url);

  let controlsOf = () => STILL;
  const guesses = new Map();
  const exact = { running: new Set(), dashing: new Set() };
  runTicks(t, () => {
    rival.steer(STILL);
    avatar.steer(controlsOf(avatar.made + 1));
    const { own, applied, made, prediction } = avatar;
    guesses.set(made, prediction.body?.position);
    const guess = guesses.get(applied);
    if (guess && own.vx !== 0 && distance(guess, own) === 0 && made - applied >= 3) {
      exact[own.dashLeft > 0 ? "dashing" : "running"].add(applied);
    }
  });
  const isAtRest = () => {
    const {
      own,
      prediction: { body },
    } = avatar;
    return body && !own.held && own.vx === 0 && own.vy === 0 && distance(own, body.position) === 0;
  };
  await until("a body at rest", () => avatar.applied > 0 && isAtRest());

  const before = avatar.prediction.body.position;
  avatar.steer({ ...STILL, moveX: -127 });
  assert.ok(avatar.prediction.body.position.x < before.x);
  assert.equal(avatar.own.x, before.x);

  // A stall on either side makes the service repeat an input, which no client can foresee. So this
  // waits for guesses that were right to the bit, and does not ask that all are.
  controlsOf = wander;
  await until("exact guesses", () => exact.running.size >= 20 && exact.dashing.size >= 1);
  assert.ok(avatar.roundTripMs >= 90, `The round trip was measured as ${avatar.roundTripMs} ms.`);

  link.cut();
  exact.running.clear();
  await until("the link to be lost", () => avatar.status.value.state === "reconnecting");
  await until("exact guesses on a new connection", () => exact.running.size >= 5);

  controlsOf = () => STILL;
  await until("both to rest at one place", isAtRest);
});

function standingAt(x) {
  const velocity = { x: 0, y: 0 };
  return { position: { x, y: 2 }, velocity, speed: 6, radius: 0.5, dashTicks: 0, arenaTick: 0 };
}

test("a correction is spread over pictures, and a spawn is not", () => {
  const space = new Space(RING, []);
  const prediction = new Prediction();
  const shownX = (milliseconds) => prediction.show(1, milliseconds).position.x;
  prediction.reconcile(standingAt(0), 0, space);
  prediction.reconcile(standingAt(1), 0, space);
  assert.equal(shownX(0), 0);
  const soon = shownX(16);
  assert.ok(soon > 0 && soon < 0.3);
  assert.ok(Math.abs(shownX(1000) - 1) < 1e-3);
  prediction.reconcile(standingAt(-6), 0, space);
  assert.equal(shownX(0), -6);
});

test("a body that hears nothing from the service does not run on for ever", () => {
  const prediction = new Prediction();
  prediction.reconcile(standingAt(0), 0, new Space({ size: [128, 16], entities: [] }, []));
  for (let number = 1; number <= 300; number++) {
    prediction.advance({ number, move: { x: 1, y: 0 } });
  }
  assert.ok(prediction.body.position.x > 6 && prediction.body.position.x < 13);
});
