// Walks every operation in api/ against the real services. A new route is covered as soon as it is
// described, and fails here until support/samples.mjs has something real for it to aim at. Each
// visit ends with the good request, which shows that the refusals before it were for their cause.

import assert from "node:assert/strict";
import { test } from "node:test";
import { operationsOf, servedRoutes } from "./support/operations.mjs";
import { KEY, newGuest, startThree } from "./support/players.mjs";
import { newReceiver } from "./support/receiver.mjs";
import { startReport } from "./support/reports.mjs";
import { SAMPLE_KEYS, sampleKeyOf } from "./support/samples.mjs";
import { AWKWARD, spoiledBodies, spoiledParameters } from "./support/spoiling.mjs";
import { freeUdpPort } from "./support/udp.mjs";
import { Visit } from "./support/visit.mjs";

const PROBES = ["/healthz", "/readyz"];
const SUCCESS = [101, 200, 201, 204];
/** For a value that api/ allows, and that may yet name nothing or not fit the rest. */
const ANY_ANSWER = [...SUCCESS, 401, 403, 404, 409, 422];
const DEEP = `${"[".repeat(5000)}${"]".repeat(5000)}`;
const METRIC = /^(# (HELP|TYPE) \w+ .+|\w+(\{\w+="[^"\\]*"(,\w+="[^"\\]*")*\})? [\d.e+-]+)$/;

async function checkRoles(visit) {
  const { roles, path } = visit.operation;
  const { reporter } = visit.stage.outsiders;
  if (!PROBES.includes(path)) {
    await visit.expect("a wrong key", { token: `${KEY}x` }, 401);
  }
  const tokens = { public: null, player: visit.owner.token, reporter, operator: KEY };
  for (const [role, token] of Object.entries(tokens)) {
    if (!roles.includes(role)) {
      await visit.expect(`the ${role}`, { token }, role === "public" ? 401 : 403);
    }
  }
}

/** Those who have the role, but no right to the thing that the path names. */
async function checkOutsiders(visit) {
  const { method, roles } = visit.operation;
  const { hidden, shared } = visit.sample;
  const mayUse = shared || (method === "GET" && roles.includes("public") && !hidden);
  for (const [role, token] of Object.entries(visit.stage.outsiders)) {
    if (roles.includes(role) && visit.parameters.length > 0) {
      const wanted = mayUse ? SUCCESS : (hidden ?? 403);
      const { text } = await visit.expect(`another ${role}`, { token }, wanted);
      visit.stage.seenByOutsiders.push(text);
    }
  }
}

async function checkAccess(visit) {
  const { service, sample, owner } = visit;
  const look = async () => {
    const { body } = await service.get(sample.document, { token: owner.token, status: 200 });
    return { ...body, lobby_seconds_left: undefined };
  };
  const before = sample.document && (await look());
  await checkRoles(visit);
  await checkOutsiders(visit);
  if (sample.document) {
    assert.deepEqual(await look(), before, "A request by another has changed it.");
  }
}

async function checkSyntax(visit) {
  const { isStream, takesFile, json, method } = visit.operation;
  const hasPlace = ({ line, column }) => line === 1 && column > 0;
  if (takesFile) {
    await visit.expect("JSON for a file", { body: DEEP }, 422);
  } else if (!isStream) {
    await visit.expect("deep nesting", { body: DEEP }, 400, hasPlace);
  }
  if (json) {
    await visit.expect("a number past a double", { body: '{"a": 1e999}' }, 400, hasPlace);
  }
  if (json || (method !== "GET" && !takesFile)) {
    const body = JSON.stringify({ ...visit.body, unheard_of: 1 });
    await visit.expect("an unknown field", { body }, 422, (got) => got.pointer === "/unheard_of");
  }
}

/** One that is taken may change the sample, so the next gets a new one. */
async function trySpoiled(visit, what, changes, isForbidden, check) {
  const { status } = await (isForbidden
    ? visit.expect(what, changes, 422, check)
    : visit.expect(what, changes, ANY_ANSWER));
  if (status < 400 && visit.operation.method !== "GET") {
    await visit.renew();
  }
}

async function checkQuery(visit) {
  const { query, method } = visit.operation;
  for (const { name, schema } of query) {
    const namesIt = ({ parameter }) => parameter === name;
    for (const bad of spoiledParameters(visit.service.contract.document, schema)) {
      const changes = { query: { [name]: bad.value } };
      await trySpoiled(visit, `?${name}=${bad.value}`, changes, bad.isForbidden, namesIt);
    }
  }
  if (query.length > 0 || method !== "GET") {
    await trySpoiled(visit, "an unknown parameter", { query: { unheard_of: 1 } }, true);
  }
}

async function checkPath(visit) {
  const wanted = visit.sample.anyId ? SUCCESS : [403, 404, 422];
  for (const name of visit.parameters) {
    await visit.expect(`a huge {${name}}`, { path: { [name]: "9".repeat(400) } }, wanted);
    await trySpoiled(visit, `an awkward {${name}}`, { path: { [name]: `${AWKWARD}\n` } }, false);
    await trySpoiled(visit, `an awkward {${name}}`, { path: { [name]: AWKWARD } }, false);
  }
}

const isWithin = (inner, outer) => `${inner}/`.startsWith(`${outer}/`);

async function checkBody(visit) {
  const { json } = visit.operation;
  const { document } = visit.service.contract;
  for (const bad of json ? spoiledBodies(document, json.schema, visit.body) : []) {
    // The name in a path takes the place of one in the body.
    if (bad.pointer !== "/name" || !visit.parameters.includes("name")) {
      const what = `${JSON.stringify(bad.value)} at "${bad.pointer}"`;
      // A pair of numbers may be refused as a whole.
      const pointsThere = ({ pointer }) => isWithin(pointer, bad.anchor.replace(/\/0$/, ""));
      await trySpoiled(
        visit,
        what,
        { body: JSON.stringify(bad.body) },
        bad.isForbidden,
        pointsThere,
      );
    }
  }
}

async function walk(service, operation, stage) {
  const visit = new Visit(service, operation, stage);
  await visit.renew();
  for (const check of [checkAccess, checkSyntax, checkQuery, checkPath, checkBody]) {
    await check(visit);
  }
  await visit.expect("the good request", {}, SUCCESS);
  assert.deepEqual(visit.faults, []);
}

async function setStage(t) {
  const { receiver, env } = await newReceiver(t);
  receiver.answer = ({ type }) => (type === "match.aborted" ? 422 : 204);
  await receiver.open();
  const udp = { FRACAS_UDP: "true", FRACAS_UDP_PORT: String(await freeUdpPort()) };
  const services = await startThree(t, {
    env: { ...env, ...udp, FRACAS_WEBHOOK_ATTEMPTS: "1" },
    args: ["--log-level", "debug", "--request-rate", 1e6, "--request-burst", 1e6],
  });
  const routes = Object.values(services).flatMap((service) =>
    operationsOf(service.contract.document).map((operation) => ({ service, operation })),
  );
  const stage = {
    ...services,
    receiver,
    example: (id) => routes.find(({ operation }) => operation.id === id).operation.json.example,
    outsiders: {
      public: null,
      player: (await newGuest(services.match)).token,
      reporter: (await startReport(services.match, ["race"])).token,
    },
    secrets: new Set([KEY, receiver.secret.slice("whsec_".length)]),
    hiddenIds: new Set(),
    seenByOutsiders: [],
  };
  return { services: Object.values(services), routes, stage };
}

const foundIn = (text, parts) => [...parts].filter((part) => text.includes(part));

test("the walk of api/", async (t) => {
  const { services, routes, stage } = await setStage(t);

  await t.test("each route is described and served, and each sample is used", () => {
    for (const { name, contract } of services) {
      const described = operationsOf(contract.document).map(({ route }) => route);
      assert.deepEqual(described.sort(), servedRoutes(name).sort());
    }
    const used = routes.map(({ operation }) => sampleKeyOf(operation));
    const unused = SAMPLE_KEYS.filter((key) => !used.includes(key));
    assert.deepEqual(unused, []);
  });

  for (const { service, operation } of routes) {
    await t.test(`${service.name}: ${operation.route}`, () => walk(service, operation, stage));
  }

  await t.test("no list shows an outsider what is private, and no reply a secret", async () => {
    const lists = routes.filter(({ operation: { path, roles, query } }) => {
      const hasPages = query.some(({ name }) => name === "cursor");
      return hasPages && roles.includes("public") && !path.includes("{");
    });
    for (const { service, operation } of lists) {
      for (const token of Object.values(stage.outsiders)) {
        const { text } = await service.get(`${operation.path}?limit=1000`, { token, status: 200 });
        assert.deepEqual(foundIn(text, stage.hiddenIds), [], operation.route);
        stage.seenByOutsiders.push(text);
      }
    }
    assert.deepEqual(foundIn(stage.seenByOutsiders.join(), stage.secrets), []);
  });

  await t.test("the metrics hold nothing that a client wrote", async () => {
    for (const service of services) {
      const { text } = await service.get("/metrics", { status: 200 });
      assert.doesNotMatch(text, /Zo(ë|%C3)|99999999999999999999/);
      for (const line of text.trimEnd().split("\n")) {
        assert.match(line, METRIC);
      }
    }
  });

  await t.test("the debug log is all JSON, and holds no key, token or ticket", async () => {
    for (const service of services) {
      await service.stop();
      const { stderr, stdout, logs } = service.program;
      assert.equal(logs.length, stderr.trimEnd().split("\n").length);
      assert.ok(logs.some(({ level, status }) => level === "debug" && status === 200));
      assert.deepEqual(foundIn(stderr + stdout, stage.secrets), []);
    }
  });
});
