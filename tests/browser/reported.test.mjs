import assert from "node:assert/strict";
import { clock, END, kill, START, startReport } from "../api/support/reports.mjs";
import { guest } from "../api/support/seats.mjs";
import {
  assertFitsWidth,
  OUTAGE,
  PHONE,
  until,
  untilTexts,
  viewerTest,
} from "./support/browser.mjs";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const scores = (page) => region(page, "Score").locator("li strong");
const news = (page) => region(page, "Feed").getByRole("listitem");
const objective = (page) => page.getByRole("list", { name: "Objective" }).getByRole("listitem");
const record = (page, name) => region(page, "Players").getByRole("row", { name });

async function watch({ page, visit, match }, rounds, request) {
  const report = await startReport(match, rounds, request);
  await visit(`/matches/${report.id}`);
  await heading(page, "Waiting for the first round").waitFor();
  return report;
}

viewerTest("a reported match is followed from its lobby to its result", async (viewer) => {
  const { page } = viewer;
  const report = await watch(viewer, [{ type: "team_deathmatch", seconds: 100 }, "glitter_pig"]);
  await report.send(START, kill(4, "p1", "p2"), kill(10, "p1", "p4"));
  await untilTexts(scores(page), ["2", "0"]);
  await untilTexts(news(page), ["p1 took out p4", "p1 took out p2"]);
  await untilTexts(record(page, "p1").getByRole("cell"), ["2", "0", "0"]);
  assert.equal(await page.getByRole("timer").textContent(), "1:30");

  await report.send(END);
  await heading(page, "Red won the round").waitFor();
  await page.getByText("Up next: Glitter pig").waitFor();
  await report.send(START, { at: 3, type: "pickup", player: "p3" }, clock(10));
  await untilTexts(objective(page), ["The pigCarried by p3"]);
  await report.send(END);
  await heading(page, "Red wins the match").waitFor();
  await region(page, "Ratings").getByRole("link", { name: "p1" }).waitFor();

  await page.reload();
  await heading(page, "Red wins the match").waitFor();
  await untilTexts(scores(page), ["2", "0"]);
  assert.match(await region(page, "Rounds").textContent(), /RedKills 2\+1.*RedSeconds held 7\+1/);
  await record(page, "p3").getByRole("link").press("Enter");
  await heading(page, "p3").waitFor();
});

viewerTest(
  "players and rounds that are added later are named",
  { viewport: PHONE },
  async (viewer) => {
    const { page } = viewer;
    const name = `<img src=x>${"W".repeat(50)}`;
    const report = await watch(viewer, ["team_deathmatch"], { open_ended: true });
    await report.send(
      START,
      { type: "join", player: "a/b", name, team: "Blue" },
      kill(2, "a/b", "p1"),
      { type: "leave", player: "p3" },
    );
    await untilTexts(news(page).filter({ hasText: "took out" }), [`${name} took out p1`]);
    await record(page, "p3").getByText("Left").waitFor();
    await page.getByRole("table", { name: "Blue" }).getByRole("link", { name }).waitFor();

    const order = [{ key: "seconds", best: "low", start: 99 }, { key: "crates" }, { key: "3" }];
    await report.send(
      END,
      { type: "add_round", round: { type: "custom", label: "<b>Salvage</b>", order } },
      START,
      { type: "score", team: "Red", set: 31.257 },
      { type: "score", team: "Red", key: "3", add: 4 },
    );
    await region(page, "Score").getByText("Round 2 · <b>Salvage</b>").waitFor();
    await untilTexts(scores(page), ["31.257", "99"]);
    await region(page, "Score").getByText("Crates 0 · 3 4").waitFor();
    await assertFitsWidth(page);
    await page.getByRole("link", { name }).click();
    await page.getByRole("link", { name: "Red vs Blue" }).waitFor();
  },
);

viewerTest(
  "news keeps the names of its own round when one batch opens the next",
  async (viewer) => {
    const { page } = viewer;
    const report = await watch(viewer, ["domination", "free_for_all"]);
    await report.send(START, { at: 1, type: "enter", player: "p2", marker: 1 }, clock(2));
    await untilTexts(objective(page), [
      "Zone ANeutral",
      "Zone BBeing taken by Blue",
      "Zone CNeutral",
    ]);
    await report.send({ ...END, at: 30 }, START);
    await untilTexts(scores(page), ["0", "0", "0", "0"]);
    await untilTexts(news(page).filter({ hasText: "captured" }), ["Blue captured B"]);
  },
);

viewerTest("a player who is reported by id is shown by name", async (viewer) => {
  const { page, match } = viewer;
  const [ada, bob] = [await guest(match, "Ada"), await guest(match, "Bob")];
  const teams = [{ players: [ada.id] }, { players: [{ id: bob.id, name: "Rex" }] }];
  const report = await watch(viewer, ["free_for_all"], { teams });
  await report.send(START, kill(1, ada.id, bob.id));
  await untilTexts(news(page), ["Ada took out Rex"]);
  await report.send(END);
  await region(page, "Ratings").getByRole("link", { name: "Ada" }).waitFor();
  await region(page, "Rounds").getByText("Ada").waitFor();
  assert.ok(!(await page.getByRole("main").textContent()).includes(ada.id));
});

viewerTest("the light and the giant are shown", async (viewer) => {
  const { page } = viewer;
  const report = await watch(viewer, ["red_light_green_light", "boss_fight"]);
  const { next_directive_at: redAt } = await report.send(START);
  await untilTexts(objective(page), ["Green light Free to move"]);
  await report.send(clock(redAt));
  await untilTexts(objective(page), ["Red light Nobody may move"]);
  const { directives } = await report.send(END, START);
  const giant = directives.find(({ action }) => action === "empower").player;
  await untilTexts(objective(page), [`The giant${giant}`]);
});

viewerTest("the page outlasts a restart, and the operator aborts the match", async (viewer) => {
  const { page, match, expectError } = viewer;
  const report = await watch(viewer, ["team_deathmatch"]);
  await report.send(START, kill(1, "p2", "p1"));
  await untilTexts(scores(page), ["0", "1"]);

  expectError(OUTAGE);
  await match.stop();
  await page.getByText("Reconnecting", { exact: true }).waitFor();
  await match.start();
  await report.send(kill(2, "p2", "p1"));
  await untilTexts(scores(page), ["0", "2"]);

  await page.getByRole("button", { name: "Abort…" }).click();
  await page.getByRole("button", { name: "Abort the match" }).click();
  await page.getByText("The operator aborted it.").waitFor();
  await page.getByText("This match changed no rating.").waitFor();
});

viewerTest("the home page marks and filters reported matches", async ({ page, visit, match }) => {
  await match.post(
    "/v1/matches",
    { name: "Ours", pace: "instant", rounds: [{ type: "race", seconds: 1 }] },
    { status: 201 },
  );
  const round = { type: "custom", label: "Heist", order: [{ key: "loot" }] };
  const report = await startReport(match, [round], { name: "Theirs" });
  await visit("/?panel=new");
  await region(page, "Live matches").getByText("Reported").waitFor();
  await region(page, "Live matches").getByText("Round 1 of 1 · Heist").waitFor();
  const types = page.getByLabel("Type", { exact: true }).first().getByRole("option");
  await until("the round types", () => types.count());
  assert.ok(!(await types.allTextContents()).includes("Custom"));

  await report.send(START, END);
  const past = region(page, "Past matches").getByRole("link");
  await untilTexts(past, ["Theirs", "Ours"]);
  await page.getByLabel("Filter by source").selectOption("Reported");
  await untilTexts(past, ["Theirs"]);
});
