import assert from "node:assert/strict";
import { assertFitsWidth, OUTAGE, PHONE, viewerTest } from "./support/browser.mjs";

const key = "the-operator-key-for-these-tests";

const quickMatch = (page) => page.getByRole("button", { name: "Quick match" });
const refusal = (page) => page.getByText("Only the operator can start matches");

async function enterKey(page, text) {
  await page.getByLabel("Operator key").fill(text);
  await page.keyboard.press("Enter");
}

viewerTest("the public watches, and the operator signs in and out", { key }, async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  await match.post("/v1/matches", { name: "Open to all" }, { status: 201 });
  await visit("/?pace=instant");
  await page.getByRole("link", { name: "Open to all" }).waitFor();
  assert.equal(await quickMatch(page).count(), 0);
  await refusal(page).getByRole("link", { name: "Sign in" }).click();

  expectError(/status of 401.*\/service/);
  const player = (await match.post("/v1/players", { name: "Ada" }, { status: 201 })).body;
  for (const wrong of ["not-the-key", "ключ", player.token]) {
    await page.reload();
    await enterKey(page, wrong);
    await page.getByText("That is not the operator key.").waitFor();
  }
  assert.equal(await page.title(), "Sign in · Fracas");

  await enterKey(page, key);
  await page.waitForURL(`${match.url}/?pace=instant`);
  await page.reload();
  await quickMatch(page).click();
  await page.waitForURL(/\/matches\//);
  assert.equal((await match.get("/v1/matches")).body.items.length, 2);

  await page.goBack();
  await page.getByRole("button", { name: "Sign out" }).click();
  await refusal(page).waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
});

viewerTest("a key that has been replaced is forgotten", { key }, async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  await visit("/sign-in");
  await enterKey(page, key);
  await quickMatch(page).waitFor();

  expectError(OUTAGE);
  expectError(/status of 401/);
  await match.restart({ key: `${key}-replaced` });
  await refusal(page).waitFor();
  await match.post("/v1/matches", { name: "Still in view" }, { status: 201 });
  await page.getByRole("link", { name: "Still in view" }).waitFor();
});

viewerTest("signing in never leads off the viewer", { key, viewport: PHONE }, async (viewer) => {
  const { page, visit, match, ai } = viewer;
  await visit(`/sign-in?next=${encodeURIComponent(`${ai.url}/reference`)}`);
  await page.getByLabel("Operator key").waitFor();
  await assertFitsWidth(page);
  await enterKey(page, key);
  await page.waitForURL(`${match.url}/`);
});

viewerTest("with no key there is nothing to sign in to", async ({ page, visit }) => {
  await visit("/sign-in");
  await page.getByText("These services have no key").waitFor();
  assert.equal(
    await page
      .getByRole("banner")
      .getByText(/Sign (in|out)/)
      .count(),
    0,
  );
});
