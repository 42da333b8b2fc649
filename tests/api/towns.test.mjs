import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { command, createDesk, nextOf } from "./support/desks.mjs";
import { withKeysReversed } from "./support/key-order.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";

const advance = async (ai, path, hours) =>
  (await ai.post(`${path}/advance`, { hours }, { status: 200 })).body;

describe("a town", () => {
  const ai = sharedService("ai");

  test("lives the same day whatever the order of its keys", async () => {
    const file = new URL("../../lib/content/builtin/towns/village.json", import.meta.url);
    const village = { ...JSON.parse(readFileSync(file)), seed: 1 };
    const day = async (town) =>
      (await advance(ai, await createDesk(ai, "towns", town), 24)).residents;
    assert.deepEqual(await day(withKeysReversed(village)), await day(village));
  });

  test("has residents who come, explain themselves, take requests and go", async () => {
    const path = await createDesk(ai, "towns", { seed: 1 });
    // The day starts at breakfast, when the village's own tables fill.
    await ai.post(
      `${path}/objects`,
      { name: "Long table", kind: "table", position: [1, 1], slots: 20 },
      { status: 200 },
    );
    const added = await ai.post(
      `${path}/residents`,
      { name: "Bramble", needs: { food: 0.05 } },
      { status: 201 },
    );
    const resident = added.headers.location;
    assert.equal(resident, `${path}/residents/19`);

    await advance(ai, path, 0.2);
    const { body } = await ai.get(resident, { status: 200 });
    assert.deepEqual([body.activity, body.cause], ["eat", "urgent_need"]);
    const { score, weight, taste, factors } = body.options.find(
      (option) => option.activity === "eat",
    );
    assert.ok(
      Math.abs(score - Object.values(factors).reduce((a, b) => a * b, weight * taste)) < 0.001,
    );

    const asked = await ai.post(
      `${resident}/requests`,
      { activity: "talk", position: [3, 3] },
      { status: 200 },
    );
    assert.deepEqual([asked.body.activity, asked.body.cause], ["talk", "request"]);
    await ai.delete(resident, { status: 204 });
    assertProblem(await ai.get(resident), 404);
    assert.equal((await ai.post(`${path}/residents`, {})).body.id, 20);
  });

  test("takes a new object and activity while it runs, and says when its slots are full", async () => {
    const path = await createDesk(ai, "towns", {});
    await ai.post(
      `${path}/objects`,
      { name: "Easel", kind: "easel", position: [0, 0], animation: "daub" },
      { status: 200 },
    );
    await ai.post(
      `${path}/activities`,
      { name: "paint", at: "easel", weight: 0, minutes: [90, 90] },
      { status: 200 },
    );
    await ai.post(`${path}/residents/1/requests`, { activity: "paint" }, { status: 200 });
    assertProblem(await ai.post(`${path}/residents/2/requests`, { activity: "paint" }), 409, {
      detail: /no free slot/,
    });
    assert.equal((await advance(ai, path, 1)).residents[0].animation, "daub");
  });

  test("goes past a nearer object to the one that meets a critical need", async () => {
    const path = await createDesk(ai, "towns", {
      needs: { food: { drift: -0.1 } },
      objects: {
        Bench: { kind: "seat", position: [1, 0] },
        Picnic: { kind: "seat", position: [9, 0], effects: { food: 1 } },
      },
      activities: { sit: { at: "seat", minutes: [600, 600] } },
      residents: [{ needs: { food: 0.25 } }],
    });
    assert.equal((await advance(ai, path, 0.5)).residents[0].object, "Bench");
    const [{ object, cause }] = (await advance(ai, path, 1)).residents;
    assert.deepEqual([object, cause], ["Picnic", "urgent_need"]);
  });

  test("lets those who share an object take up something together there", async () => {
    const path = await createDesk(ai, "towns", {
      needs: { fun: { drift: 0 } },
      objects: { Inn: { kind: "table", position: [1, 0], slots: 6 } },
      activities: {
        drink: { at: "table", minutes: [600, 600] },
        chat: { at: "table", people: 2, weight: 0, minutes: [60, 60] },
      },
      residents: 2,
    });
    const doings = async () => (await advance(ai, path, 0.5)).residents.map((one) => one.activity);
    assert.deepEqual(await doings(), ["drink", "drink"]);
    await ai.post(`${path}/residents/1/requests`, { activity: "chat" }, { status: 200 });
    assert.deepEqual(await doings(), ["chat", "chat"]);
  });

  test("gathers for an event those within its radius, also straight after another", async () => {
    for (const earlier of [[], ["cheer"]]) {
      const path = await createDesk(ai, "towns", {
        seed: 1,
        needs: { fun: { drift: 0 } },
        objects: { Floor: { kind: "floor", position: [0, 0], slots: 8 } },
        activities: { dance: { at: "floor", people: 3, weight: 0 }, cheer: { weight: 0 } },
        residents: [1, 2, 3, 501, 502, 503, 504, 505].map((x) => ({ position: [x, 0] })),
      });
      for (const activity of earlier) {
        await ai.post(`${path}/events`, { activity }, { status: 200 });
        await advance(ai, path, 0.1);
      }
      const event = { activity: "dance", object: "Floor", radius: 10 };
      await ai.post(`${path}/events`, event, { status: 200 });
      const { residents } = await advance(ai, path, 0.1);
      const dancers = residents.filter(({ activity }) => activity === "dance");
      assert.deepEqual(
        dancers.map(({ id, state }) => [id, state]),
        [1, 2, 3].map((id) => [id, "doing"]),
      );
    }
  });

  test("refuses mistakes with their place and the nearest name", async () => {
    const needs = { rest: {} };
    const scoredBy = (input, last) => ({
      needs,
      activities: {
        nap: {
          score: {
            [input]: [
              [0, 1],
              [last, 0],
            ],
          },
        },
      },
    });
    const refusals = [
      [
        { needs, activities: { nap: { effects: { rset: 1 } } } },
        "/activities/nap/effects/rset",
        /"rest"/,
      ],
      [{ needs, activities: { nap: { at: "bed" } } }, "/activities/nap/at", /No object/],
      [
        { needs, activities: { nap: { score: { hour: "falling" } } } },
        "/activities/nap/score/hour",
        /points/,
      ],
      [
        {
          needs,
          activities: {
            nap: {
              score: {
                rest: [
                  [1, 1],
                  [0, 1],
                ],
              },
            },
          },
        },
        "/activities/nap/score/rest/1",
        /rising/,
      ],
      [scoredBy("rest", 80), "/activities/nap/score/rest/1", /0 to 1,/],
      [scoredBy("hour", 30), "/activities/nap/score/hour/1", /0 to 24/],
      [scoredBy("distance", 5), "/activities/nap/score/distance", /needs "at"/],
      [{ residents: [{ home: "Ivy Cotage" }] }, "/residents/0/home", /"Ivy Cottage"/],
      [{ needs: { distance: {} } }, "/needs/distance", /already has an input/],
      [{ residents: 10001 }, "/residents", /10000|10,000/],
    ];
    for (const [request, pointer, detail] of refusals) {
      assertProblem(await ai.post("/v1/towns", request), 422, { pointer, detail });
    }
    const path = await createDesk(ai, "towns", { residents: 100 });
    assertProblem(await ai.post(`${path}/advance`, { hours: 5001 }), 422, { detail: /5000 hours/ });
    assertProblem(await ai.post(`${path}/events`, { activity: "eat", object: "Well" }), 422, {
      pointer: "/object",
    });
  });

  test("runs in real time on its stream, and is driven there too", async () => {
    const path = await createDesk(ai, "towns", { speed: 3600 });
    const stream = await ai.stream(`${path}/stream`);
    const { town } = await nextOf(stream, "keyframe");
    await stream.next((message) => message.town.time > town.time + 600);

    const { body: stopped } = await command(stream, { command: "set_speed", body: { speed: 0 } });
    const { body: later } = await command(stream, { command: "advance", body: { hours: 2 } });
    assert.equal(later.time, stopped.time + 7200);
    assert.equal((await command(stream, { command: "inspect_resident", resident: 3 })).body.id, 3);
    const { status, pointer } = await command(stream, { command: "remove_resident" });
    assert.deepEqual([status, pointer], [422, "/resident"]);
  });
});

