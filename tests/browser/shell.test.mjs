import assert from "node:assert/strict";
import { OUTAGE, until, viewerTest } from "./support/browser.mjs";

const heading = (page, name) => page.getByRole("heading", { name, exact: true });

viewerTest("the keyboard and the history move between pages", async ({ page, visit }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request));
  const fetchedReference = () => fetched.some((request) => request.url().includes("ReferencePage"));
  await visit("/");
  await heading(page, "Live now").waitFor();
  assert.ok(!fetchedReference(), "A page's code waits for its first visit.");

  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Skip to the content");
  await page.locator("summary", { hasText: "Server" }).press("Enter");
  await page.getByRole("link", { name: "API reference" }).press("Enter");
  await heading(page, "API reference").waitFor();
  assert.equal(await page.title(), "API reference · Fracas");
  assert.equal(await page.locator("main:focus").count(), 1);
  assert.equal(await page.locator("[aria-current=page]").textContent(), "API reference");
  assert.ok(fetchedReference());

  await page.goBack();
  await heading(page, "Live now").waitFor();
  assert.equal(fetched.filter((request) => request.isNavigationRequest()).length, 1);
});

viewerTest("an unknown address says so, and leads home", async ({ page, visit }) => {
  await visit("/no/such/page");
  await heading(page, "There is no such page").waitFor();
  assert.equal(await page.title(), "Not found · Fracas");
  await page.getByRole("link", { name: "Go to the matches" }).click();
  await heading(page, "Live now").waitFor();
});

viewerTest("a service that the page does not need shows only in the status", async (viewer) => {
  const { page, visit, ai, expectError } = viewer;
  await visit("/");
  await page.getByText("All services up").waitFor();

  expectError(OUTAGE);
  await ai.stop();
  await page.getByText("AI down").click();
  assert.match(await page.getByText("AI service").innerText(), /Down/);
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.keyboard.press("Escape");
  await page.getByText("AI service").waitFor({ state: "hidden" });

  await ai.start();
  await page.getByText("All services up").waitFor();
});

viewerTest("one probe that goes unanswered is no outage", async ({ page, visit }) => {
  await visit("/");
  await page.getByText("All services up").waitFor();

  const probe = new URL("/healthz", page.url()).href;
  const unanswered = [];
  await page.route(probe, (route) => unanswered.push(route));
  await until("a second probe", () => unanswered.length === 2);
  assert.equal(await page.getByText("All services up").count(), 1);
});

viewerTest("a page that is first visited in an outage loads after it", async (viewer) => {
  const { page, visit, match, expectError } = viewer;
  await visit("/");
  await heading(page, "Live now").waitFor();

  expectError(OUTAGE);
  await match.stop();
  await page.locator("summary", { hasText: "Server" }).click();
  await page.getByRole("link", { name: "API reference" }).click();
  await heading(page, "Waiting for the service").waitFor();
  await match.start();
  await heading(page, "API reference").waitFor();
});
