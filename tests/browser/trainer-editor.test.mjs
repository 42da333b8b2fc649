import assert from "node:assert/strict";
import { read } from "../api/support/matches.mjs";
import { assertFitsWidth, PHONE, until, untilTexts, viewerTest } from "./support/browser.mjs";

const KEY = "the-operator-key-for-these-tests";
const FILLED_IN = ["id", "builtin", "owner", "fingerprint", "version", "base"];

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const field = (scope, label) => scope.getByLabel(label, { exact: true });
const section = (page, name) => page.getByRole("group", { name, exact: true });
const figures = (page) => page.getByRole("region", { name: "Preview" }).getByRole("definition");

async function unfold(page, name) {
  await section(page, name).locator("summary").press("Enter");
  return section(page, name);
}

async function noteOf(control) {
  const id = await control.getAttribute("aria-describedby");
  return control.page().locator(`[id="${id}"]`).textContent();
}

/** Waits until the preview's figures are those of the service's own run of that mode. */
async function untilPreviewOf(page, trainer, mode) {
  const { stats } = (await trainer.post("/v1/simulations", { mode, seconds: 30 }, { status: 200 }))
    .body;
  const expected = [stats.score, stats.targets].map((count) => count.toLocaleString("en"));
  await untilTexts(figures(page).filter({ hasNotText: /%|–/ }), expected);
}

/** The columns of the preview, in pixels, that have some pure red in them. */
function redColumns(page) {
  return page.locator("canvas").evaluate((canvas) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const columns = new Set();
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] > 200 && data[at + 1] < 60 && data[at + 2] < 60) columns.add((at / 4) % width);
    }
    return [...columns].sort((a, b) => a - b);
  });
}

viewerTest(
  "a copy of a built-in mode has a field for each rule, and keeps them all",
  async (viewer) => {
    const { page, visit, trainer } = viewer;
    const original = await read(trainer, "/v1/modes/charged_track_hard");
    const rules = Object.entries(original).filter(([name]) => !FILLED_IN.includes(name));
    await visit("/trainer/modes");
    await heading(page, "No modes are stored yet").waitFor();
    await page.getByRole("link", { name: "Start from Charged track, hard" }).click();
    await untilPreviewOf(page, trainer, original.name);
    assert.equal(
      await page.locator(".editor-field").count(),
      rules.flatMap(([, value]) => (typeof value === "object" ? Object.keys(value) : 1)).length,
    );

    await field(page, "Name").fill("copy");
    await field(page, "Name").press("Enter");
    await page.waitForURL("**/trainer/modes/copy");
    assert.equal((await read(trainer, "/v1/modes/copy")).fingerprint, original.fingerprint);
  },
);

viewerTest(
  "a guest edits, saves and deletes a mode",
  { key: KEY, viewport: PHONE },
  async (viewer) => {
    const { page, visit, trainer } = viewer;
    const title = "<b>Rim</b> & co";
    await visit("/trainer/modes/multi");
    await field(page, "Title").fill(title);
    await field(await unfold(page, "Area"), "Distribution").selectOption("edge_only");
    await field(await unfold(page, "Beat"), "Tempo").fill("60");
    const changes = { area: { distribution: "edge_only" }, beat: { tempo: 60 } };
    await untilPreviewOf(page, trainer, { base: "multi", ...changes });
    await field(await unfold(page, "Deactivation"), "Hide target").check();
    await assertFitsWidth(page);
    await button(page, "Save").click();
    await heading(page, title).waitFor();
    const stored = await read(trainer, "/v1/modes/my_multi");
    assert.ok(stored.owner && stored.deactivation.responses.includes("hide_target"));

    await field(page, "Seconds").first().fill("45");
    await page.getByText("Not saved", { exact: true }).waitFor();
    await page.reload();
    await page.getByRole("main").getByRole("link", { name: "Mode editor" }).click();
    await page.getByRole("listitem", { name: title }).getByRole("link", { name: "Edit" }).click();
    await button(page, "Save").click();
    await page.getByText("Saved", { exact: true }).waitFor();
    assert.equal((await read(trainer, "/v1/modes/my_multi")).seconds, 45);
    const play = page.getByRole("main").getByRole("link", { name: "Play", exact: true });
    assert.equal(await play.getAttribute("href"), "/trainer?mode=my_multi");

    await field(page, "Title").fill("Rim");
    await button(page, "Save and play").click();
    await page.getByRole("radio", { name: "Rim", checked: true }).waitFor({ state: "attached" });
    await page.goBack();

    await button(page, "Delete…").click();
    await button(page, "Delete the mode").click();
    await heading(page, "No modes are stored yet").waitFor();

    await trainer.post("/v1/modes", { name: "house", base: "grid" }, { status: 201 });
    await page.reload();
    await page.getByRole("link", { name: "Make a copy" }).click();
    assert.equal(await field(page, "Name").inputValue(), "my_house");
    assert.equal(await button(page, "Delete…").count(), 0);
  },
);

viewerTest("a refusal is shown at its field", async ({ page, visit, trainer, expectError }) => {
  expectError(/status of (404|409|422)/);
  await visit("/trainer/modes/multi");
  const spawning = await unfold(page, "Spawning");
  await field(spawning, "Selection").selectOption("bordering");
  const mode = { base: "multi", spawning: { selection: "bordering" } };
  const { detail } = (await trainer.post("/v1/simulations", { mode }, { status: 422 })).body;
  await page.getByRole("alert").getByText(detail).waitFor();
  assert.equal(await noteOf(field(spawning, "Selection")), detail);
  await spawning.locator("summary").click();
  await button(page, "Go to spawning selection").click();
  await field(spawning, "Selection").and(page.locator(":focus")).waitFor();

  await button(page, "Revert").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await field(page, "Name").fill("grid");
  await button(page, "Save").click();
  await field(page, "Name").and(page.locator(":focus[aria-invalid=true]")).waitFor();
  assert.match(await noteOf(field(page, "Name")), /built/);

  await visit("/trainer/modes/nothing");
  await heading(page, "There is no such mode").waitFor();
});

viewerTest("the preview draws a moving target, and waits under reduced motion", async (viewer) => {
  const { page, visit, trainer } = viewer;
  const colors = { start: "#ff0000", peak: "#ff0000", end: "#ff0000" };
  await trainer.post("/v1/modes", { name: "red", base: "track", colors }, { status: 201 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit("/trainer/modes/red");
  await field(page, "Time in the preview").fill("1.5");
  const before = await until("the target", async () => (await redColumns(page))[0]);
  await button(page, "Play the preview").click();
  await until("it to move", async () => Math.abs((await redColumns(page))[0] - before) > 10);

  await button(page, "Where targets fell").click();
  await page.getByRole("img", { name: "Where targets fell" }).waitFor();
  await page.getByText(/\d+ hit.* \d+ missed/).waitFor();
});
