// Ten minutes in which everything comes and goes. Memory must stay flat, and no room or descriptor
// may be left.

import { sleep } from "k6";
import { Gauge } from "k6/metrics";
import * as fracas from "./fracas.js";

const SERVICES = ["match", "ai", "trainer"];
const SETTLE_SECONDS = 60;

const seconds = fracas.runSeconds(600);
const memoryGrowth = new Gauge("memory_growth");
const roomsLeft = new Gauge("rooms_left");
const descriptorsLeft = new Gauge("descriptors_left");

export const options = {
  // Each client closes its own connections, which would otherwise count as the service's leak.
  noVUConnectionReuse: true,
  teardownTimeout: `${2 * SETTLE_SECONDS}s`,
  scenarios: {
    matches: fracas.clients("hostMatch", 40, seconds),
    spectators: fracas.clients("spectate", 300, seconds),
    players: fracas.clients("play", 16, seconds),
    trainees: fracas.clients("train", 10, seconds),
    api: fracas.arrivals("browse", 100, seconds),
    plans: fracas.arrivals("plan", 50, seconds),
    memory: { executor: "shared-iterations", exec: "watchMemory", maxDuration: `${seconds + 60}s` },
  },
  thresholds: {
    ...fracas.ALWAYS,
    memory_growth: ["value<=0.1"],
    rooms_left: ["value<=0"],
    descriptors_left: ["value<=0"],
  },
};

const readAll = (site, name) => SERVICES.map((service) => fracas.metric(site[service], name));
const readHeld = (site) => ["fracas_rooms", "process_open_fds"].map((name) => readAll(site, name));
const worst = (after, before, compare) =>
  Math.max(...after.map((value, i) => compare(value, before[i])));

export function setup() {
  const held = readHeld(fracas.findServices());
  return { ...fracas.openSite("k6-soak", fracas.scaled(5), seconds), held };
}

export function teardown(site) {
  fracas.closeSite(site);
  let left = [Infinity];
  for (let waited = 0; Math.max(...left) > 0 && waited < SETTLE_SECONDS; waited++) {
    sleep(1);
    left = readHeld(site).map((now, i) =>
      worst(now, site.held[i], (after, before) => after - before),
    );
  }
  roomsLeft.add(left[0]);
  descriptorsLeft.add(left[1]);
}

/** From the middle of the run's second quarter to the middle of its last. */
export function watchMemory(site) {
  const [warm, late] = [3 / 8, 1 / 2].map((share) => {
    sleep(seconds * share);
    return readAll(site, "process_resident_memory_bytes");
  });
  memoryGrowth.add(worst(late, warm, (after, before) => after / before - 1));
}

const stay = () => 5 + 10 * Math.random();

export async function hostMatch(site) {
  const timing = { countdown: 1, outro: 1 };
  const url = fracas.createMatch(site, { rounds: [{ type: "domination", seconds: 8 }], timing });
  await fracas.watch(url, stay());
  fracas.call("DELETE", url, { allow: [409] });
}

export const { browse, plan } = fracas;
export const spectate = (site) => fracas.watch(fracas.pick(site.matches), stay());
export const play = (site) => fracas.queue(site, stay());
export const train = (site) => fracas.train(site, stay());
