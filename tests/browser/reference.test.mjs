import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { assertFitsWidth, OUTAGE, PHONE, until, viewerTest } from "./support/browser.mjs";

const key = "the-operator-key-for-these-tests";

async function operationIds(service) {
  const { paths } = (await service.get("/openapi.json")).body;
  const operations = Object.values(paths).flatMap((item) => Object.values(item));
  return operations.flatMap((operation) => operation.operationId ?? []);
}

viewerTest(
  "every operation is listed, and opens on a phone",
  { viewport: PHONE },
  async (viewer) => {
    const { page, visit, match, ai, trainer } = viewer;
    await visit("/reference");
    const ids = (await Promise.all([match, ai, trainer].map(operationIds))).flat();
    const operations = [...new Set(ids)].map((id) => `[id$="-${id}"]`);
    const below = (part) => page.locator(`:is(${operations}) ${part}`);
    const untilEachHas = (part) =>
      until(`each operation to have ${part}`, () =>
        page.evaluate(
          (selectors) => selectors.every((one) => document.querySelectorAll(one).length === 1),
          operations.map((operation) => `${operation} ${part}`),
        ),
      );
    await untilEachHas("> summary");

    // The driver takes a third of a second for each, so it opens one and the page opens the rest.
    await below("> summary").first().press("Enter");
    await below("> summary").evaluateAll(([, ...rest]) => {
      for (const summary of rest) {
        summary.click();
      }
    });
    await untilEachHas('section[aria-label="Replies"]');
    await untilEachHas("pre");
    for (const example of await below("pre").allTextContents()) {
      assert.match(example, /^curl |new WebSocket/);
    }
    await assertFitsWidth(page);
  },
);

viewerTest("a fragment opens its operation, whose schemas unfold", async ({ page, visit }) => {
  await visit("/reference#match-createMatch");
  const create = page.locator("#match-createMatch");
  await create.getByText("operator", { exact: true }).waitFor();
  const body = create.getByRole("region", { name: "Body" });
  await body.getByText("list of TeamRequest").click();
  await body.getByText("1 to 10", { exact: true }).waitFor();
  const replies = create.getByRole("region", { name: "Replies" });
  await replies.getByText("201").click();
  await replies.getByText("created_at").waitFor();
  await replies.getByText("list of MatchPlayer").waitFor();

  await page.getByRole("link", { name: "List matches" }).click();
  assert.equal(new URL(page.url()).hash, "#match-listMatches");
  await page.getByRole("region", { name: "Query" }).getByText("default 50").waitFor();

  await page.getByRole("link", { name: "Match messages" }).click();
  const messages = page.getByRole("region", { name: "Messages" });
  await messages.getByText("keyframe", { exact: true }).click();
  await messages.getByText("MatchTables").click();
  await messages.getByText("list of PlayerRow").waitFor();
});

viewerTest("a search narrows the list, and survives a reload", async ({ page, visit }) => {
  await visit("/reference#match-createMatch");
  await page.locator("#match-createMatch[open]").waitFor();
  const search = page.getByLabel("Search the reference");
  await search.pressSequentially("POST replays/verify");
  await page.reload();
  await until("one operation to be left", async () => {
    return String(await page.locator(".operation-path").allTextContents()) === "/v1/replays/verify";
  });
  await search.fill("<b>nothing</b>");
  await page.getByText("Nothing fits that search").waitFor();
});

viewerTest("a copied example works in a shell", { key }, async ({ page, visit, match }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);

  async function runExample(id, variables) {
    await visit(`/reference#${id}`);
    const operation = page.locator(`#${id}`);
    await operation.getByRole("button", { name: "Copy" }).click();
    await operation.getByText("Copied").waitFor();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    const env = { PATH: process.env.PATH, FRACAS_KEY: key, ...variables };
    return JSON.parse((await promisify(execFile)("sh", ["-c", command], { env })).stdout);
  }

  const { id } = await runExample("match-createMatch");
  await runExample("match-abortMatch", { ID: id });
  const { seed, state } = (await match.get(`/v1/matches/${id}`, { status: 200 })).body;
  assert.deepEqual([seed, state], [7, "aborted"]);
});

viewerTest("the routes of a stopped service come when it returns", async (viewer) => {
  const { page, visit, match, ai, expectError } = viewer;
  expectError(OUTAGE);
  await match.stop();
  await visit("/reference", ai);
  const notice = page.getByText("The routes of the Match service will show here");
  await notice.waitFor();
  await page.locator("#service-checkHealth").waitFor();

  await match.start();
  await page.locator("#match-createMatch").waitFor();
  assert.equal(await notice.count(), 0);
});
