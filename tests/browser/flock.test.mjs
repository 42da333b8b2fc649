import assert from "node:assert/strict";
import { assertFitsWidth, OUTAGE, PHONE, until, viewerTest } from "./support/browser.mjs";

const key = "the-operator-key-for-these-tests";

/** One creature that barely moves, on a field that the window shows whole. */
const STILL = {
  seed: 2,
  creatures: 1,
  size: [14, 12],
  tuning: {
    top_speed: 0.1,
    friendship: { start: [0, 0] },
    player: { smile_reach: 99 },
    hunger: { start: [0, 0], per_second: 0 },
  },
};

async function shownFlock(page) {
  await page.getByText("Live", { exact: true }).waitFor();
  await page.getByRole("region", { name: "Census" }).waitFor();
  return `/v1/flocks/${new URL(page.url()).searchParams.get("id")}`;
}

function untilFlock(ai, path, check) {
  return until(`a flock where ${check}`, async () => check((await ai.get(path)).body));
}

/** Where a place on the field is on the canvas, which shows 24 m or else 19 pixels a metre. */
async function positionOf(canvas, [x, y]) {
  const { width, height } = await canvas.boundingBox();
  const scale = Math.max(Math.min(width, height) / 24, 19);
  return { position: { x: width / 2 + x * scale, y: height / 2 + y * scale } };
}

async function tap(page, canvas, { position }) {
  const corner = await canvas.boundingBox();
  const touch = { x: corner.x + position.x, y: corner.y + position.y };
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [touch] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

viewerTest("a guest plays by keyboard, and keeps one flock", { key }, async (viewer) => {
  const { page, visit, ai } = viewer;
  await visit("/flock");
  const path = await shownFlock(page);
  await page.keyboard.down("ArrowRight");
  await untilFlock(ai, path, ({ player }) => player.position[0] > 8);
  await page.keyboard.up("ArrowRight");
  await untilFlock(ai, path, ({ player }) => player.state === "idle");

  const stream = await ai.stream(`${path}/stream`);
  await page.keyboard.press("3");
  await stream.next(({ set }) => set?.foods?.[0].kind === "banana");
  await page.keyboard.press("Space");
  await stream.next(({ set }) => set?.player?.[0].state === "dashing");

  await visit("/flock");
  assert.equal(await shownFlock(page), path);
  await page.getByLabel("Creatures", { exact: true }).selectOption("200");
  await page.getByRole("button", { name: "New flock" }).click();
  await page.getByText("200 creatures").waitFor();
  const { items } = (await ai.get("/v1/flocks")).body;
  assert.deepEqual(
    items.map(({ creatures }) => creatures),
    [200],
  );
});

viewerTest("a click picks a creature, and a tap leads", { viewport: PHONE }, async (viewer) => {
  const { page, visit, ai } = viewer;
  const { id } = (await ai.post("/v1/flocks", STILL, { status: 201 })).body;
  await visit(`/flock?id=${id}`);
  const path = await shownFlock(page);
  const canvas = page.getByRole("img", { name: /meadow/ });
  const { position } = (await ai.get(`${path}/creatures/0`)).body;
  await canvas.click(await positionOf(canvas, position));
  const mind = page.getByRole("region", { name: "Creature" });
  await mind.getByText("Attack", { exact: true }).waitFor();
  assert.deepEqual(await mind.locator("ol li").allTextContents(), ["Circle attack", "Army"]);
  await assertFitsWidth(page);

  await page.getByRole("button", { name: "Smile" }).click();
  await mind.getByText("0.7", { exact: true }).waitFor();

  const goal = position.map((part) => -4 * Math.sign(part));
  await tap(page, canvas, await positionOf(canvas, goal));
  await untilFlock(ai, path, ({ player: { state, position: at } }) => {
    return state === "idle" && Math.hypot(at[0] - goal[0], at[1] - goal[1]) < 1.5;
  });
});

viewerTest("another's flock is only watched, until it ends", { key }, async (viewer) => {
  const { page, visit, ai, expectError } = viewer;
  const { id } = (await ai.post("/v1/flocks", { creatures: 3000 }, { status: 201 })).body;
  await visit(`/flock?id=${id}`);
  const path = await shownFlock(page);
  await page.getByText("You are watching").waitFor();
  assert.equal(await page.getByRole("toolbar").count(), 0);

  expectError(/status of 404/);
  await ai.delete(path, { status: 204 });
  await page.getByRole("link", { name: "Start a flock" }).click();
  await page.getByRole("toolbar").waitFor();
});

viewerTest("a lost flock and a stale guest token are both replaced", { key }, async (viewer) => {
  const { page, visit, ai, expectError } = viewer;
  await visit("/flock");
  const path = await shownFlock(page);
  expectError(OUTAGE);
  expectError(/status of 40[14]/);
  await ai.stop();
  await page.getByText("Reconnecting").waitFor();
  await page.evaluate(() => {
    const stale = { version: 1, id: "gone", name: "Gone", token: "stale", refresh_token: "stale" };
    localStorage.setItem("fracas.player", JSON.stringify(stale));
  });
  await ai.start();
  await page.getByRole("link", { name: "Start a flock" }).click();
  await page.getByRole("toolbar").waitFor();
  assert.notEqual(await shownFlock(page), path);
});
