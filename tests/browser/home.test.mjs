import assert from "node:assert/strict";
import { floor } from "../api/support/levels.mjs";
import { assertFitsWidth, OUTAGE, PHONE, until, viewerTest } from "./support/browser.mjs";

const SHORT = { pace: "instant", rounds: [{ type: "team_deathmatch", seconds: 1 }] };
const LONG = { rounds: [{ type: "team_deathmatch", seconds: 3600 }] };

const liveList = (page) => page.getByRole("region", { name: "Live matches" });
const pastList = (page) => page.getByRole("region", { name: "Past matches" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, group, label) =>
  page.getByRole("group", { name: group, exact: true }).getByLabel(label, { exact: true });

async function create(match, request) {
  return (await match.post("/v1/matches", request, { status: 201 })).body;
}

/** The match whose page the viewer goes to. */
async function openedMatch(page, match) {
  await page.waitForURL(/\/matches\//);
  return (await match.get(`/v1${new URL(page.url()).pathname}`, { status: 200 })).body;
}

function waitForPast(page, titles) {
  return until(`the past matches ${titles}`, async () => {
    return String(await pastList(page).getByRole("link").allTextContents()) === String(titles);
  });
}

viewerTest("a match appears, pauses and moves to the past by itself", async (viewer) => {
  const { page, visit, match } = viewer;
  await visit("/");
  await liveList(page).getByText("Nothing is being played.").waitFor();
  await pastList(page).getByText("No results yet").waitFor();
  assert.equal(await page.title(), "Matches · Fracas");

  const { id } = await create(match, LONG);
  const card = liveList(page).getByRole("listitem").filter({ hasText: "Red vs Blue" });
  await card.getByText("Live", { exact: true }).waitFor();
  assert.match(await card.textContent(), /Round 1 of 1 · Team deathmatch/);
  await match.post(`/v1/matches/${id}/pause`, {}, { status: 200 });
  await card.getByText("Paused").waitFor();

  await match.delete(`/v1/matches/${id}`, { status: 200 });
  await card.waitFor({ state: "detached" });
  await pastList(page).getByRole("cell", { name: "Aborted" }).waitFor();
  await pastList(page).getByRole("link").click();
  assert.equal((await openedMatch(page, match)).id, id);
});

viewerTest("a past match shows its winner, or a draw", async ({ page, visit, match }) => {
  const { standings } = await create(match, {
    name: "Rout",
    seed: 1,
    pace: "instant",
    teams: [
      { name: "Few", bots: 2, skill: 1 },
      { name: "Many", bots: 6, skill: 10 },
    ],
    rounds: ["domination"],
  });
  assert.deepEqual([standings[0].name, standings[1].rank], ["Many", 2]);
  await create(match, { ...SHORT, name: "Stalemate", seed: 1 });

  await visit("/");
  const cell = (name, column) => page.getByRole("row", { name }).getByRole("cell").nth(column);
  assert.equal(await cell("Rout", 1).textContent(), "Many");
  assert.equal(await cell("Rout", 2).textContent(), "Many 1Few 0");
  assert.equal(await cell("Stalemate", 1).textContent(), "Draw");
});

viewerTest("filters and pages live in the address", async ({ page, visit, match }) => {
  const pig = { type: "glitter_pig", level: "glacier", seconds: 1 };
  await create(match, { ...SHORT, name: "Pig", rounds: [pig] });
  const newestFirst = [];
  for (let number = 1; number <= 21; number++) {
    newestFirst.unshift((await create(match, { ...SHORT, name: `No. ${number}` })).name);
  }

  await visit("/");
  await waitForPast(page, newestFirst.slice(0, 10));
  await button(page, "Next").click();
  await waitForPast(page, newestFirst.slice(10, 20));
  await button(page, "Next").click();
  await waitForPast(page, ["No. 1", "Pig"]);
  assert.ok(await button(page, "Next").isDisabled());
  await button(page, "Previous").click();
  await waitForPast(page, newestFirst.slice(10, 20));

  await page.getByLabel("Filter by round type").selectOption("glitter_pig");
  await page.reload();
  await waitForPast(page, ["Pig"]);
  await page.getByLabel("Filter by level").selectOption("garden");
  await button(page, "Clear the filters").click();
  await waitForPast(page, newestFirst.slice(0, 10));
});

viewerTest("a quick match starts once, on a double click too", async ({ page, visit, match }) => {
  await visit("/");
  await button(page, "Quick match").dblclick();
  assert.equal((await openedMatch(page, match)).state, "running");
  assert.equal((await match.get("/v1/matches")).body.items.length, 1);
  await page.goBack();
  await liveList(page).getByRole("link", { name: "Red vs Blue" }).waitFor();
});

viewerTest("the form starts the match that it shows", async ({ page, visit, match }) => {
  await visit("/");
  await button(page, "Custom match").click();
  await button(page, "Add a team").click();
  await field(page, "Team 3", "Name").fill("Owls");
  await field(page, "Team 3", "Bots").fill("2");
  await field(page, "Team 3", "Skill").selectOption("9");
  await field(page, "Team 3", "Kit").selectOption("brawler");
  await button(page, "Remove team 1").click();
  await button(page, "Remove round 3").click();
  await button(page, "Remove round 1").click();

  const { items } = (await match.get("/v1/round-types")).body;
  const [setting] = items.find((type) => type.name === "domination").settings;
  await field(page, "Round 1", "Type").selectOption("domination");
  await field(page, "Round 1", "Level").selectOption("glacier");
  await field(page, "Round 1", "Seconds").fill("2.5");
  await page.getByText("Rules and settings").click();
  await page.getByLabel(setting.name.replaceAll("_", " ")).fill(String(setting.max));
  await page.getByLabel("Title").fill("The final");
  await page.getByLabel("Pace", { exact: true }).selectOption("instant");
  await page.getByLabel("Seed").fill("0");
  await page.keyboard.press("Enter");

  const { name, seed, state, teams, rounds } = await openedMatch(page, match);
  assert.deepEqual([name, seed, state], ["The final", 0, "finished"]);
  assert.deepEqual(teams, [
    { name: "Blue", bots: 4, open_seats: 0, skill: 6, kit: "default", brain: "arena" },
    { name: "Owls", bots: 2, open_seats: 0, skill: 9, kit: "brawler", brain: "arena" },
  ]);
  assert.deepEqual(
    rounds.map((round) => [round.type, round.level, round.seconds, round.settings[setting.name]]),
    [["domination", "glacier", 2.5, setting.max]],
  );
});

viewerTest(
  "the form offers stored levels and playlists, and says what does not fit",
  async (viewer) => {
    const { page, visit, match, expectError } = viewer;
    await match.put("/v1/levels/yard", floor([24, 16]), { status: 201 });
    const rounds = ["boss_fight", "push"].map((type) => ({ type, seconds: 1 }));
    const custom = { type: "custom", order: [{ key: "goals" }] };
    await match.put("/v1/playlists/studio", { rounds: [custom] }, { status: 201 });
    await match.put("/v1/playlists/pair", { rounds }, { status: 201 });
    expectError(/status of 422/);
    await visit("/?panel=new");
    await field(page, "Round 2", "Level").selectOption("yard");
    assert.equal(await page.locator("form option:is([value=custom], [value=studio])").count(), 0);
    await page.getByText("It lacks the sites for: Glitter pig").waitFor();

    await page.getByLabel("Playlist").selectOption("pair");
    await page.getByText("These, in order: Boss fight · Push").waitFor();
    const level = page.getByLabel("Level", { exact: true });
    await level.selectOption("yard");
    await page.getByText("It lacks the sites for: Push").waitFor();
    await button(page, "Start the match").click();
    await page.getByText(/In the playlist "pair".*A push round needs/).waitFor();

    await level.selectOption("garden");
    await button(page, "Start the match").click();
    const opened = await openedMatch(page, match);
    assert.equal(opened.playlist, "pair");
    assert.deepEqual(
      opened.rounds.map(({ level }) => level),
      ["garden", "garden"],
    );
  },
);

viewerTest("the service's complaint shows at its field", async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  expectError(/status of 422/);
  await visit("/?panel=new");

  async function assertComplaintAt(input, request) {
    const { detail } = (await match.post("/v1/matches", request, { status: 422 })).body;
    await button(page, "Start the match").click();
    await input.and(page.locator("[aria-invalid=true]:focus")).waitFor();
    const note = page.locator(`#${await input.getAttribute("aria-describedby")}`);
    assert.equal(await note.innerText(), detail);
    await input.fill("");
    assert.equal(await page.locator("[aria-invalid=true]").count(), 0);
  }

  await field(page, "Team 2", "Bots").fill("many");
  await assertComplaintAt(field(page, "Team 2", "Bots"), { teams: [{}, { bots: "many" }] });

  const rules = page.getByText("Rules and settings").first();
  await rules.click();
  await field(page, "Round 1", "Respawn seconds").fill("-1");
  await rules.click();
  await assertComplaintAt(field(page, "Round 1", "Respawn seconds"), {
    rounds: [{ type: "domination", respawn_seconds: -1 }],
  });

  await field(page, "Team 1", "Bots").fill("64");
  await button(page, "Start the match").click();
  await page.getByRole("region", { name: "Teams" }).getByText(/64/).waitFor();
});

viewerTest("a replay is verified, and a damaged one is not", async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  const { id, hash } = await create(match, SHORT);
  const { bytes } = await match.get(`/v1/matches/${id}/replay`, { status: 200 });
  const choose = (name, buffer) =>
    page.getByLabel("Choose a replay").setInputFiles({ name, buffer, mimeType: "text/plain" });

  await visit("/");
  await button(page, "Verify a replay").click();
  await choose("whole.replay", bytes);
  await page.getByRole("status").filter({ hasText: "is genuine" }).getByText(hash).waitFor();

  expectError(/status of 422/);
  await choose("half.replay", bytes.subarray(0, bytes.length >> 1));
  await page.getByRole("alert").getByText("half.replay could not be checked.").waitFor();
  assert.equal(await page.getByText("is genuine").count(), 0);
});

