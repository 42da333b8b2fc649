import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Contract } from "./support/contract.mjs";
import { runProgram, startService, temporaryFolder, until } from "./support/service.mjs";

for (const [index, name] of ["match", "ai", "trainer"].entries()) {
  test(`the ${name} service has the common routes`, async (t) => {
    const service = await startService(t, name);
    await service.get("/healthz", { status: 200 });
    await service.get("/readyz", { status: 200 });
    assert.match((await service.get("/", { status: 200 })).text, /^<!doctype html>/i);
    const { body } = await service.get("/service");
    assert.equal(body.name, name);
    assert.equal(body.services.match, `http://127.0.0.1:${service.port - index}`);
    assert.equal(existsSync(join(service.data, `${name}.db`)), !service.database);

    const api = await service.get("/openapi.json");
    const root = JSON.parse(readFileSync(new URL(`../../api/${name}.json`, import.meta.url)));
    assert.deepEqual(Object.keys(api.body.paths), Object.keys(root.paths));
    assert.doesNotMatch(api.text, /"\$ref":"[^#]/);

    const labels = 'method="GET",route="/healthz"';
    assert.equal(await service.metric(`fracas_requests_total{${labels},status="200"}`), 1);
    assert.equal(await service.metric(`fracas_request_seconds_bucket{${labels},le="+Inf"}`), 1);
    for (const line of (await service.get("/metrics")).text.trimEnd().split("\n")) {
      assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+(\{\w+="[^"]*"(,\w+="[^"]*")*\})? [\d.e+-]+)$/);
    }
  });

  test(`fracas-${name} explains itself, and the manual has each common setting`, async () => {
    const version = await runProgram(`fracas-${name}`, ["--version"]);
    assert.match(version.stdout, new RegExp(`^fracas-${name} \\d+\\.\\d+\\.\\d+\n$`));
    const { code, stdout } = await runProgram(`fracas-${name}`, ["--help"]);
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`--port N .*\\[${8080 + index}\\]`));
    const manual = readFileSync(new URL("../../docs/operations.md", import.meta.url), "utf8");
    const common = stdout.replace(/This service:.*?\n\n/s, "");
    for (const [, setting] of common.matchAll(/^ {2}(--[\w-]+|FRACAS_\w+)/gm)) {
      assert.ok(manual.includes(`\`${setting}`), `${setting} is not in docs/operations.md`);
    }
  });
}

test("programs that share a variable take the same kind of value for it", async () => {
  const services = ["match", "ai", "trainer"].map((name) => [`fracas-${name}`]);
  const commands = ["up", "load", "discover", "copy"].map((name) => ["fracas", name]);
  const kinds = new Map();
  for (const [program, ...words] of [...services, ...commands]) {
    const { stdout } = await runProgram(program, [...words, "--help"]);
    for (const [, flag, kind] of stdout.matchAll(/^ {2}(--[\w-]+) (\S*)/gm)) {
      assert.equal(kind, kinds.get(flag) ?? kind, `${flag} of ${program} ${words}`);
      kinds.set(flag, kind);
    }
  }
  assert.deepEqual([kinds.get("--json"), kinds.get("--json-lines")], ["FILE", ""]);
});

