import assert from "node:assert/strict";
import { createBoard } from "../api/support/boards.mjs";
import { read } from "../api/support/matches.mjs";
import { END, kill, START, startReport } from "../api/support/reports.mjs";
import { assertFitsWidth, PHONE, until, untilTexts, viewerTest } from "./support/browser.mjs";

const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const readout = (page) => page.getByRole("figure").getByRole("status");
const changes = (page) => page.getByRole("table", { name: "Matches" }).locator("td:last-child");

async function play(match, winner, loser, request) {
  const report = await startReport(match, ["team_deathmatch"], request);
  await report.send(START, kill(1, winner, loser), END);
}

/** The height of the rating's line at each end of the chart, in pixels from the top. */
function lineEnds(page) {
  return page.locator("figure canvas").evaluate((canvas) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const points = [];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] > 200 && data[at + 1] > 230 && data[at + 2] < 110) {
        points.push({ x: (at / 4) % width, y: Math.floor(at / 4 / width) });
      }
    }
    points.sort((a, b) => a.x - b.x);
    return points.length > 0 && [points[0].y, points.at(-1).y];
  });
}

viewerTest("a player's ratings are charted by pool", { viewport: PHONE }, async (viewer) => {
  const { page, visit, match } = viewer;
  await play(match, "p2", "p1", { rating_pool: "duel" });
  await play(match, "p1", "p2");
  await play(match, "p1", "p2");
  const [second, first] = (await read(match, "/v1/players/p1/rating-history")).items.map(
    (change) => change.estimate,
  );
  await visit("/players/p1");
  await untilTexts(page.getByRole("definition"), [second.toFixed(2), "#1", "2"]);
  await untilTexts(changes(page), [`+${(second - first).toFixed(2)}`, `+${first.toFixed(2)}`, "·"]);
  const [start, end] = await until("the chart", () => lineEnds(page));
  assert.ok(end < start, "The line rises.");
  await assertFitsWidth(page);

  await page.getByRole("slider").press("ArrowLeft");
  await readout(page)
    .getByText(`Rating ${first.toFixed(2)}`)
    .waitFor();
  await page.getByRole("button", { name: "duel" }).click();
  await readout(page).getByText("Rating −").waitFor();
  await page.getByRole("link", { name: "#3" }).click();
  await untilTexts(page.locator("tr[aria-current] a"), ["p1"]);
  assert.equal(await page.getByLabel("Pool").inputValue(), "duel");
});

viewerTest("a player with only a score has a page, and a stranger has none", async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  const id = "<i>a/b?c#d%é";
  await (await createBoard(match, "waves")).post(id, 3);
  await visit("/leaderboards/waves");
  await page.getByRole("link", { name: id }).click();
  await heading(page, "Not rated yet").waitFor();
  await page.reload();
  await heading(page, "No matches yet").waitFor();
  assert.equal(await page.title(), `${id} · Fracas`);

  expectError(/status of 404/);
  await visit("/players/stranger");
  await heading(page, "There is no such player").waitFor();
});

viewerTest("a match from the form is rated in its pool, and can be voided", async (viewer) => {
  const { page, visit } = viewer;
  await visit("/?panel=new");
  await page.getByLabel("Skill").first().selectOption("10");
  await page.getByLabel("Pace", { exact: true }).selectOption("instant");
  await page.getByLabel("Rating pool").fill("scrims");
  await button(page, "Start the match").click();
  await button(page, "Ratings").click();
  const ratings = page.getByRole("region", { name: "Ratings" });
  await ratings.getByRole("link", { name: "Pool: scrims" }).waitFor();

  await button(page, "Void the match…").click();
  await button(page, "Undo its ratings").click();
  await ratings.getByText("The operator voided this match").waitFor();
  await ratings.getByRole("link", { name: ":10" }).click();
  await untilTexts(changes(page), ["Voided"]);
  await readout(page).getByText("Match voided").waitFor();
});
