import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runProgram, startAll, temporaryFolder, until } from "./support/service.mjs";

function servicePid(all, name) {
  const { pid } = all.program.child;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
  return Number(
    children.find((child) =>
      readFileSync(`/proc/${child}/cmdline`, "utf8").includes(`fracas-${name}\0`),
    ),
  );
}

const isAnswering = (client) =>
  client.get("/healthz").then(
    () => true,
    () => false,
  );

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  test(`it runs three services on neighbouring ports, and ${signal} stops them all`, async (t) => {
    const all = await startAll(t);
    await until("the address", () => all.program.stdout.includes(`Open ${all.match.url}\n`));
    for (const name of ["match", "ai", "trainer"]) {
      assert.match((await all[name].get("/service")).text, new RegExp(`"name":"${name}"`));
    }
    await all.stop(signal);
    assert.equal(await isAnswering(all.trainer), false);
  });
}

test("the demo starts a three-round match, also with a key file saved on Windows", async (t) => {
  const keyFile = join(temporaryFolder(), "key.txt");
  writeFileSync(keyFile, "\uFEFFa-key-that-is-long-enough\r\n");
  const all = await startAll(t, { args: ["--demo", "--key-file", keyFile] });
  const [, id] = await until("the demo", () =>
    all.program.stdout.match(/Open \S+\/matches\/(\w+)/),
  );
  const { body } = await all.match.get(`/v1/matches/${id}`, { status: 200 });
  assert.equal(body.state, "running");
  assert.equal(body.rounds.length, 3);
});

test("when one service dies, it says so and the others go on", async (t) => {
  const all = await startAll(t);
  await until("the address", () => all.program.stdout.includes("Open "));
  process.kill(servicePid(all, "ai"), "SIGKILL");
  await until("the report", () =>
    all.program.stderr.includes("the ai service ended with signal 9"),
  );
  await all.match.get("/readyz", { status: 200 });
  await all.trainer.get("/readyz", { status: 200 });
});

test("no service outlives it, even when it is killed", async (t) => {
  const all = await startAll(t);
  all.program.wasKilled = true;
  all.program.child.kill("SIGKILL");
  await all.program.ended();
  assert.equal(await isAnswering(all.match), false);
});

test("ports that another Fracas holds are not mistaken for its own", async (t) => {
  const first = await startAll(t);
  const second = await runProgram("fracas", [
    "up",
    "--port",
    first.match.port,
    "--data",
    temporaryFolder(),
  ]);
  assert.equal(second.code, 1);
  assert.match(second.stderr, /in use.*--port/);
  assert.equal(second.stdout, "");
  await first.match.get("/readyz", { status: 200 });
});

test("the command has help, a version, and a suggestion for a typo", async () => {
  assert.match((await runProgram("fracas", ["--help"])).stdout, /up +Run the match/);
  assert.match((await runProgram("fracas", ["up", "--help"])).stdout, /--demo/);
  assert.match((await runProgram("fracas", ["--version"])).stdout, /^fracas \d+\.\d+\.\d+\n$/);
  const typo = await runProgram("fracas", ["pu"]);
  assert.equal(typo.code, 2);
  assert.match(typo.stderr, /Did you mean "up"/);
});
