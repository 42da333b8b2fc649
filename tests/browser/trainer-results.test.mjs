import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { read } from "../api/support/matches.mjs";
import { act, createSession, hitTargets, PATIENT, untilOver } from "../api/support/sessions.mjs";
import { assertFitsWidth, PHONE, until, untilTexts, viewerTest } from "./support/browser.mjs";

const KEY = "the-operator-key-for-these-tests";
const NAME = "<img src=x> Ada";

/** Its one target covers the middle of the wall, so a run needs no aim. */
const BARN = {
  ...PATIENT,
  name: "barn",
  title: "Barn door",
  seconds: 5,
  area: { width: 50, height: 50 },
  recent: { count: 0 },
  target: { lifespan: 0, radius: 400 },
};

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const field = (page, name) => page.getByRole("combobox", { name });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const table = (page, name) => page.getByRole("table", { name });
const readout = (page) => page.getByRole("figure").getByRole("status");
const scoreOf = ({ stats }) => stats.score.toLocaleString("en");

async function newGuest({ match, trainer }) {
  const { id, token } = (await match.post("/v1/players", {}, { status: 201 })).body;
  return Object.assign(trainer.as(token), { id, token });
}

function browseAs(page, { id, token }) {
  const stored = JSON.stringify({ version: 1, id, token });
  return page.addInitScript((text) => localStorage.setItem("fracas.player", text), stored);
}

/** A ranked run with one shot, which scores or goes wide. */
async function playBarn(client, name, { hit }) {
  const session = await createSession(client, { mode: "barn", name });
  // A sample in the session's first millisecond only sets the aim.
  await until("play to begin", async () => (await read(client, session.path)).time > 0);
  await act(client, session, "inputs", {
    seq: 1,
    samples: [{ yaw: hit ? 0 : 90, pitch: 0, shot: true }],
  });
  return untilOver(client, session);
}

viewerTest("a best is celebrated, charted and ranked", { key: KEY }, async (viewer) => {
  const { page, visit, trainer } = viewer;
  const [ada, bob] = [await newGuest(viewer), await newGuest(viewer)];
  await trainer.post("/v1/modes", BARN, { status: 201 });
  await Promise.all([playBarn(ada, NAME, { hit: false }), playBarn(bob, "Bob", { hit: false })]);
  const best = await playBarn(ada, NAME, { hit: true });
  await browseAs(page, ada);

  await visit(`/trainer/results/${best.id}`);
  await heading(page, "Barn door").waitFor();
  await page.getByText("Personal best").waitFor();
  await page.getByText(`${scoreOf(best)} above the best before it`).waitFor();
  await page.getByText("1 of 1 shot landed").waitFor();
  await readout(page)
    .getByText(`Score ${scoreOf(best)}`)
    .waitFor();
  await button(page, "Accuracy").click();
  await readout(page).getByText("Accuracy 100%").waitFor();
  await page.getByRole("slider").press("ArrowLeft");
  await readout(page).getByText("Accuracy 0%").waitFor();

  await link(page, "Rank #1").click();
  await untilTexts(table(page, "Barn door").getByRole("link"), [NAME, scoreOf(best), "Bob", "0"]);
  await field(page, "Mode").selectOption("grid_hard");
  await heading(page, "No scores yet").waitFor();
  await field(page, "Mode").selectOption("barn");
  await page.locator("tr[aria-current]").getByText("You").waitFor();

  await link(page, "Bob").click();
  await link(page, "#2 of 2").waitFor();
  await link(page, "Play Barn door").waitFor();
  await untilTexts(table(page, "History").getByRole("link"), ["Barn door"]);
  await page.getByText("Learnt from 1 run.").waitFor();
  assert.equal(await button(page, "Reset…").count(), 0);
  await untilTexts(page.getByRole("navigation", { name: "Pages" }).locator("[aria-current]"), [
    "Progress",
  ]);

  await visit(`/trainer/results/${best.id}`);
  await button(page, "Play again").click();
  await page.waitForURL("**/trainer/sessions/*");
  const again = await read(trainer, `/v1/sessions/${page.url().split("/").at(-1)}`);
  assert.deepEqual([again.state, again.trainee, again.board], ["paused", ada.id, best.board]);
});

