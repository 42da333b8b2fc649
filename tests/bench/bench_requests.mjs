// What a request costs the server, against nginx's fixed reply under the same load. The rate is
// high enough that neither is mostly paying for being woken.

import assert from "node:assert/strict";
import { createMatch } from "../api/support/matches.mjs";
import { fixed, microseconds, ratio, row } from "./support/figures.mjs";
import { withNginx } from "./support/nginx.mjs";
import { costOfCall, usualMatch, withService } from "./support/services.mjs";

const LOAD = { rate: 8000, seconds: 3 };

const fixedReply = await withNginx((nginx) => costOfCall(nginx, { path: "/" }, LOAD));
console.log(`CPU for a request, at ${fixed(LOAD.rate)} a second on 64 connections`);
row("nginx's fixed reply", microseconds(fixedReply));

function compare(label, seconds, reply, most) {
  const size = `${fixed(reply.bytes.length)} bytes`;
  row(label, microseconds(seconds), size, ratio(seconds, fixedReply, most));
}

await withService("match", async (service) => {
  const { path } = await createMatch(service, usualMatch(0));
  const seconds = await costOfCall(service, { path }, LOAD);
  const reply = await service.get(path, { status: 200 });
  assert.equal(reply.body.state, "running");
  compare("GET of a live match", seconds, reply, 5);
});

await withService("ai", async (service) => {
  const { body: domain } = await service.get("/v1/domains/camp", { status: 200 });
  await service.put("/v1/domains/small", domain, { status: 201 });
  const body = { domain: "small", state: { hunger: 7, logs: 0 } };
  const seconds = await costOfCall(service, { service: "ai", path: "/v1/plans", body }, LOAD);
  const reply = await service.post("/v1/plans", body, { status: 200 });
  assert.equal(reply.body.status, "found");
  compare(`A plan of ${reply.body.steps.length} steps in a stored domain`, seconds, reply, 8);
});
