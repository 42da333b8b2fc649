// A program that was written against a release works with this version. What each release offered
// is in its surface.txt, in tests/fixtures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { oldSets } from "./support/old-data.mjs";
import { startAll } from "./support/service.mjs";
import { surfaceFromText, surfaceOf } from "./support/surface.mjs";

const TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"];

const isRequest = (place) => / request\b/.test(place);

function* losses(old, now) {
  for (const [place, facts] of old) {
    if (!now.has(place)) {
      yield `${place} is gone`;
      continue;
    }
    for (const fact of facts) {
      const isEased = isRequest(place) && (fact === "required" || now.get(place).has("anyone"));
      if (!now.get(place).has(fact) && !isEased) {
        yield `${place} has lost: ${fact}`;
      }
    }
  }
}

function* demands(old, now) {
  for (const [place, facts] of now) {
    const gained = [...facts].filter((fact) => !old.get(place)?.has(fact));
    if (isRequest(place)) {
      const holder = place.slice(0, place.lastIndexOf("."));
      if (gained.includes("required") && old.has(holder)) {
        yield `${place} is now required`;
      }
    } else if (old.has(place)) {
      yield* gained.filter((fact) => TYPES.includes(fact)).map((type) => `${place} may be ${type}`);
    }
  }
}

const breaches = (old, now) => [...losses(old, now), ...demands(old, now)];

test("what is taken away, changed or newly demanded is named, and additions pass", () => {
  const old = surfaceFromText(`
ai request Plan | object
ai request Plan.goal | string | required
ai request Plan.mode | string | "fast" | "best"
ai reply Plan.cost | number | required
flag fracas-ai --port | value`);
  const grown = surfaceFromText(`
ai request Plan | object
ai request Plan.goal | string | array
ai request Plan.mode | string | "fast" | "best" | "any"
ai request Plan.limit | object
ai request Plan.limit.steps | integer | required
ai reply Plan.cost | number | required
ai reply Plan.steps | array | required
flag fracas-ai --port | value`);
  const broken = surfaceFromText(`
ai request Plan | object
ai request Plan.goal | object | required
ai request Plan.mode | string | "fast" | required
ai request Plan.seed | integer | required
ai reply Plan.cost | number | null`);
  assert.deepEqual(breaches(old, grown), []);
  assert.deepEqual(breaches(old, broken), [
    "ai request Plan.goal has lost: string",
    'ai request Plan.mode has lost: "best"',
    "ai reply Plan.cost has lost: required",
    "flag fracas-ai --port is gone",
    "ai request Plan.mode is now required",
    "ai request Plan.seed is now required",
    "ai reply Plan.cost may be null",
  ]);
});

test("all that each release offered is still offered", async (t) => {
  const now = await surfaceOf(await startAll(t));
  for (const { version, file } of oldSets()) {
    const found = breaches(surfaceFromText(file("surface.txt").toString()), now);
    assert.deepEqual(
      found,
      [],
      `This breaks programs written for ${version}:\n${found.join("\n")}`,
    );
  }
});