test("a town that outlives kill -9 ends the same as one that is left alone", async (t) => {
  const ai = await startService(t, "ai");
  const run = async (midway) => {
    const path = await createDesk(ai, "towns", { seed: 9 });
    await advance(ai, path, 31.3);
    await ai.post(`${path}/events`, { activity: "shelter" }, { status: 200 });
    await midway();
    return advance(ai, path, 40);
  };
  const undisturbed = await run(() => {});
  assert.deepEqual(await run(() => ai.kill().then(() => ai.start())), undisturbed);
});

test("advances of less than a second add up, also over a restart", async (t) => {
  const ai = await startService(t, "ai");
  const path = await createDesk(ai, "towns", { residents: 2 });
  const { time: start } = await advance(ai, path, 0);
  for (let step = 1; step <= 25; step++) {
    assert.equal((await advance(ai, path, 0.0001)).time - start, Math.round(step * 0.36));
    if (step === 1) {
      await ai.restart();
    }
  }
});

test("a slow town's clock runs on, however often it is changed", async (t) => {
  const ai = await startService(t, "ai");
  const path = await createDesk(ai, "towns", { residents: 2, speed: 1 });
  const { time: start } = await advance(ai, path, 0);
  await until("a second to pass in it", async () => {
    await ai.post(`${path}/speed`, { speed: 1 }, { status: 200 });
    return (await advance(ai, path, 0)).time > start;
  });
});

test("a town in real time goes on while it is unloaded, as if it had run all along", async (t) => {
  const ai = await startService(t, "ai", { args: ["--room-idle-seconds", 1] });
  const running = await createDesk(ai, "towns", { seed: 2, speed: 3600 });
  await until(
    "its room to expire",
    async () => (await ai.metric('fracas_rooms{kind="town"}')) === 0,
  );
  await ai.restart({ args: [] });

  const { body } = await ai.get(running, { status: 200 });
  assert.ok(body.time >= 8 * 3600);
  const twin = await advance(ai, await createDesk(ai, "towns", { seed: 2 }), body.time / 3600 - 7);
  assert.deepEqual(body.residents, twin.residents);
});
