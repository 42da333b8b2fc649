// A crowd arrives at a hundred matches, and then a final draws a rush of spectators.

import * as fracas from "./fracas.js";

const seconds = fracas.runSeconds(180);

export const options = {
  scenarios: {
    api: fracas.arrivals("browse", 300, seconds, 1 / 3),
    crowd: fracas.clients("spectate", 1000, seconds, 1 / 3),
    rush: {
      ...fracas.clients("watchFinal", 1000, seconds / 3, 1 / 6),
      startTime: `${seconds / 2}s`,
    },
    players: fracas.clients("play", 80, seconds, 1 / 3),
  },
  thresholds: {
    ...fracas.ALWAYS,
    "http_req_duration{scenario:api}": ["p(99)<100"],
    "frame_gap{scenario:crowd}": ["p(99)<150"],
    "frame_gap{scenario:rush}": ["p(99)<150"],
  },
};

export const setup = () => fracas.openSite("k6-match-day", fracas.scaled(100), seconds);
export const teardown = fracas.closeSite;

// Short enough to end within the 30 seconds that k6 allows after a scenario.
const stay = Math.min(seconds / 3, 15);

export const { browse } = fracas;
export const spectate = (site) => fracas.watch(fracas.pick(site.matches), stay);
export const watchFinal = (site) => fracas.watch(site.matches[0], stay);
export const play = (site) => fracas.queue(site, stay);