describe("a service that cannot start says what to do", () => {
  async function refusal(args, env) {
    const { code, stderr } = await runProgram(
      "fracas-ai",
      ["--port", 0, "--data", temporaryFolder(), ...args],
      env,
    );
    return `${code} ${stderr}`;
  }

  test("about a mistyped flag or a bad value", async () => {
    assert.match(await refusal(["--prot", 1]), /^2 .*Did you mean --port\?/);
    assert.match(await refusal([], { FRACAS_WORKERS: "0" }), /^2 .*FRACAS_WORKERS.*from 1 to 256/);
    assert.match(await refusal(["--key", "visible"]), /^2 .*Set FRACAS_KEY/);
    assert.match(await refusal(["--origins", "example.com"]), /^1 .*https:\/\/example.com/);
    assert.match(await refusal(["--ai-url", "ai:8081"]), /^1 .*--ai-url must be/);
  });

  test("about a port or a data folder in use", async (t) => {
    const { port, data } = await startService(t, "ai", { database: "" });
    assert.match(
      await refusal(["--port", port]),
      new RegExp(`^1 .*Port ${port} is in use.*--port`),
    );
    assert.match(await refusal(["--data", data]), /^1 .*Another Fracas process/);
  });

  test("about a data folder that cannot be written", async () => {
    const file = join(temporaryFolder(), "file");
    writeFileSync(file, "");
    for (const data of [file, join(file, "below")]) {
      assert.match(await refusal(["--data", data]), /^1 .*Cannot write to the data folder.*--data/);
    }
  });

  test("about being reachable with no key", async () => {
    const blank = join(temporaryFolder(), "blank");
    writeFileSync(blank, "\n");
    assert.match(await refusal(["--bind", "0.0.0.0"]), /^1 .*needs an operator key/);
    assert.match(await refusal(["--proxies", "127.0.0.1"]), /^1 .*needs an operator key/);
    assert.match(await refusal(["--key-file", blank]), /^1 .*holds no key/);
    assert.match(await refusal(["--key-file", `${blank}.lost`]), /^1 .*Cannot read the key file/);
    assert.match(await refusal([], { FRACAS_SECRET: "short" }), /^1 .*16 characters/);
  });
});

test("a data folder that starts with two slashes is no URL", async (t) => {
  const folder = temporaryFolder();
  await startService(t, "ai", { data: `/${folder}`, database: "" });
  assert.ok(existsSync(join(folder, "ai.db")));
});

test("--match-database reads a URL as --database does", async (t) => {
  const args = ["--match-database", "sqlite://elsewhere/match.db"];
  const { program } = await startService(t, "ai", { args, database: "" });
  const line = await program.waitForLog(({ message }) => message === "following bans and erasures");
  assert.equal(line.file, "elsewhere/match.db");
});

test("settings say where the siblings are", async (t) => {
  const service = await startService(t, "ai", {
    args: ["--match-url=/services/match/"],
    env: { FRACAS_TRAINER_URL: "https://aim.example" },
  });
  const headers = { origin: "https://aim.example" };
  const { services } = (await service.get("/service", { status: 200, headers })).body;
  assert.deepEqual([services.match, services.trainer], ["/services/match", "https://aim.example"]);
  const policy = (await service.get("/")).headers["content-security-policy"];
  assert.match(policy, / https:\/\/aim.example wss:\/\/aim.example;/);
});

test("a log that nobody reads holds nothing up, and later counts its loss", async (t) => {
  const service = await startService(t, "ai");
  service.program.child.stderr.pause();
  for (let i = 0; i < 1000; i++) {
    await service.get(`/v1/${"a".repeat(600)}`, { status: 404, unchecked: true });
  }
  service.program.child.stderr.resume();
  await until("the count", async () => {
    await service.get("/v1/nothing");
    return service.program.logs.some((line) => line.message === "log lines were dropped");
  });
});

test("the harness refuses a reply that api/ does not describe", async (t) => {
  const service = await startService(t, "ai");
  const contract = new Contract((await service.get("/openapi.json")).body);
  const good = await service.get("/service");
  const check = (changes) => () => contract.checkReply("GET", "/service", { ...good, ...changes });
  check({})();
  const services = { ...good.body.services, chat: "" };
  assert.throws(check({ body: { ...good.body, extra: 1 } }), /extra/);
  assert.throws(check({ body: { ...good.body, services } }), /chat/);
  assert.throws(check({ body: { ...good.body, role: "king" } }), /role/);
  assert.throws(check({ status: 201 }), /status/);
  assert.throws(check({ headers: { "content-type": "text/plain" } }), /type/);
  assert.throws(() => contract.checkReply("GET", "/v1/unheard-of", good), /route/);
});
