import assert from "node:assert/strict";
import { assertFitsWidth, PHONE, until, viewerTest } from "./support/browser.mjs";

const key = "the-operator-key-for-these-tests";

const TEA = `{
  "state": {"cups": 0, "has_kettle": true},
  "actions": [
    {"name": "boil", "preconditions": {"has_kettle": true}, "effects": {"hot": true}},
    {"name": "pour", "preconditions": {"hot": true}, "effects": {"cups": {"add": 1}}}
  ],
  "goals": [
    {"name": "feast", "priority": 2, "conditions": {"cake": true}},
    {"name": "tea", "conditions": {"cups": {">=": 2}}}
  ]
}`;

const editor = (page) => page.getByLabel("Domain as JSON");

function untilSteps(page, ...actions) {
  const steps = page.getByRole("list", { name: "Steps" }).getByRole("heading");
  return until(
    `the steps ${actions}`,
    async () => `${await steps.allTextContents()}` === `${actions}`,
  );
}

viewerTest("a guest edits a domain and its state, and is told why", { key }, async (viewer) => {
  const { page, visit } = viewer;
  await visit("/planner");
  await page.getByText("No plan is cheaper.").waitFor();
  await page.getByText("Only the operator can store a domain").waitFor();

  await editor(page).fill(TEA);
  await untilSteps(page, "boil", "pour", "pour");
  await page.getByText("cups 1 → 2").waitFor();
  const goals = page.getByRole("region", { name: "Goals" });
  await goals
    .getByRole("listitem")
    .getByText(/needs cake.*no action can meet/)
    .waitFor();

  await page.getByLabel("cups", { exact: true }).fill("1");
  await untilSteps(page, "boil", "pour");
  await page.getByLabel("has_kettle").uncheck();
  await goals.getByText(/^boil needs has_kettle/).waitFor();
  const edited = TEA.replace('"cups": 0, "has_kettle": true', '"cups": 1, "has_kettle": false');
  assert.equal(await editor(page).inputValue(), edited);

  await page.reload();
  assert.equal(await editor(page).inputValue(), edited);
  await page.getByRole("button", { name: "Revert" }).click();
  await page.getByLabel("has_matches").waitFor();
});

viewerTest("an error is marked at its place", { viewport: PHONE }, async (viewer) => {
  const { page, visit, expectError } = viewer;
  expectError(/status of 4(00|22)/);
  await visit("/planner");
  await editor(page).fill(TEA.replace('"name": "pour"', '"name": "pour", "cost": -1'));
  await page.getByRole("alert").getByText("/actions/1/cost").waitFor();
  await page.getByRole("button", { name: "Show line 5" }).click();
  assert.equal(await page.locator("mark").textContent(), '"cost": -1');
  await page.keyboard.type("3");
  await page.getByText("at a cost of 7").waitFor();

  await editor(page).fill(TEA.replace('"priority": 2', '"priority" 2'));
  await page.getByRole("button", { name: "Show line 8" }).waitFor();
  assert.match(await page.locator("mark").textContent(), /^ +{"name": "feast".*},$/);
  await assertFitsWidth(page);
});

viewerTest("a domain is stored, and can be picked again", async ({ page, visit, ai }) => {
  await visit("/planner?domain=heist");
  await editor(page).fill(TEA);
  await page.getByLabel("Store as").fill("tea");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("Stored as tea.").waitFor();
  assert.equal((await ai.post("/v1/plans", { domain: "tea" })).body.goal, "tea");

  await page.getByLabel("Start from").selectOption("flock");
  await untilSteps(page, "eat", "circle_attack", "army");
  await page.getByLabel("Start from").selectOption("tea");
  await untilSteps(page, "boil", "pour", "pour");
});

viewerTest("a creature's plan can be opened in the planner", async ({ page, visit, ai }) => {
  const tuning = { notice: 999, friendship: { start: [9, 9] }, spiral: { seconds: 3600 } };
  const { id } = (await ai.post("/v1/flocks", { tuning }, { status: 201 })).body;
  await visit(`/flock?id=${id}`);
  await page.getByRole("region", { name: "Census" }).waitFor();
  await page.keyboard.press("n");
  await page.getByText("Befriend", { exact: true }).waitFor();
  await page.getByRole("link", { name: "See why in the planner" }).click();
  await untilSteps(page, "spiral");
});
