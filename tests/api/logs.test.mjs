// What a client can and cannot put in a log. walk.test.mjs searches the JSON log of every route.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KEY, newGuest, refresh } from "./support/players.mjs";
import { connect, head } from "./support/raw.mjs";
import { START, startReport } from "./support/reports.mjs";
import { createLobby, sit } from "./support/seats.mjs";
import { startAll } from "./support/service.mjs";

const SECRET = "what-signs-the-tokens-of-this-test";

/** Paths as bytes on the wire, and what the log should show of each. */
const PATHS = [
  ['/v1/Zoë🎯"\\<b>%s%n', '/v1/Zoë🎯"\\<b>%s%n'],
  ["/v1/a%0Ab", "/v1/a%0Ab"],
  ["/v1/\x1b[2J\x07", "/v1/\x1b[2J\x07"],
  ["/v1/\x7f\u009b2J\u0085\u2028\u2029.", "/v1/???2J????????."],
  [Buffer.from("/v1/\xff\xc2", "latin1"), "/v1/\ufffd\ufffd"],
  [`/v1/${"🎯".repeat(200)}`, `/v1/${"🎯".repeat(126)}`],
];

/** Each gives the path that a line has logged, and fails on a line of another form. */
const READERS = {
  json: (line) => JSON.parse(line).path,
  text(line) {
    assert.match(line, /^\d\d:\d\d:\d\d (debug|info|warning|error) +(match|ai|trainer) /);
    const [, path] = line.match(/ path=("(?:[^"\\]|\\.)*"|[^" ]+) status=\d+ /) ?? [];
    return path?.startsWith('"') ? JSON.parse(path) : path;
  },
};

function startLogging(t, format) {
  const env = { FRACAS_LOG_FORMAT: format, FRACAS_LOG_LEVEL: "debug", FRACAS_SECRET: SECRET };
  return startAll(t, { key: KEY, env });
}

async function sendPath(service, path) {
  const raw = await connect(service);
  const [before, after] = head("GET", "PATH", { Connection: "close" }).split("PATH");
  raw.write(Buffer.concat([before, path, after].map((part) => Buffer.from(part))));
  await raw.ended();
}

for (const [format, pathIn] of Object.entries(READERS)) {
  test(`what a client writes stays one value of one line in the ${format} log`, async (t) => {
    const all = await startLogging(t, format);
    for (const [path] of PATHS) {
      await sendPath(all.match, path);
    }
    await all.stop();
    const lines = all.program.stderr.trimEnd().split("\n");
    assert.doesNotMatch(lines.join(""), /[\p{Cc}\p{Zl}\p{Zp}]/u);
    assert.deepEqual(
      lines.map(pathIn).filter((path) => path?.startsWith("/v1/")),
      PATHS.map(([, shown]) => shown),
    );
  });

  test(`no credential reaches the ${format} log, in its right place or a wrong one`, async (t) => {
    const all = await startLogging(t, format);
    const { match } = all;
    const guest = await newGuest(match);
    const player = match.as(guest.token);
    await refresh(match, guest, { status: 200 });
    const report = await startReport(match, ["race"]);
    await report.send(START);
    const lobby = await createLobby(match, 1, { private: true });
    const { invitation } = await sit(match, lobby, { player: guest.id });
    const { ticket } = (await player.post("/stream-tickets")).body;
    for (const query of [`ticket=${ticket}`, `invitation=${invitation}`]) {
      await (await match.as(null).stream(`${lobby.path}/stream?${query}`)).close();
    }

    const secrets = [KEY, guest.token, guest.refresh_token, report.token, ticket, invitation];
    for (const secret of secrets) {
      await match.get("/service", { status: 401, headers: { authorization: secret } });
      await match.get("/service", { status: 401, token: `${secret}x` });
      await match.get(`/v1/matches?${secret}=${secret}`, { status: 422 });
      await match.get(`/sign-in?key=${secret}`, { status: 200, headers: { cookie: secret } });
      await match.refusedStream(`${lobby.path}/stream?ticket=${secret}x`, { status: 401 });
      await match.post("/v1/players", { [secret]: 1 }, { status: 422 });
      await match.post("/v1/players", secret, { status: 400 });
    }
    await all.stop();
    const { stdout, stderr } = all.program;
    assert.ok(stderr.trimEnd().split("\n").map(pathIn).includes("/sign-in"));
    const leaked = [...secrets, SECRET].filter((secret) => (stdout + stderr).includes(secret));
    assert.deepEqual(leaked, []);
  });
}
