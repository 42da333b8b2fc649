import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem, sharedService, startAll, startService } from "./support/service.mjs";

const FAMILIES = ["charged_track", "cluster", "grid", "multi", "single", "track"];
const BUILT_IN = FAMILIES.flatMap((name) => [name, `${name}_easy`, `${name}_hard`]);

async function namesIn(client, query) {
  const names = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await client.get(`/v1/modes?${query}&cursor=${cursor}`, { status: 200 });
    names.push(...body.items.map(({ name }) => name));
    cursor = body.next;
  }
  return names;
}

test("a mode starts from a built-in one, and is listed, replaced and deleted", async (t) => {
  const service = await startService(t, "trainer");
  const { body: multi } = await service.get("/v1/modes/multi", { status: 200 });
  const mine = { name: "Edges", base: "Multi", area: { distribution: "Edge Only" } };
  const { body, headers } = await service.post("/v1/modes", mine, { status: 201 });
  assert.equal(headers.location, "/v1/modes/Edges");
  assert.deepEqual(
    [body.id, body.title, body.base, body.builtin],
    ["Edges", "Edges", "multi", false],
  );
  assert.deepEqual(body.area, { ...multi.area, distribution: "edge_only" });
  assert.deepEqual(body.target, multi.target);
  assert.notEqual(body.fingerprint, multi.fingerprint);
  assertProblem(await service.post("/v1/modes", mine), 409, { detail: /PUT/ });

  const renamed = await service.put("/v1/modes/Edges", { ...body, title: "Rim" }, { status: 200 });
  assert.deepEqual(renamed.body, { ...body, title: "Rim" });
  await service.kill();
  await service.start();
  assert.deepEqual((await service.get("/v1/modes/Edges")).body, renamed.body);
  for (const limit of [1, 18, 50]) {
    assert.deepEqual(await namesIn(service, `limit=${limit}`), [...BUILT_IN, "Edges"]);
  }
  await service.delete("/v1/modes/Edges", { status: 204 });
  await service.get("/v1/modes/Edges", { status: 404 });
  await service.delete("/v1/modes/Edges", { status: 404 });
});

test("players own their modes, within a quota", async (t) => {
  const env = { FRACAS_MAX_PLAYER_MODES: "2" };
  const { match, trainer } = await startAll(t, { key: "a-key-for-the-modes-test", env });
  const guest = async () => {
    const { body } = await match.as(null).post("/v1/players", {}, { status: 201 });
    return [trainer.as(body.token), body.id];
  };
  const [[ada, adaId], [bo]] = [await guest(), await guest()];
  assertProblem(await trainer.as(null).post("/v1/modes", { name: "a" }), 401);
  assertProblem(await trainer.as(null).post("/v1/simulations", {}), 401);
  assert.equal((await ada.put("/v1/modes/a", {}, { status: 201 })).body.owner, adaId);
  await ada.put("/v1/modes/b", {}, { status: 201 });
  assertProblem(await ada.put("/v1/modes/c", {}), 429, { limit: "max-player-modes" });
  await ada.put("/v1/modes/b", { seconds: 5 }, { status: 200 });

  assertProblem(await bo.put("/v1/modes/a", {}), 403);
  assertProblem(await bo.delete("/v1/modes/a"), 403);
  assertProblem(await bo.post("/v1/modes", { name: "a" }), 409, { detail: /another name/ });
  await bo.post("/v1/simulations", { mode: "b" }, { status: 200 });
  await bo.post("/v1/modes", { name: "d", owner: adaId }, { status: 201 });
  assert.deepEqual(await namesIn(trainer.as(null), `owner=${adaId}&limit=1`), ["a", "b"]);

  assert.equal((await trainer.put("/v1/modes/a", {}, { status: 200 })).body.owner, adaId);
  await ada.delete("/v1/modes/a", { status: 204 });
  await ada.put("/v1/modes/c", {}, { status: 201 });
});

describe("modes", () => {
  const service = sharedService("trainer");

  test("a built-in mode cannot be changed under any spelling, but can be copied", async () => {
    assertProblem(await service.put("/v1/modes/Charged-Track", {}), 409, { detail: /built in/ });
    assertProblem(await service.delete("/v1/modes/grid"), 409, { detail: /built in/ });
    const { body: hard } = await service.get("/v1/modes/cluster_hard");
    const { body: copy } = await service.put("/v1/modes/copy", hard, { status: 201 });
    assert.deepEqual(copy, { ...hard, id: "copy", name: "copy", builtin: false });
  });

  test("a mode that cannot work is refused with the reason, and not stored", async () => {
    const refusals = [
      [{ base: "grid", grid: { rows: 9 } }, "/grid/rows", /5 rows fit/],
      [{ base: "clustr" }, "/base", /"cluster"/],
      [{ target: { radious: 5 } }, "/target/radious", /"radius"/],
      [{ spawning: { responses: ["add_immunity"] } }, "/activation/responses", /immune/],
    ];
    for (const [mode, pointer, detail] of refusals) {
      assertProblem(await service.put("/v1/modes/broken", mode), 422, { pointer, detail });
    }
    assertProblem(await service.post("/v1/modes", {}), 422, { pointer: "/name" });
    assertProblem(await service.put("/v1/modes/broken", []), 422, { detail: /object/ });
    assertProblem(await service.put("/v1/modes/broken", ""), 422, { detail: /empty/ });
    assertProblem(await service.get("/v1/modes/broken"), 404);
    assertProblem(await service.get("/v1/modes/sngle"), 404, { detail: /"single"/ });
  });

  test("the schema has the reader's defaults, limits and names", async () => {
    const { schemas } = (await service.get("/openapi.json")).body.components;
    const { body: plain } = await service.put("/v1/modes/plain", {}, { status: 201 });
    const sections = Object.entries(schemas.Mode.properties).filter(([, { $ref }]) => $ref);
    assert.equal(sections.length, 14);
    for (const [section, { $ref }] of sections) {
      for (const [name, field] of Object.entries(schemas[$ref.split("/").at(-1)].properties)) {
        const verdictOn = async (value) => {
          const { body } = await service.put("/v1/modes/trial", { [section]: { [name]: value } });
          const isOwn = body.pointer?.startsWith(`/${section}/${name}`);
          return isOwn && /^Unknown|but (is|got)/.test(body.detail) ? "refused" : "read";
        };
        const where = `${section}.${name}`;
        assert.deepEqual(plain[section][name], field.default, where);
        const limits = "maximum" in field ? [field.minimum, field.maximum] : [];
        for (const value of field.enum ?? (field.items ? [field.items.enum] : limits)) {
          assert.equal(await verdictOn(value), "read", `${where} ${value}`);
        }
        const step = field.type === "integer" ? 1 : 0.01;
        for (const value of limits.map((limit, isMost) => limit + (isMost ? step : -step))) {
          assert.equal(await verdictOn(value), "refused", `${where} ${value}`);
        }
      }
    }
  });
});
