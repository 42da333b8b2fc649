import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { playMatch, replayOf, roundsOf, verify } from "./support/matches.mjs";
import { sectionsOf, tamper } from "./support/replay.mjs";
import {
  assertProblem,
  runProgram,
  sharedService,
  startService,
  temporaryFolder,
} from "./support/service.mjs";

function editSetup(edit) {
  return (sections) => {
    const setup = JSON.parse(sections.SETP);
    edit(setup);
    sections.SETP = Buffer.from(JSON.stringify(setup));
  };
}

function flip(tag, index) {
  return (sections) => {
    sections[tag][index] ^= 1;
  };
}

describe("a replay", () => {
  const service = sharedService("match");
  let match;
  let file;

  before(async () => {
    match = await playMatch(service, { seed: 9, ...roundsOf(20) });
    file = await replayOf(service, match);
  });

  test("is a download that holds the match's setup", async () => {
    const { headers } = await service.get(`${match.path}/replay`);
    assert.equal(headers["content-disposition"], `attachment; filename="${match.id}.fracas"`);
    assert.equal(sectionsOf(file).SETP.toString(), (await service.get(`${match.path}/setup`)).text);
  });

  test("verifies, also with a section that this version does not know", async () => {
    const extended = tamper(file, (sections) =>
      Object.assign(sections, { NOTE: Buffer.from("!") }),
    );
    const verdict = await verify(service, extended);
    assert.deepEqual([verdict.verified, verdict.hash], [true, match.hash]);
  });

  test("does not verify once any part of it has been changed", async () => {
    const changes = [
      [flip("HEAD", 16), /another hash/],
      [flip("FRMS", 5000), /frames/],
      [(sections) => Object.assign(sections, { JRNL: Buffer.from([0xff, 0xff]) }), /journal/],
      [editSetup((setup) => setup.match.seed++), /another hash/],
      [editSetup((setup) => setup.kits.default.attributes.max_health++), /another hash/],
    ];
    for (const [change, problem] of changes) {
      const verdict = await verify(service, tamper(file, change));
      assert.equal(verdict.verified, false);
      assert.match(verdict.problem, problem);
    }
  });

  test("is refused when it cannot be run at all", async () => {
    const cases = [
      ["", /not a Fracas replay/],
      ['{"seed": 1}', /not a Fracas replay/],
      [file.subarray(0, -1), /cut short or damaged/],
      [tamper(file, flip("HEAD", 3)), /only a Fracas with its rules/],
      [tamper(file, flip("HEAD", 11)), /Upgrade to verify/],
      [tamper(file, ({ HEAD }) => HEAD.writeUInt32LE(0, 8)), /of view 0/],
      [
        tamper(
          file,
          editSetup((setup) => setup.match.teams.pop()),
        ),
        /wrong at "\/match\/rounds\/0/,
      ],
    ];
    for (const [body, detail] of cases) {
      assertProblem(await service.post("/v1/replays/verify", body), 422, { detail });
    }
  });

  test("is judged by fracas verify, which succeeds only for one that verifies", async () => {
    const folder = temporaryFolder();
    const path = join(folder, "match.fracas");
    const run = (contents) => {
      writeFileSync(path, contents);
      return runProgram("fracas", ["verify", path]);
    };
    assert.deepEqual(await run(file), { code: 0, stdout: `${match.hash} verified\n`, stderr: "" });
    const tampered = await run(tamper(file, flip("HEAD", 16)));
    assert.equal(tampered.code, 1);
    assert.match(tampered.stdout, new RegExp(`^${match.hash} not verified: .*another hash`));

    const failures = [
      [await run(file.subarray(0, 100)), /cut short/],
      [await run(""), /not a Fracas replay/],
      [await runProgram("fracas", ["verify", `${path}.gone`]), /gone: No such file/],
      [await runProgram("fracas", ["verify", folder]), /directory/],
      [await runProgram("fracas", ["verify"]), /FILE/],
    ];
    for (const [{ code, stdout, stderr }, cause] of failures) {
      assert.deepEqual([code, stdout], [2, ""]);
      assert.match(stderr, cause);
    }
  });

  test("may be as large as its limit, and no larger", async (t) => {
    const strict = await startService(t, "match", { args: ["--max-replay-bytes", file.length] });
    assert.ok((await verify(strict, file)).verified);
    const reply = await strict.post("/v1/replays/verify", Buffer.concat([file, Buffer.alloc(1)]));
    assertProblem(reply, 413, { limit: "max-replay-bytes" });
  });
});
