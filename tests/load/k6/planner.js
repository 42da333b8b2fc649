// A rising rate of small plans, with a few batches beside them.

import * as fracas from "./fracas.js";

const seconds = fracas.runSeconds(60);

export const options = {
  scenarios: {
    plans: fracas.arrivals("plan", 1000, seconds, 1 / 2),
    batches: fracas.arrivals("batch", 5, seconds),
  },
  thresholds: {
    ...fracas.ALWAYS,
    "http_req_duration{scenario:plans}": ["p(99)<50"],
    "http_req_duration{scenario:batches}": ["p(99)<250"],
  },
};

export const setup = fracas.findServices;

export const { plan } = fracas;

export function batch(site) {
  const agents = [
    { state: { logs: 3 } },
    { state: { wolf_near: true } },
    { goal: { has_fish: true } },
  ];
  fracas.call("POST", `${site.ai}/v1/plans/batch`, { body: { domain: "camp", agents } });
}
