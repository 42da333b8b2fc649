import assert from "node:assert/strict";
import { assertFitsWidth, OUTAGE, PHONE, viewerTest } from "./support/browser.mjs";

const table = (page) => page.getByRole("table", { name: "The best points" });
const heading = (page, name) => table(page).getByRole("columnheader", { name });

viewerTest(
  "a guest makes a map, and sees why its best points are best",
  { key: "a-key-that-is-long-enough" },
  async ({ page, visit }) => {
    await visit("/maps");
    await page.getByRole("button", { name: "Make a sample map" }).click();
    await heading(page, "Cover").waitFor();
    assert.equal(await page.locator(".map-zone").count(), 6);
    assert.equal(await table(page).locator("tbody tr").count(), 5);
    await page.getByText("The dashed line is its way").waitFor();

    await page.getByLabel("Sight of the enemy").fill("5");
    await heading(page, "Line of sight").waitFor();
    await page.getByLabel("Cover from the enemy").fill("0");
    await heading(page, "Cover").waitFor({ state: "detached" });

    const best = await table(page).locator("td").first().textContent();
    for (let step = 0; step < 15; step++) {
      await page.getByRole("button", { name: /Move the agent/ }).press("ArrowRight");
    }
    await table(page).getByRole("cell", { name: best, exact: true }).waitFor({ state: "detached" });
  },
);

viewerTest(
  "a map's names stay text, and it fits a phone",
  { viewport: PHONE },
  async ({ page, visit, ai }) => {
    const { body } = await ai.post("/v1/maps", {
      name: "<b>Keep</b>",
      size: [20, 20],
      factions: ["<i>rats</i>"],
    });
    await visit(`/maps/${body.id}`);
    await page.getByRole("heading", { name: "<b>Keep</b>" }).waitFor();
    await page.getByText("one of the <i>rats</i>, can reach the agent").waitFor();
    await assertFitsWidth(page);
  },
);

viewerTest("a question that met an outage is answered after it", async (viewer) => {
  const { page, visit, ai, expectError } = viewer;
  const { body } = await ai.post("/v1/maps", { size: [20, 20] }, { status: 201 });
  await visit(`/maps/${body.id}`);
  await heading(page, "Cover").waitFor();

  expectError(OUTAGE);
  await ai.stop();
  await page.getByLabel("Sight of the enemy").fill("5");
  const complaint = page.getByText("The service did not answer.");
  await complaint.waitFor();
  assert.equal(await heading(page, "Cover").count(), 1);

  await ai.start();
  await heading(page, "Line of sight").waitFor();
  await complaint.waitFor({ state: "detached" });
});
