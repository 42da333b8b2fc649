// A little of every kind of load, with thresholds on errors and counts alone.

import * as fracas from "./fracas.js";

const seconds = fracas.runSeconds(6);

export const options = {
  scenarios: {
    api: fracas.arrivals("browse", 20, seconds),
    plans: fracas.arrivals("plan", 5, seconds),
    spectators: fracas.clients("spectate", 20, seconds),
    players: fracas.clients("play", 2, seconds),
    trainees: fracas.clients("train", 2, seconds),
  },
  thresholds: { ...fracas.ALWAYS, frames: ["count>0"] },
};

export const setup = () => fracas.openSite("k6-smoke", fracas.scaled(2), seconds);
export const teardown = fracas.closeSite;

export const { browse, plan } = fracas;
export const spectate = (site) => fracas.watch(fracas.pick(site.matches), 3);
export const play = (site) => fracas.queue(site, 3);
export const train = (site) => fracas.train(site, 3);
