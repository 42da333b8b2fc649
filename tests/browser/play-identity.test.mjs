import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { assertFitsWidth, PHONE, until, viewerTest } from "./support/browser.mjs";
import { duel, RING } from "./support/duel.mjs";

const key = "a key for the operator";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const storedOn = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("fracas.player")));

async function becomeGuest({ page, visit }, name) {
  await visit("/play");
  await page.getByLabel("Your name").fill(name);
  await button(page, "Save").click();
  await page.getByRole("link", { name: "your record" }).waitFor();
  return storedOn(page);
}

viewerTest("a guest outlives their token, in the trainer too", { key }, async (viewer) => {
  const { page, visit, match, trainer, expectError } = viewer;
  const guest = await becomeGuest(viewer, "Ada");
  expectError(/status of 40[14]/);
  for (const path of ["/trainer/progress", "/play"]) {
    await visit("/reference");
    const spoiled = JSON.stringify({ ...guest, token: "expired" });
    await page.evaluate((text) => localStorage.setItem("fracas.player", text), spoiled);
    await visit(path);
    await until("a new token", async () => (await storedOn(page)).token !== "expired");
    const { token } = await storedOn(page);
    assert.equal((await trainer.as(token).get("/service")).body.subject, guest.id);
  }

  await page.getByLabel("Your name").fill("x".repeat(200));
  expectError(/status of 4(00|22)/);
  await button(page, "Save").click();
  await page.locator(".play-name .field-error").waitFor();
  await page.getByLabel("Your name").fill("Ada L");
  await page.keyboard.press("Enter");
  const nameOnService = async () => (await match.get(`/v1/players/${guest.id}`)).body.name;
  await until("the new name", async () => (await nameOnService()) === "Ada L");
});

const MODERATED = { key, viewport: PHONE };

viewerTest("the operator renames, bans, exports and erases a player", MODERATED, async (viewer) => {
  const { page, visit, match, anotherPage, expectError } = viewer;
  await match.post("/v1/levels", RING, { status: 201 });
  await match.put("/v1/queues/default", { team_size: 1, fill_seconds: 0.2, match: duel(0) });
  const { id } = await becomeGuest(viewer, "Rude");
  await visit(`/players/${id}`);
  await heading(page, "Rude").waitFor();
  assert.equal(await heading(page, "Moderation").count(), 0);

  const operator = await anotherPage();
  await operator.addInitScript((text) => sessionStorage.setItem("fracas.operator-key", text), key);
  await operator.goto(page.url());
  await operator.getByLabel("Name").fill("Polite");
  await button(operator, "Rename").click();
  await heading(operator, "Polite").waitFor();
  await assertFitsWidth(operator);

  await visit("/play");
  await button(page, "Play").click();
  await page.locator(".play-arena[data-place]").waitFor();
  const matchPath = `/v1${new URL(page.url()).pathname.replace(/\/play$/, "")}`;
  expectError(/status of 40[134]/);
  await operator.getByLabel("Reason for a ban").fill("Spoils matches");
  await button(operator, "Ban").click();
  await heading(page, "You cannot play just now").waitFor();
  await page.getByText("Spoils matches").waitFor();
  await visit(`/players/${id}`);
  await heading(page, "Polite").waitFor();

  await button(operator, "Lift the ban").click();
  await button(operator, "Ban").waitFor();
  await visit("/play");
  await button(page, "Play").waitFor();
  assert.equal((await storedOn(page)).id, id);

  const downloading = operator.waitForEvent("download");
  await button(operator, "Export their data").click();
  const exported = JSON.parse(await readFile(await (await downloading).path(), "utf8"));
  assert.deepEqual(Object.keys(exported), ["version", "match", "trainer", "ai"]);
  assert.match(JSON.stringify(exported.match), /Polite/);

  await match.delete(matchPath);
  await button(operator, "Erase the player…").click();
  await button(operator, "Erase them for good").click();
  await operator.waitForURL("**/leaderboards");
  await match.get(`/v1/players/${id}`, { status: 404 });
  await until("the browser to forget them", async () => (await storedOn(page))?.id !== id);
});

viewerTest("a server with no guests says so", { key, viewport: PHONE }, async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  await match.stop();
  await match.start({ args: ["--no-guests"] });
  expectError(/status of 403/);
  await visit("/play");
  await button(page, "Play").click();
  await heading(page, "This server takes no guests").waitFor();
  await assertFitsWidth(page);
});
