import assert from "node:assert/strict";
import {
  assertFitsWidth,
  OUTAGE,
  PHONE,
  until,
  untilTexts,
  viewerTest,
} from "./support/browser.mjs";

const key = "the-operator-key-for-these-tests";

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const logged = (page, text) => page.getByRole("region", { name: "Log" }).getByText(text).first();
const listed = async (ai) => (await ai.get("/v1/encounters")).body.items;

async function newest(ai) {
  const [{ id }] = await listed(ai);
  return (await ai.get(`/v1/encounters/${id}`)).body;
}

async function openPaused({ page, visit }) {
  await visit("/encounters");
  await button(page, /^Ash heat 5/).waitFor();
  await page.getByLabel("Heroes hit back").uncheck();
  await button(page, "Pause").click();
}

viewerTest("a guest's sandbox shows heat spread and tokens move", { key }, async (viewer) => {
  const { page, ai } = viewer;
  await openPaused(viewer);
  await button(page, /^Briar/).click();
  await button(page, "Remove").click();
  await button(page, /^Ash heat 10 · 3 of 3 tokens out/).waitFor();
  await button(page, "Add hero").click();
  await button(page, /^Briar heat 5/).waitFor();
  await logged(page, "turns on Briar: there is less heat there.").waitFor();

  await button(page, / engage$/)
    .first()
    .click();
  await button(page, "Hurt").click();
  await button(page, "Hurt").click();
  await logged(page, "it has taken too much damage.").waitFor();
  await page.getByText("asks for no tokens until it has recovered").waitFor();

  const { steps } = await newest(ai);
  await button(page, "Step").click();
  await until("a step", async () => (await newest(ai)).steps > steps);
});

viewerTest("a hero is moved by dragging and by buttons", async (viewer) => {
  const { page, ai } = viewer;
  await openPaused(viewer);
  const ash = async () => (await newest(ai)).last_step.targets[0].position;
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const scale = Math.min(width / 34, height / 20);
  await page.mouse.move(x + width / 2 + 8 * scale, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2 + 5 * scale, { steps: 3 });
  await page.mouse.up();
  const isNear = async (across, down) => {
    const position = await ash();
    return Math.hypot(position[0] - across, position[1] - down) < 0.2;
  };
  await until("the drag", () => isNear(0, 5));
  await button(page, "Move up").click();
  await until("the stride", () => isNear(0, 3));
});

viewerTest("rules are edited, and outlive a restart", { viewport: PHONE }, async (viewer) => {
  const { page, visit, ai, expectError } = viewer;
  await visit("/encounters");
  await page.getByText("Rules", { exact: true }).click();
  const apply = async (rules) => {
    await page.getByLabel("Rules as JSON").fill(JSON.stringify(rules));
    await button(page, "Apply the rules").click();
  };
  expectError(/status of 422/);
  await apply({ types: { imp: { tokens: -1 } } });
  await page.getByRole("alert").getByText("/types/imp/tokens").waitFor();
  await assertFitsWidth(page);

  await apply({ types: { imp: {} } });
  await button(page, "Add imp").click();
  await untilTexts(page.getByRole("list", { name: "Enemies" }).getByRole("button"), [
    "Imp 1 engage",
  ]);
  await until("the old one to go", async () => (await listed(ai)).length === 1);

  expectError(OUTAGE);
  expectError(/status of 404/);
  await ai.restart();
  await until(
    "another",
    async () => (await listed(ai)).length === 1 && (await newest(ai)).steps > 1,
  );
  assert.deepEqual(Object.keys((await newest(ai)).types), ["imp"]);
});

viewerTest("the public watches a game's encounter, and sees a steal", { key }, async (viewer) => {
  const { page, visit, ai, expectError } = viewer;
  const types = { rat: { priority: 1 }, ogre: { priority: 2 } };
  const { id } = (await ai.post("/v1/encounters", { types }, { status: 201 })).body;
  await visit(`/encounters/${id}`);
  await page.getByText("Live", { exact: true }).waitFor();
  await page.getByText("No step yet").waitFor();

  const targets = [{ id: "<b>Ada</b>", position: [0, 0, 0], tokens: 1 }];
  const rat = { id: "Rat", type: "rat", position: [300, 0, 0] };
  const ogre = { id: "Ogre", type: "ogre", position: [0, 400, 0] };
  const step = (enemies) =>
    ai.post(`/v1/encounters/${id}/step`, { enemies, targets }, { status: 200 });
  await step([rat]);
  await logged(page, "Rat takes 1 token from the bank of <b>Ada</b>.").waitFor();
  await step([rat, ogre]);
  await logged(page, "Rat loses 1 token to Ogre, who outranks it.").waitFor();
  await button(page, /^Rat/).click();
  await page.getByText("It needs 1 token. The bank has 0 free").waitFor();

  expectError(/status of 404/);
  await ai.delete(`/v1/encounters/${id}`);
  await page.getByText("There is no such encounter").waitFor();
});
