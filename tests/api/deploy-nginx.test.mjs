import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { Client } from "./support/client.mjs";
import { createMatch, ENDLESS, read } from "./support/matches.mjs";
import { BEHIND_NGINX, startNginx } from "./support/nginx.mjs";
import { issueToken, KEY, startThree } from "./support/players.mjs";
import { assertProblem, startService, temporaryFolder, until } from "./support/service.mjs";
import { createSession } from "./support/sessions.mjs";
import { uploadSong, wav } from "./support/songs.mjs";

const run = promisify(execFile);
const OPTIONS = { key: KEY, env: BEHIND_NGINX };

test("one origin leads to every route and stream of all three services", async (t) => {
  const services = await startThree(t, OPTIONS);
  const urls = Object.entries(services).map(([name, { url }]) => [name, [url]]);
  const nginx = await startNginx(t, Object.fromEntries(urls));
  const front = new Client({ url: nginx.url, token: KEY });

  for (const [name, service] of Object.entries(services)) {
    const { services: roots } = await read(front, "/service");
    assert.equal((await read(front, `${roots[name]}/service`)).name, name);
    const { paths } = await read(front, `${roots[name]}/openapi.json`);
    const routes = Object.keys(paths).filter((path) => path.startsWith("/v1/"));
    assert.ok(routes.length > 10);
    for (const route of routes) {
      // No route takes this method, and only the right service knows which it does take.
      const path = `${route.replace(/{\w+}/g, "x")}?limit=1`;
      const { allow } = (await service.request("LINK", path, "", { unchecked: true })).headers;
      assert.ok(allow, `${route} is not served.`);
      assert.equal((await front.request("LINK", path)).headers.allow, allow, route);
    }
  }
  assert.match((await front.get("/matches")).headers["content-type"], /html/);

  const { id, token } = await issueToken(front, "a/b%2F c");
  const path = `/v1/players/${encodeURIComponent(id)}`;
  assert.equal((await read(front, `/services/match${path}`)).id, id);

  const player = front.as(token);
  const { ticket } = (await player.post("/stream-tickets")).body;
  const rooms = [(await createMatch(front, ENDLESS)).path, (await createSession(player)).path];
  for (const room of [...rooms, `/services/trainer${rooms[1]}`]) {
    const options = { token: null, headers: { origin: nginx.url } };
    const stream = await front.stream(`${room}/stream?ticket=${ticket}`, options);
    assert.equal((await stream.next()).type, "keyframe");
    await stream.close();
  }
  await until("the streams in the log", () => nginx.log().split('"status":101').length === 4);
  assert.ok(!nginx.log().includes(ticket));

  // nginx's own default would refuse both of these.
  await uploadSong(player, wav(20, Math.sin));
  assertProblem(await front.post("/v1/plans", " ".repeat(5 << 20)), 413, {
    limit: "max-body-bytes",
  });
});

test("a client cannot choose the address that it is limited by", async (t) => {
  const match = await startService(t, "match", OPTIONS);
  const { url } = await startNginx(t, { match: [match.url] });
  const headers = { "x-forwarded-for": "192.0.2.7" };
  await new Client({ url }).post("/v1/players", {}, { headers, status: 201 });
  const line = await match.program.waitForLog(({ path }) => path === "/v1/players");
  assert.equal(line.address, "127.0.0.1");
});

test("a replica that is down is passed over, and a service that is down is a 503", async (t) => {
  const replicas = [await startService(t, "ai", OPTIONS), await startService(t, "ai", OPTIONS)];
  const { url } = await startNginx(t, { ai: replicas.map((replica) => replica.url) });
  const front = new Client({ url, token: KEY });
  await replicas[0].kill();
  for (let i = 0; i < 4; i++) {
    await front.post("/v1/plans", { actions: [], goal: { done: 0 } }, { status: 200 });
  }
  const reply = await front.get("/v1/trainees/ada/history.csv");
  assertProblem(reply, 503, { detail: /trainer service is not answering/ });
  assert.equal(reply.headers["retry-after"], "1");
});

test("streams and their tickets pass over a replica that is frozen", async (t) => {
  const options = { ...OPTIONS, data: temporaryFolder() };
  const live = await startService(t, "match", options);
  const frozen = await startService(t, "ai", options);
  const nginx = await startNginx(t, { match: [frozen.url, live.url] });
  const front = new Client({ url: nginx.url, token: KEY });
  const { path } = await createMatch(live, ENDLESS);
  frozen.program.child.kill("SIGSTOP");
  try {
    for (let i = 0; i < 4; i++) {
      const { ticket } = (await front.post("/stream-tickets", {}, { status: 200 })).body;
      await (await front.stream(`${path}/stream?ticket=${ticket}`, { token: null })).close();
    }
  } finally {
    frozen.program.child.kill("SIGCONT");
  }
  await until("the streams in the log", () => nginx.log().split('"status":101').length === 5);
  // In turn it would get four. On a loaded machine the other may miss one probe too.
  const misled = nginx.log().match(new RegExp(`:${frozen.port}\\b`, "g")) ?? [];
  assert.ok(misled.length <= 1, nginx.log());

  assertProblem(await front.refusedStream("/v1/matches/none/stream"), 404);
  await Promise.all([live.kill(), frozen.kill()]);
  assertProblem(await front.refusedStream(`${path}/stream`), 503, { detail: /not answering/ });
});

test("on Kubernetes a stream goes to a pod that answers, or else to the Service", async (t) => {
  const options = { ...OPTIONS, data: temporaryFolder() };
  const live = await startService(t, "match", options);
  const frozen = await startService(t, "ai", options);
  const { path } = await createMatch(live, ENDLESS);
  async function watchThrough(hosts) {
    const nginx = await startNginx(t, hosts, { upstreams: "kubernetes/upstreams.conf" });
    const stream = await new Client({ url: nginx.url, token: KEY }).stream(`${path}/stream`);
    assert.equal((await stream.next()).type, "keyframe");
    await stream.close();
  }
  await watchThrough({ match: [live.url] });
  frozen.program.child.kill("SIGSTOP");
  try {
    // With no Service to fall back on, a probe that a loaded machine misses is a refusal.
    const hosts = { "match-pods": [frozen.url, live.url] };
    await watchThrough(hosts).catch(() => watchThrough(hosts));
  } finally {
    frozen.program.child.kill("SIGCONT");
  }
});

test("it ends TLS", async (t) => {
  const tls = temporaryFolder();
  const certificate = join(tls, "tls.crt");
  await run("openssl", [
    ...["req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"],
    ...["-subj", "/CN=fracas", "-addext", "subjectAltName=IP:127.0.0.1"],
    ...["-keyout", join(tls, "tls.key"), "-out", certificate],
  ]);
  const match = await startService(t, "match", OPTIONS);
  const { url } = await startNginx(t, { match: [match.url] }, { tls });
  const { stdout } = await run("curl", ["-fsS", "--cacert", certificate, `${url}/service`]);
  assert.equal(JSON.parse(stdout).name, "match");
});
