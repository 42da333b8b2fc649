import assert from "node:assert/strict";
import {
  assertFitsWidth,
  OUTAGE,
  PHONE,
  until,
  untilTexts,
  viewerTest,
} from "./support/browser.mjs";

const key = "the-operator-key-for-these-tests";
const MARKUP = "<img src=x>";

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const found = async (ai, body) => (await ai.post("/v1/towns", body, { status: 201 })).body;
const read = async (ai, id) => (await ai.get(`/v1/towns/${id}`)).body;

async function open({ page, visit }, { id }) {
  await visit(`/towns/${id}`);
  await page.getByText("Live", { exact: true }).waitFor();
}

/** The mean of every channel of the canvas, from 0 to 255. */
function brightness(page) {
  return page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return (
      data.reduce((sum, value, at) => (at % 4 < 3 ? sum + value : sum), 0) / (data.length * 0.75)
    );
  });
}

viewerTest(
  "a guest founds a village, stops it, and can delete only it",
  { key },
  async (viewer) => {
    const { page, visit, ai } = viewer;
    await visit("/towns");
    await page.getByText("No towns yet").waitFor();
    await button(page, "Found a village").click();
    await page.getByText("Live", { exact: true }).waitFor();
    const id = page.url().split("/").pop();
    await button(page, "Pause").click();
    await until("the pause", async () => (await read(ai, id)).speed === 0);

    await found(ai, { name: "Operator's", speed: 0 });
    const { token } = (await viewer.match.post("/v1/players", {}, { status: 201 })).body;
    await found(ai.as(token), { name: "Stranger's", speed: 0 });
    await page.goBack();
    const towns = page.getByRole("table").getByRole("link");
    await untilTexts(towns, ["Stranger's", "Operator's", "Village"]);
    assert.equal(await button(page, /^Delete/).count(), 1);
    await button(page, "Delete Village").click();
    await button(page, "Delete for good").click();
    await untilTexts(towns, ["Stranger's", "Operator's"]);
    assert.equal(await button(page, /^Delete/).count(), 0);
  },
);

viewerTest("the night is dark, and the village sleeps through it", async (viewer) => {
  const { page, ai } = viewer;
  await open(viewer, await found(ai, { seed: 1, speed: 0, hour: 14 }));
  await until("daylight", async () => (await brightness(page)) > 110);
  await button(page, "+6 h").click();
  await button(page, "+6 h").click();
  await untilTexts(page.getByRole("timer"), ["Day 2, 02:00"]);
  await until("darkness", async () => (await brightness(page)) < 85);
  assert.equal(await button(page, /Sleep ·/).count(), 18);
});

viewerTest("a resident's scores are shown, and requests and events interrupt", async (viewer) => {
  const { page, ai } = viewer;
  const town = await found(ai, { seed: 1, speed: 0, hour: 10 });
  await open(viewer, town);
  await button(page, /^Acorn/).focus();
  await page.keyboard.press("Enter");
  const acorn = town.residents.find(({ name }) => name === "Acorn");
  const { options } = (await ai.get(`/v1/towns/${town.id}/residents/${acorn.id}`)).body;
  const scores = options.map(({ score }) => score).sort((a, b) => b - a);
  const list = page.getByRole("list", { name: "Scores" });
  await untilTexts(
    list.locator("div > :last-child"),
    scores.map((score) => score.toFixed(2)),
  );
  await list.getByText("weight 0.30 × taste 2.00").waitFor();

  await page.getByLabel("Ask them to").selectOption("fish");
  await button(page, "Ask").click();
  await page.getByText("A player asked them to.").waitFor();
  await button(page, /^Acorn Off to fish · Jetty/).waitFor();

  await page.getByText("Raise an event").click();
  await page.getByLabel("Event", { exact: true }).selectOption("cheer");
  await page.getByLabel("Place").selectOption("Bonfire");
  await button(page, "Raise").click();
  await page.getByText("18 residents heard of it.").waitFor();
  await ai.post(`/v1/towns/${town.id}/advance`, { hours: 0.1 });
  await button(page, /^Barley/).click();
  await page.getByText("An event called them.").waitFor();
});

viewerTest("a designer's town takes residents in and out", { viewport: PHONE }, async (viewer) => {
  const { page, ai } = viewer;
  const town = await found(ai, {
    name: MARKUP,
    speed: 0,
    needs: { calm: {} },
    activities: { hum: { at: "constructor", score: { calm: "falling" } } },
    objects: { Shrine: { kind: "constructor", position: [0, 0] } },
    residents: 0,
  });
  await open(viewer, town);
  await page.getByText("Nobody lives here.").waitFor();
  await page.getByText("Add a resident").click();
  await page.getByLabel("Name").fill(MARKUP);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { level: 2, name: MARKUP }).waitFor();
  await assertFitsWidth(page);

  await button(page, "Close").click();
  const canvas = page.locator("canvas");
  const { width, height } = await canvas.boundingBox();
  await until("a click on the newcomer", async () => {
    await canvas.click({ position: { x: width / 2, y: height / 2 - 20 } });
    return button(page, "Remove…").isVisible();
  });
  await button(page, "Remove…").click();
  await button(page, "Send away").click();
  await page.getByText("Nobody lives here.").waitFor();
});

viewerTest("the public watches a town through a restart, to its end", { key }, async (viewer) => {
  const { page, ai, expectError } = viewer;
  const town = await found(ai, { speed: 0, hour: 7 });
  await open(viewer, town);
  await page.getByText("Only its owner can change this town.").waitFor();
  await page.getByText("Paused", { exact: true }).waitFor();
  await button(page, /^Acorn/).click();
  await page.getByRole("list", { name: "Scores" }).waitFor();
  assert.equal(await button(page, /^(Pause|\+1 h|Remove…|Ask)$/).count(), 0);
  assert.equal(await page.getByText(/Raise an event|Add a resident/).count(), 0);

  expectError(OUTAGE);
  await ai.restart();
  await ai.post(`/v1/towns/${town.id}/advance`, { hours: 2 });
  await untilTexts(page.getByRole("timer"), ["Day 1, 09:00"]);

  expectError(/status of 404/);
  await ai.delete(`/v1/towns/${town.id}`);
  await page.getByText("There is no such town").waitFor();
});
