// The C client, as examples/player.c uses it.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Client } from "./support/client.mjs";
import { LOOPBACKS } from "./support/loopbacks.mjs";
import { createMatch, read, replayOf, untilMatch, verify } from "./support/matches.mjs";
import { duel, PATIENT, sitDown } from "./support/play.mjs";
import { Program } from "./support/program.mjs";
import { freePorts, runProgram, sharedService, temporaryFolder } from "./support/service.mjs";
import { freeUdpPort, startLossyRelay } from "./support/udp.mjs";

const RELAY_HOST = "127.0.0.2";
const port = await freeUdpPort();
const args = ["--udp", "--udp-port", port, "--udp-host", RELAY_HOST, ...PATIENT];
const runPlayer = (...words) => runProgram("../examples/player", words);

describe("the C client", () => {
  const service = sharedService("match", { args });

  test("plays a match over WebSocket and over lossy UDP, and hears each kill once", async (t) => {
    const relay = await startLossyRelay(t, RELAY_HOST, port);
    const teams = [0, 1].map(() => ({ open_seats: 1, bots: 15, skill: 1 }));
    const rounds = [{ type: "free_for_all", seconds: 50, settings: { target_kills: 1 } }];
    const match = await createMatch(service, duel({ rounds, teams, lobby_seconds: 600 }));
    const people = [await sitDown(service, match, {}), await sitDown(service, match, {})];
    const spectator = await service.stream(`${match.path}/stream`);
    const runs = [
      runPlayer(`${service.url}/`, match.id, people[0].token),
      runPlayer(service.url, match.id, people[1].token, "udp"),
    ];
    await untilMatch(service, match, ({ players }) =>
      people.every(({ seat }) => players[seat].connected),
    );
    await service.post(`${match.path}/start`, {}, { status: 200 });
    await spectator.ended();

    const rowsSeen = (table) => spectator.messages.flatMap(({ set }) => set?.[table] ?? []);
    const kills = rowsSeen("events")
      .filter(({ name }) => name === "kill")
      .map(({ player, victim }) => `Seat ${player ?? -1} killed seat ${victim}.`);
    assert.ok(kills.length > 0);
    for (const [index, { code, stdout }] of (await Promise.all(runs)).entries()) {
      const lines = stdout.trimEnd().split("\n");
      assert.match(lines.pop(), /^Ended at \(.+\): finished\.$/);
      assert.deepEqual(lines, kills);
      assert.equal(code, 0);
      assert.ok(rowsSeen("records").some(({ id, human }) => id === people[index].seat && human));
    }
    assert.ok(relay.lost > 0);
    assert.equal((await read(service, match.path)).state, "finished");
    assert.equal((await verify(service, await replayOf(service, match))).verified, true);
  });

  test("reaches a service that no_proxy names directly", async () => {
    const { token } = (await service.post("/v1/players", {}, { status: 201 })).body;
    const env = { http_proxy: `127.0.0.1:${await freePorts(1)}`, no_proxy: "127.0.0.1" };
    const { stdout, stderr } = await runProgram(
      "../examples/player",
      [service.url, "x", token],
      env,
    );
    assert.match(stdout + stderr, /no_seat/);
  });

  test("says why it cannot play", async () => {
    const match = await createMatch(service, duel());
    const { token } = (await service.post("/v1/players", {}, { status: 201 })).body;
    const nobody = `http://127.0.0.1:${await freePorts(1)}`;
    const cases = [
      [[service.url, match.id, token], /no_seat/],
      [[service.url, match.id, token, "udp"], /refused: HTTP 403\. Take a seat/],
      [[service.url, match.id, "wrong"], /refused: HTTP 401/],
      [[service.url, "no such/match", token, "udp"], /refused: HTTP 404/],
      [[service.url, "no such/match", token], /no_seat/],
      [[nobody, match.id, token], /disconnected/],
      [[nobody, match.id, token, "udp"], /disconnected/],
      [["nowhere", match.id, token], /is no URL/],
    ];
    for (const [words, cause] of cases) {
      const { code, stdout, stderr } = await runPlayer(...words);
      assert.match(stdout + stderr, cause);
      assert.equal(code, 1);
    }
  });
});

for (const { bind, host, skip } of LOOPBACKS) {
  test(`the C client finds a service on ${bind} by a name of two addresses`, {
    skip,
  }, async (t) => {
    const port = await freePorts(1);
    const place = ["--bind", bind, "--port", port, "--data", temporaryFolder()];
    const udp = ["--udp", "--udp-port", await freeUdpPort()];
    const program = new Program("fracas-match", [...place, ...udp, ...PATIENT], {});
    t.after(() => program.stop("SIGTERM"));
    await program.waitForLog(({ message }) => message === "listening");
    const service = new Client({ url: `http://${host}:${port}` });
    const rounds = [{ type: "team_deathmatch", seconds: 1 }];
    const match = await createMatch(service, duel({ rounds, lobby_seconds: 600 }));

    const runs = [];
    for (const transport of [[], ["udp"]]) {
      const { token } = await sitDown(service, match, {});
      runs.push(runPlayer(`http://localhost:${port}`, match.id, token, ...transport));
    }
    await untilMatch(service, match, ({ players }) => players.every(({ connected }) => connected));
    await service.post(`${match.path}/start`, {}, { status: 200 });
    for (const { stdout } of await Promise.all(runs)) {
      assert.match(stdout, /finished\.$/m);
    }
  });
}
