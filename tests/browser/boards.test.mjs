import assert from "node:assert/strict";
import { createBoard } from "../api/support/boards.mjs";
import { assertFitsWidth, OUTAGE, PHONE, untilTexts, viewerTest } from "./support/browser.mjs";

const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const entries = (page) => page.getByRole("table", { name: "Entries" });
const players = (page) => entries(page).getByRole("link");
const ranks = (page) => entries(page).locator("td:first-child");
const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => `p${first + index}`);

async function find(page, player) {
  await page.getByLabel("Find a player").fill(player);
  await page.keyboard.press("Enter");
}

viewerTest("a board is paged, and shows the window around a player", async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  const board = await createBoard(match, "laps.v2", { best: "low" });
  for (let place = 1; place <= 30; place++) {
    await board.post(`p${place}`, place === 3 ? 2.5 : place + 0.5);
  }
  await visit("/leaderboards");
  const card = page.getByRole("listitem").filter({ hasText: "laps.v2" });
  await untilTexts(card.getByRole("listitem"), ["1p11.5", "=2p22.5", "=2p32.5"]);
  await card.getByRole("link").press("Enter");
  await untilTexts(players(page), range(1, 25));
  assert.deepEqual((await ranks(page).allTextContents()).slice(0, 4), ["1", "=2", "=2", "4"]);
  assert.equal(await page.title(), "laps.v2 · Fracas");
  await button(page, "Next").click();
  await untilTexts(players(page), range(26, 30));

  await find(page, "p12");
  await untilTexts(players(page), range(7, 17));
  await page.reload();
  await untilTexts(entries(page).locator("[aria-current] a"), ["p12"]);

  expectError(/status of 404/);
  await find(page, "nobody");
  await heading(page, "That player is not ranked here").waitFor();
  await button(page, "Back to the top").click();
  await untilTexts(players(page), range(1, 25));
  await visit("/leaderboards/none");
  await heading(page, "There is no such board").waitFor();
});

viewerTest("the finder keeps what is typed as it appears", async ({ page, visit, match }) => {
  await createBoard(match, "laps");
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      const input = document.querySelector(".board-finder input");
      if (input) {
        observer.disconnect();
        input.value = "p1";
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }).observe(document, { childList: true, subtree: true });
  });
  await visit("/leaderboards/laps");
  await heading(page, "No scores here").waitFor();
  assert.equal(await page.getByLabel("Find a player").inputValue(), "p1");
});

viewerTest("a board shows its next reset and its past seasons", async ({ page, visit, match }) => {
  const board = await createBoard(match, "monthly", { reset: "monthly" });
  await board.post("veteran", 7, { season: "2020-03-15" }, { status: 201 });
  const { next_reset_at: reset } = (await match.get(board.path, { status: 200 })).body;
  await visit("/leaderboards/monthly");
  await heading(page, "No scores here").waitFor();
  assert.equal(await page.locator("dd time").getAttribute("datetime"), reset);
  await page.getByLabel("Season").selectOption("March 2020");
  await untilTexts(players(page), ["veteran"]);
  assert.equal(new URL(page.url()).search, "?season=2020-03-01");
});

viewerTest(
  "the operator creates a board, posts a score and removes it",
  { viewport: PHONE },
  async (viewer) => {
    const { page, visit, match, expectError } = viewer;
    const taken = await createBoard(match, "taken", { best: "low" });
    await visit("/leaderboards");
    await button(page, "New board").click();
    expectError(/status of 4(04|22)/);
    for (const [name, complaint] of [
      ["no spaces", "A name has 1 to 64"],
      ["taken", "A board of this name exists."],
    ]) {
      await page.getByLabel("Name").fill(name);
      await page.keyboard.press("Enter");
      await page.getByText(complaint).waitFor();
    }
    assert.equal((await match.get(taken.path)).body.best, "low");
    await assertFitsWidth(page);
    await page.getByLabel("Name").fill("coins");
    await page.getByLabel("keep").selectOption("sum");
    await button(page, "Create the board").click();
    await heading(page, "No scores here").waitFor();

    const player = `<img src=x>/?#${"W".repeat(80)}`;
    const post = async (score) => {
      await page.getByLabel("Score", { exact: true }).fill(score);
      await page.keyboard.press("Enter");
    };
    await page.getByLabel("Player", { exact: true }).fill(player);
    await post("many");
    await page.locator("[aria-invalid=true]").waitFor();
    await post("0.1");
    await page.getByText("now has 0.1, at rank 1.").waitFor();
    await post("0.2");
    await entries(page).getByRole("cell", { name: "0.3", exact: true }).waitFor();
    await untilTexts(players(page), [player]);
    await assertFitsWidth(page);

    await button(page, `Remove the score of ${player}`).click();
    await button(page, "Remove").click();
    await heading(page, "No scores here").waitFor();
    assert.deepEqual((await match.get("/v1/leaderboards/coins/entries")).body.items, []);
  },
);

viewerTest("ratings are shown by pool and season, with bots on request", async (viewer) => {
  const { page, visit, match } = viewer;
  const rate = (id, mu) =>
    match.put(`/v1/players/${id}/ratings/duel`, { mu, sigma: 2 }, { status: 200 });
  await rate("veteran", 20);
  await match.post("/v1/leaderboards/ratings/pools/duel/reset", {}, { status: 200 });
  await rate("ada", 30);
  await rate("bot:ours:1", 40);
  await visit("/leaderboards/ratings");
  await heading(page, "Nobody is ranked here").waitFor();
  await page.getByLabel("Pool").selectOption("duel");
  await untilTexts(players(page), ["ada"]);
  assert.match(await entries(page).textContent(), /30\.00 ± 6\.00.*24\.00/);
  await page.getByLabel("Show bots").check();
  await untilTexts(ranks(page), ["1", "2"]);
  await untilTexts(page.getByRole("definition"), ["2"]);
  await page.getByLabel("Season").selectOption("Season 1");
  await untilTexts(players(page), ["veteran"]);
  await players(page).click();
  await page.getByText("Unranked").waitFor();
});

viewerTest(
  "the public reads a board, also after an outage",
  { key: "the-operator-key-for-these-tests" },
  async (viewer) => {
    const { page, visit, match, expectError } = viewer;
    const board = await createBoard(match, "waves");
    await board.post("ada", 3);
    await visit("/leaderboards/waves");
    await untilTexts(players(page), ["ada"]);
    assert.equal(await page.getByRole("button", { name: /Post|Remove/ }).count(), 0);

    expectError(OUTAGE);
    await match.stop();
    await find(page, "ada");
    await heading(page, "Waiting for the service").waitFor();
    await match.start();
    await board.post("bo", 4);
    await untilTexts(players(page), ["bo", "ada"]);
  },
);