viewerTest(
  "a result follows a live run, and says why it is unranked",
  { viewport: PHONE },
  async (viewer) => {
    const { page, visit, trainer, expectError } = viewer;
    const session = await createSession(trainer);
    await visit(`/trainer/results/${session.id}`);
    await heading(page, "This run is not over yet").waitFor();
    await hitTargets(trainer, session, 3);
    const { stats, unranked } = await act(trainer, session, "end");

    await page.getByText(unranked.detail).waitFor();
    const hits = stats.heat_map.hits.flat();
    await untilTexts(
      table(page, "Targets hit in each region").locator("small"),
      stats.heat_map.targets
        .flat()
        .map((count, region) => (count ? `${hits[region]}/${count}` : "")),
    );
    await heading(page, "No trend yet").waitFor();
    assert.equal(await page.getByText("Personal best").count(), 0);
    await assertFitsWidth(page);

    expectError(/status of 404/);
    await link(page, "All progress").click();
    await page.getByText("Learnt from 1 run").waitFor();
    await visit("/trainer/results/nothing");
    await heading(page, "There is no such run").waitFor();
    await visit("/trainer/progress?trainee=nobody");
    await heading(page, "There is no such trainee").waitFor();

    await visit("/trainer/high-scores?mode=nothing");
    await heading(page, "There is no such mode").waitFor();
    await visit("/trainer/high-scores?board=nothing");
    await heading(page, "There is no such board").waitFor();
    await visit("/trainer/high-scores?around=nobody");
    await heading(page, "That trainee has no score here").waitFor();
    await button(page, "Back to the top").click();
    await heading(page, "No scores yet").waitFor();
  },
);

viewerTest(
  "a guest pages, exports and resets their record",
  { key: KEY, viewport: PHONE },
  async (viewer) => {
    const { page, visit, trainer } = viewer;
    await visit("/trainer/progress");
    await heading(page, "You have not trained yet").waitFor();

    const ada = await newGuest(viewer);
    await trainer.post("/v1/modes", { ...PATIENT, name: "calm" }, { status: 201 });
    const session = await createSession(ada, { mode: "calm", name: NAME });
    await hitTargets(ada, session, 2);
    const oldest = await act(ada, session, "end");
    for (let count = 0; count < 10; count++) {
      await act(ada, await createSession(ada, { mode: "grid" }), "end");
    }
    await browseAs(page, ada);
    await page.reload();
    await heading(page, NAME).waitFor();
    await heading(page, "No bests yet").waitFor();
    await untilTexts(table(page, "History").getByRole("link"), Array(10).fill("Grid"));
    await button(page, "Next").click();
    await untilTexts(table(page, "History").locator("b"), ["Calm", scoreOf(oldest)]);
    await assertFitsWidth(page);

    await button(page, "Calm").click();
    const learning = `/v1/trainees/${ada.id}/learning/calm`;
    const { values } = await read(ada, learning);
    await page.getByRole("radio", { checked: true }).press("ArrowRight");
    const chosen = await page
      .getByRole("radio")
      .evaluateAll((all) => all.findIndex((one) => one.checked));
    await untilTexts(
      table(page, "Q-values").locator("b"),
      values[chosen].map((value) => value.toFixed(2)),
    );
    await assertFitsWidth(page);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      link(page, "Export CSV").click(),
    ]);
    const rows = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n");
    assert.deepEqual(
      rows.map((row) => row.includes(oldest.id)),
      [false, true],
    );

    await button(page, "Reset…").click();
    await button(page, "Forget it all").click();
    await heading(page, "Nothing learnt yet").waitFor();
    assert.equal((await read(ada, learning)).sessions, 0);
  },
);
