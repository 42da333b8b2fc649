import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { ranksOf, startReport } from "./support/reports.mjs";
import { sharedService } from "./support/service.mjs";

const teams = [{ players: ["ana"] }, { players: ["bo"] }];
const lights = { type: "red_light_green_light", seconds: 3, settings: { green_seconds: 0.5 } };

async function runReporter(url, token) {
  const words = ["examples/reporter.mjs", url, token];
  return (await promisify(execFile)(process.execPath, words)).stdout.trim().split("\n");
}

/** Of every three requests it refuses one, loses the reply to one, and passes one. */
async function startBadLink(t, match) {
  let count = 0;
  const server = createServer(async (request, response) => {
    const fate = count++ % 3;
    const body = Buffer.concat(await request.toArray());
    if (fate === 0) {
      response.writeHead(502).end("Bad gateway");
      return;
    }
    const { status, text } = await match.post(body);
    if (fate === 1) {
      response.destroy();
    } else {
      response.writeHead(status).end(text);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

describe("the example reporter", () => {
  const service = sharedService("match");

  test("gets every directive once over a link that loses requests and replies", async (t) => {
    const match = await startReport(service, [lights], { teams });
    const lines = await runReporter(await startBadLink(t, match), match.token);
    const expected = (await match.directives()).map(({ at, type }) => `${at} s ${type}`);
    assert.deepEqual(
      lines.map((line) => line.split(":")[0]),
      [...expected, "The match is finished."],
    );
    assert.equal(ranksOf(await match.read()), "Red 1, Blue 2");
  });

  test("stops when the match is aborted, and fails when it is refused", async () => {
    const match = await startReport(service, [lights], { teams });
    await assert.rejects(runReporter(`${service.url}/v1/matches/none`, match.token), /refused/);
    await service.delete(match.path, { status: 200 });
    const lines = await runReporter(`${service.url}${match.path}`, match.token);
    assert.deepEqual(lines, ["The match is aborted."]);
  });
});
