import assert from "node:assert/strict";
import { assertFitsWidth, PHONE, until, untilTexts, viewerTest } from "./support/browser.mjs";
import { duel, RING } from "./support/duel.mjs";

const OPTIONS = { viewport: PHONE, key: "a key for the operator" };
const NAME = "<b>Zoë</b> 🎯";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const region = (page, name) => page.getByRole("region", { name, exact: true });
const invitationOn = (page) =>
  page.getByRole("figure", { name: "Invitation link" }).locator("code").textContent();
const inPlay = (page) => page.locator(".play-arena[data-place]").waitFor();

async function matchOn(page, match) {
  const path = new URL(page.url()).pathname.replace(/\/play$/, "");
  return (await match.get(`/v1${path}`, { status: 200 })).body;
}

viewerTest("one press on the home page leads to a match with bots", OPTIONS, async (viewer) => {
  const { page, visit, match, anotherPage } = viewer;
  await match.post("/v1/levels", RING, { status: 201 });
  await match.put("/v1/queues/default", { team_size: 1, fill_seconds: 0.2, match: duel(0) });
  await visit("/");
  await button(page, "Play").click();
  await inPlay(page);
  await assertFitsWidth(page);
  const { id, players } = await matchOn(page, match);
  assert.deepEqual(players.map(({ bot }) => bot).sort(), [false, true]);
  const abilities = region(page, "Abilities").getByRole("button");
  await untilTexts(abilities.locator(".truncate"), [
    ...["Blaster", "Lunge", "Dash", "Shield", "Grenade"],
    "Lock",
  ]);
  await region(page, "Objective").getByText("Team deathmatch").waitFor();

  // The page reads this gamepad as it would a real one, whose left stick is pushed down.
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ axes: [0, 1, 0, 0], buttons: [], timestamp: 1 }];
  });
  await page.locator('.play-bar[data-device="gamepad"]').waitFor();
  await page.locator('.play-arena[data-place$=" 4.50"]').waitFor();

  const stranger = await anotherPage();
  await stranger.goto(`${match.url}/matches/${id}/play`);
  await heading(stranger, "This match is full").waitFor();
  await stranger.close();

  const twin = await page.context().newPage();
  await twin.goto(page.url());
  await heading(page, "You are playing somewhere else").waitFor();
  await twin.close();
  await button(page, "Play here").click();
  await inPlay(page);

  await visit("/play");
  await page.getByRole("link", { name: "Return to it" }).click();
  await inPlay(page);
  await page.keyboard.press("Escape");
  await button(page, "Leave the match…").click();
  await button(page, "Leave, and come last").click();
  await button(page, "Play").waitFor();
});

viewerTest("a party's link puts friends on one team", OPTIONS, async (viewer) => {
  const { page, visit, match, anotherPage, expectError } = viewer;
  await match.post("/v1/levels", RING, { status: 201 });
  await match.put("/v1/queues/default", { team_size: 2, bots: false, match: duel(0) });
  await visit("/play");
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Invite friends").click();

  const friend = await anotherPage();
  expectError(/status of 404/);
  await friend.goto(`${match.url}/play?party=nosuchone`);
  await button(friend, "Join the party").click();
  await heading(friend, "That party is over").waitFor();
  await friend.goto(await invitationOn(page));
  await friend.getByLabel("Your name").fill(NAME);
  await button(friend, "Join the party").click();
  await friend.getByText("Waiting for Ada to press Play").waitFor();
  await untilTexts(region(page, "Party").locator("li bdi"), ["Ada", NAME]);
  await assertFitsWidth(page);

  await button(page, "Play").click();
  await heading(friend, "Finding a match").waitFor();
  await button(friend, "Cancel").click();
  await button(page, "Play").waitFor();
  await match.put("/v1/queues/default", { team_size: 2, fill_seconds: 0.2, match: duel(0) });
  await button(page, "Play").click();
  await Promise.all([page, friend].map(inPlay));
  const people = (await matchOn(friend, match)).players.filter(({ bot }) => !bot);
  assert.deepEqual(people.map(({ name }) => name).sort(), [NAME, "Ada"]);
  assert.equal(people[0].team, people[1].team);
});

viewerTest("a private lobby takes its link, and starts for its host", OPTIONS, async (viewer) => {
  const { page, visit, match, anotherPage, expectError } = viewer;
  await visit("/play");
  await button(page, "Open a lobby").click();
  const link = await invitationOn(page);

  const friend = await anotherPage();
  expectError(/status of 40[134]/);
  await friend.goto(link.split("?")[0]);
  await heading(friend, "There is no such match").waitFor();
  await friend.goto(link);
  await friend.getByLabel("Your name").fill(NAME);
  await button(friend, "Take a seat").click();
  await region(page, "Blue").getByText(NAME).waitFor();
  await button(friend, "Join Red").click();
  await region(friend, "Red").getByText(NAME).waitFor();
  await button(friend, "I am ready").click();
  const line = region(page, "Red").getByRole("listitem").filter({ hasText: NAME });
  await line.getByText("Ready", { exact: true }).waitFor();
  await assertFitsWidth(friend);
  assert.equal(await button(friend, "Start now").count(), 0);

  await button(page, "Start now").click();
  await Promise.all([page, friend].map(inPlay));
  await page.close();

  const { id } = await matchOn(friend, match);
  await friend.goto(`${match.url}/matches/${id}`);
  await region(friend, "Scoreboard").getByText(NAME).waitFor();
  await match.delete(`/v1/matches/${id}`);
  await friend.goto(link);
  await heading(friend, "The match was aborted").waitFor();
});

viewerTest("the form's open seats make a lobby, which a ready check starts", async (viewer) => {
  const { page, visit, match } = viewer;
  await visit("/?panel=new");
  const team = page.getByRole("group", { name: "Team 1" });
  await team.getByLabel("Bots").fill("3");
  await team.getByLabel("Open seats").fill("1");
  await button(page, "Start the match").click();
  await button(page, "Take a seat").click();
  await button(page, "I am ready").click();
  await until("the start", async () => (await matchOn(page, match)).state === "running");
  await inPlay(page);
});