viewerTest("markup in names stays text, and fits a phone", { viewport: PHONE }, async (viewer) => {
  const { page, visit, match } = viewer;
  const markup = '<img src=x onerror="alert(1)"><b>Zoë 🐷</b>';
  const teams = [{ name: markup }, { name: "W".repeat(64) }];
  await create(match, { ...SHORT, teams });
  await create(match, { ...LONG, teams });

  await visit("/?panel=new");
  await liveList(page).getByText(markup, { exact: true }).waitFor();
  await pastList(page).getByRole("link", { name: markup }).waitFor();
  await page.getByText("Rules and settings").first().click();
  assert.equal(await page.locator("main img").count(), 0);
  await assertFitsWidth(page);
});

viewerTest("an outage is announced, and the page recovers from it", async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  await create(match, { ...SHORT, name: "Before" });
  await visit("/?panel=new");
  await page.getByLabel("Title").fill("Half typed");
  await waitForPast(page, ["Before"]);

  expectError(OUTAGE);
  await match.kill();
  const banner = page.getByRole("alert").getByText("Match service is down.");
  await banner.waitFor();
  await button(page, "Start the match").click();
  await page.getByText("The service did not answer.").waitFor();

  await match.start();
  await create(match, { ...SHORT, name: "After" });
  await banner.waitFor({ state: "detached" });
  await waitForPast(page, ["After", "Before"]);
  assert.equal(await page.getByLabel("Title").inputValue(), "Half typed");
});

viewerTest("a sibling's viewer waits for the match service", async (viewer) => {
  const { page, visit, match, trainer, expectError } = viewer;
  await create(match, { ...SHORT, name: "Kept" });
  expectError(OUTAGE);
  await match.stop();
  await visit("/?panel=new", trainer);
  await pastList(page).getByText("Waiting for the service").waitFor();

  await match.start();
  await waitForPast(page, ["Kept"]);
  await button(page, "Start the match").click();
  assert.equal((await openedMatch(page, match)).state, "running");
});
