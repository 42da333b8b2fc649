// What holds on every page. A new row in web/src/pages.ts fails here until it has a sample.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createBoard } from "../api/support/boards.mjs";
import { createDesk } from "../api/support/desks.mjs";
import { playMatch, roundsOf } from "../api/support/matches.mjs";
import { createLobby, guest } from "../api/support/seats.mjs";
import { act, createSession, PATIENT } from "../api/support/sessions.mjs";
import { assertFitsWidth, PHONE, until, untilTexts, viewerTest } from "./support/browser.mjs";

const ROUTES = [...readFileSync("web/src/pages.ts", "utf8").matchAll(/^ +path: "(.+)"/gm)].map(
  ([, path]) => path,
);

/** It has nowhere to wrap, and is wider than a phone. */
const name = "W".repeat(32);

/** For each route, the heading that it shows, and how to make what its address names. */
function samplesOf({ match, ai, trainer }) {
  const desk = (collection, request) => async () =>
    (await createDesk(ai, collection, request)).split("/").pop();
  const idOf = (make) => async () => (await make()).id;
  const startRun = () => createSession(trainer, { mode: PATIENT, name, paused: true });
  async function board() {
    await (await createBoard(match, name)).post(name, 1234567, {}, { status: 201 });
    return name;
  }
  async function mode() {
    await trainer.post("/v1/modes", { ...PATIENT, name: "wide", title: name }, { status: 201 });
    return "wide";
  }
  const endRun = async () => act(trainer, await startRun(), "end");
  // A list comes after the page of one of its things, so that it has a row.
  return [
    ["/matches/:id", name, idOf(() => playMatch(match, { ...roundsOf(1), name }))],
    ["/matches/:id/play", name, idOf(() => createLobby(match, 1, { name }))],
    ["/", "Join the fracas."],
    ["/play", "Play"],
    ["/leaderboards/:name", name, board],
    ["/leaderboards", "Leaderboards"],
    ["/players/:id", name, idOf(() => guest(match, name))],
    ["/flock", "Flock"],
    ["/planner", "Planner"],
    ["/encounters/:id", "Encounter", desk("encounters", { types: { rat: {} } })],
    ["/encounters", "Combat director"],
    ["/towns/:id", name, desk("towns", { name, speed: 0 })],
    ["/towns", "Towns"],
    ["/maps/:id", name, desk("maps", { name, size: [20, 20] })],
    ["/maps", "Maps"],
    ["/trainer/modes/:name", name, mode],
    ["/trainer/modes", "Mode editor"],
    ["/trainer/sessions/:id?watch", `Watching ${name}`, idOf(startRun)],
    ["/trainer/results/:id", "One-off mode", idOf(endRun)],
    ["/trainer", "Aim trainer"],
    ["/trainer/progress", name],
    ["/trainer/high-scores?mode=wide", "High scores"],
    ["/operations", "Operations"],
    ["/reference", "API reference"],
    ["/sign-in", "You are the operator"],
  ];
}

viewerTest(
  "every page has a title and a heading, and fits a phone",
  { viewport: PHONE },
  async (viewer) => {
    const { page, visit } = viewer;
    const samples = samplesOf(viewer);
    assert.deepEqual(samples.map(([route]) => route.split("?")[0]).sort(), [...ROUTES].sort());
    for (const [route, heading, make] of samples) {
      await visit(route.replace(/:\w+/, await make?.()));
      await untilTexts(page.locator("h1"), [heading]);
      await until(
        `${route} to load`,
        async () => (await page.locator(".state-loading").count()) === 0,
      );
      assert.match(await page.title(), /^.+ · Fracas$/);
      await assertFitsWidth(page);
    }
  },
);

viewerTest("an address that names nothing says so, and leads on", async (viewer) => {
  const { page, visit, expectError } = viewer;
  expectError(/status of 404/);
  const routes = ROUTES.filter((route) => route.includes(":"));
  for (const route of [...routes, "/flock?id=:id", "/planner?domain=:name"]) {
    await visit(route.replace(/:\w+/, "nothing"));
    await page.getByRole("heading", { level: 1, name: "There is no such" }).waitFor();
    await until("the title", async () => (await page.title()) === "Not found · Fracas");
    assert.equal(await page.getByRole("main").getByRole("link").count(), 1, route);
  }
  await page.getByRole("link", { name: "Go to the planner" }).click();
  await until("the title to return", async () => (await page.title()) === "Planner · Fracas");
});

viewerTest(
  "a phone has one menu, and a page leads back to its list",
  { viewport: PHONE },
  async ({ page, visit, ai }) => {
    const navigation = page.getByRole("navigation", { name: "Pages", exact: true });
    const menu = navigation.locator("summary");
    await createDesk(ai, "maps", { name: "Keep", size: [20, 20] });
    await visit("/leaderboards");
    await menu.press("Enter");
    await navigation.getByRole("link", { name: "API reference" }).press("Tab");
    await navigation.getByRole("link", { name: "Maps" }).waitFor({ state: "hidden" });
    await menu.click();
    await navigation.getByRole("link", { name: "Maps" }).click();

    await page.getByRole("button", { name: "Delete Keep" }).click();
    await page.getByRole("button", { name: "Delete for good" }).press("Escape");
    await untilTexts(page.locator(":focus"), ["Delete…"]);

    await page.getByRole("link", { name: "Keep" }).click();
    await untilTexts(page.locator("h1"), ["Keep"]);
    await untilTexts(navigation.locator("[aria-current]"), ["Maps"]);
    await page.getByRole("link", { name: "Back to Maps" }).click();
    await untilTexts(page.locator("h1"), ["Maps"]);
  },
);
