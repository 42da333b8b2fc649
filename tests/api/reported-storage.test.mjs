// What becomes of a reported match when its server, the service or the disk fails.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { follow, read, untilMatch } from "./support/matches.mjs";
import { SCRIPTS } from "./support/report-scripts.mjs";
import { END, kill, outcomeOf, START, startReport, TEAMS } from "./support/reports.mjs";
import { assertProblem, limitFiles, startService } from "./support/service.mjs";

const key = "a-key-for-this-test-only";

for (const [name, interrupt] of [
  ["kill -9", (service) => service.kill()],
  ["SIGTERM", (service) => service.stop()],
]) {
  test(`a match of every type goes on after ${name}, as if nothing had happened`, async (t) => {
    const service = await startService(t, "match", { key });
    const rounds = Object.entries(SCRIPTS).map(([type, { round }]) => ({ type, ...round }));
    const last = rounds.pop();
    const teams = [TEAMS[0], { name: "Blue", players: ["p2", { id: "p4", bot: true }] }];
    const request = { teams, name: "Cup", rated: false, open_ended: true, silence_seconds: 900 };
    const calm = await startReport(await startService(t, "match"), rounds, request);
    const match = await startReport(service, rounds, request);
    const sendToBoth = async (...events) => {
      const receipt = await match.send(...events);
      assert.deepEqual(receipt, await calm.send(...events));
      return receipt;
    };
    const restart = async () => {
      const paths = [match.path, `${match.path}/setup`, "/v1/matches"];
      const readAll = () => Promise.all(paths.map((path) => read(service, path)));
      const before = await readAll();
      await interrupt(service);
      await service.start();
      assert.deepEqual(await readAll(), before);
    };

    await restart();
    await sendToBoth({ type: "add_round", round: last });
    for (const script of Object.values(SCRIPTS)) {
      const [first, ...rest] = script.events((await sendToBoth(START)).directives);
      await sendToBoth(first);
      await restart();
      await sendToBoth(...rest);
    }
    await sendToBoth({ type: "join", player: "p5", team: "Red" }, { type: "leave", player: "p1" });
    await restart();
    await sendToBoth({ type: "match_end" });
    await restart();
    assert.deepEqual(outcomeOf(await match.read()), outcomeOf(await calm.read()));
  });

  test(`${name} in the middle of posting loses no event that was acknowledged`, async (t) => {
    const service = await startService(t, "match", { key });
    const starting = Array.from({ length: 6 }, () =>
      startReport(service, ["team_deathmatch"], { seed: undefined }),
    );
    const matches = await Promise.all(starting);
    let interruption;
    const postUntilRefused = async (match) => {
      await match.send(START).catch(() => {});
      while ((await match.attempt(kill(1, "p1", "p2")).catch(() => null))?.status === 200) {
        interruption ??= match.seq === 20 ? interrupt(service) : undefined;
      }
    };
    await Promise.all(matches.map(postUntilRefused));
    await interruption;
    await service.start();
    for (const match of matches) {
      const { seq, seed } = await match.read();
      assert.ok(seq === match.seq || seq === match.seq + 1, `${seq} of ${match.seq}`);
      assert.equal(seed, match.created.seed);
      await match.send(match.seq === 0 ? START : kill(1, "p1", "p2"), END);
      assert.equal((await match.read()).players[0].kills, match.seq - 2);
    }
  });
}

test("a stop ends a stream, which resumes where it was", async (t) => {
  const service = await startService(t, "match");
  const match = await startReport(service, ["boss_fight"]);
  const before = await service.stream(`${match.path}/stream?after=0`);
  await match.send(START);
  await service.restart();
  assert.equal((await before.ended()).reason, "shutdown");
  assert.equal((await before.next(({ directive }) => directive)).directive.number, 1);
  await match.send(END);
  const after = await service.stream(`${match.path}/stream?after=1`);
  assert.equal((await after.next(({ directive }) => directive)).directive.type, "round_end");
});

test("live matches come back even beyond a lowered --max-matches", async (t) => {
  const service = await startService(t, "match");
  const matches = [await startReport(service, ["race"]), await startReport(service, ["race"])];
  await service.restart({ args: ["--max-matches", 1] });
  assertProblem(await service.post("/v1/matches", {}), 503, { limit: "max-matches" });
  for (const match of matches) {
    assert.equal((await match.send(START, END)).state, "finished");
  }
});

test("silence aborts a match, which keeps its finished rounds", async (t) => {
  const service = await startService(t, "match");
  const match = await startReport(service, ["race", "race", "race"], { silence_seconds: 3 });
  const sent = await match.send(START, END, START);
  const { reason } = await follow(await service.stream(`${match.path}/stream`));
  const { abort_reason: cause, rounds } = await match.read();
  assert.deepEqual([reason, cause], ["aborted", "silence"]);
  assert.deepEqual(
    rounds.map(({ state }) => state),
    ["finished", "aborted", "skipped"],
  );
  assertProblem(await match.attempt(END), 409, { detail: /already aborted/ });
  const receipt = await match.send();
  assert.deepEqual([receipt.state, receipt.seq], ["aborted", sent.seq]);
  await service.restart();
  assert.equal((await match.read()).state, "aborted");
});

test("neither empty batches nor the service's own downtime count as silence", async (t) => {
  const service = await startService(t, "match");
  const kept = await startReport(service, ["race"], { silence_seconds: 3 });
  const quiet = await startReport(service, ["race"], { silence_seconds: 3 });
  while ((await quiet.read()).state === "lobby") {
    assert.equal((await kept.send()).state, "lobby");
    await sleep(50);
  }
  await kept.send(START);
  await service.kill();
  // The time that passes is what is being tested.
  await sleep(3500);
  await service.start();
  const stream = await service.stream(`${kept.path}/stream`);
  await stream.next(({ type }) => type === "delta");
  assert.equal((await kept.send()).state, "running");
  await untilMatch(service, kept, (match) => match.abort_reason === "silence");
});

test("a batch that the disk refuses changes nothing, and can be sent again", async (t) => {
  const service = await startService(t, "match");
  const match = await startReport(service, ["last_team_standing"]);
  await match.send(START);
  const stream = await service.stream(`${match.path}/stream?after=0`);
  const before = await match.read();
  const ending = [kill(1, "p1", "p2"), END];
  limitFiles(service, 0);
  assertProblem(await match.attempt(...ending), 503, { detail: /Nothing was stored/ });
  assert.deepEqual(await match.read(), before);

  limitFiles(service, "unlimited");
  const { directives } = await match.send(...ending);
  await stream.ended();
  assert.deepEqual(stream.messages.map(({ directive }) => directive).filter(Boolean), directives);
  assert.equal((await match.read()).players[0].kills, 1);
});
