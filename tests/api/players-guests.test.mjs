// How many guests one address may make.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KEY, newGuest, refresh } from "./support/players.mjs";
import { assertProblem, startService } from "./support/service.mjs";

const LIMIT = ["--guests-per-hour", 2];

test("an address makes only so many guests, whatever token it shows", async (t) => {
  const args = [...LIMIT, "--proxies", "127.0.0.0/8"];
  const match = await startService(t, "match", { key: KEY, args });
  const anyone = match.as(null);
  await anyone.post("/v1/players", { name: "" }, { status: 422 });
  const guests = [await newGuest(match), await newGuest(match)];
  for (const caller of [anyone, match.as(guests[0].token)]) {
    const refusal = await caller.post("/v1/players", {});
    assertProblem(refusal, 429, { limit: "guests-per-hour" });
    const wait = Number(refusal.headers["retry-after"]);
    assert.ok(wait > 900 && wait <= 1800, `Retry-After is ${wait}`);
  }
  await refresh(match, guests[1], { status: 200 });
  await match.post("/v1/players", {}, { status: 201 });

  const from = async (address) =>
    (await anyone.post("/v1/players", {}, { headers: { "x-forwarded-for": address } })).status;
  assert.deepEqual(
    [await from("2001:db8::1"), await from("2001:db8::2"), await from("2001:db8::3")],
    [201, 201, 429],
  );
  assert.equal(await from("192.0.2.1"), 201);
});

test("a service with no key counts no guests", async (t) => {
  const match = await startService(t, "match", { args: LIMIT });
  const { token } = await newGuest(match);
  for (let i = 0; i < 3; i++) {
    await newGuest(match);
    await match.as(token).post("/v1/players", {}, { status: 201 });
  }
});
