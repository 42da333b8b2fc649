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

const card = (page, name) => page.getByRole("region", { name: `${name} service` });
const trend = (page, name, label) =>
  card(page, name).locator(".operations-trend", { hasText: label });
const value = (page, name, label) => trend(page, name, label).locator(".operations-value");

viewerTest("each service's figures follow what it does", async ({ page, visit, match, ai }) => {
  await visit("/operations");
  await untilTexts(value(page, "Match", "Rooms"), ["0"]);
  await untilTexts(value(page, "Trainer", "Requests a second"), ["0"]);

  const { body } = await match.post("/v1/matches", {}, { status: 201 });
  await match.stream(`/v1/matches/${body.id}/stream`);
  await untilTexts(value(page, "Match", "Rooms"), ["1"]);
  await trend(page, "Match", "Connections").getByText("1 stream").waitFor();
  await value(page, "Match", "Tick lateness")
    .getByText(/\d m?s/)
    .waitFor();

  await card(page, "AI").getByText("Busiest routes").click();
  await until("the plans to be listed", async () => {
    await ai.post("/v1/plans", { domain: "camp" }, { status: 200 });
    return card(page, "AI")
      .getByRole("row", { name: /POST \/v1\/plans .*\d m?s/ })
      .count();
  });
  assert.equal(await value(page, "AI", "Rooms").textContent(), "0");
});

viewerTest(
  "percentiles and failures are those since the page's earlier readings",
  async (viewer) => {
    const { page, visit, match } = viewer;
    const route = 'method="GET",route="/v1/x/{id}"';
    let readings = 0;
    await page.route(`${match.url}/metrics`, (request) => {
      readings++;
      // A long and quick past, and since then 2 slow requests in each 100.
      const bucket = (bound, share) =>
        `fracas_request_seconds_bucket{${route},le="${bound}"} ${1e6 + share * readings}`;
      const lines = [
        `fracas_requests_total{${route},status="200"} ${1e6 + 100 * readings}`,
        `fracas_requests_total{${route},status="503"} ${readings}`,
        ...[
          ["0.001", 40],
          ["0.005", 98],
          ["2.5", 100],
          ["+Inf", 100],
        ].map((pair) => bucket(...pair)),
        `fracas_ticks_dropped_total ${3 * readings}`,
      ];
      return request.fulfill({ contentType: "text/plain", body: lines.join("\n") });
    });
    await visit("/operations");
    await untilTexts(value(page, "Match", "Latency"), ["2.5 s"]);
    await trend(page, "Match", "Latency").getByText("p50 5 ms").waitFor();
    await card(page, "Match")
      .getByText(/\d+ failed with 5xx/)
      .waitFor();
    await card(page, "Match")
      .getByText(/\d+ ticks dropped/)
      .waitFor();
  },
);

viewerTest(
  "on a phone, it takes a sign-in and outlasts a service",
  { key, viewport: PHONE },
  async (viewer) => {
    const { page, visit, trainer, expectError } = viewer;
    await visit("/operations");
    await page.getByRole("heading", { name: "For the operator" }).waitFor();
    await assertFitsWidth(page);
    await page.getByRole("main").getByRole("link", { name: "Sign in" }).click();
    await page.getByLabel("Operator key").fill(key);
    await page.keyboard.press("Enter");

    await trainer.post("/v1/sessions", { paused: true }, { status: 201 });
    await untilTexts(value(page, "Trainer", "Rooms"), ["1"]);
    await assertFitsWidth(page);

    expectError(OUTAGE);
    await trainer.stop();
    await card(page, "Trainer").getByText("These are its last figures.").waitFor();
    await card(page, "Match").getByText("Live", { exact: true }).waitFor();
    await page.reload();
    await card(page, "Trainer").getByText("Waiting for the service").waitFor();
    await trainer.start();
    await untilTexts(value(page, "Trainer", "Rooms"), ["0"]);
  },
);
