// What the other tests rely on in support/.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

test("a service that exits uncleanly fails the run, which still ends", () => {
  const file = fileURLToPath(new URL("./support/dying-service.mjs", import.meta.url));
  // With this variable, Node would take the run for a part of this one.
  const { NODE_TEST_CONTEXT: _, ...env } = process.env;
  const run = spawnSync(process.execPath, ["--test", file], {
    env,
    encoding: "utf8",
    timeout: 120_000,
  });
  assert.ifError(run.error);
  assert.equal(run.status, 1);
  assert.match(run.stdout + run.stderr, /a service dies unnoticed.*did not exit cleanly/);
});
