// The viewer shows the replay of each set in tests/fixtures, whatever its rules.

import assert from "node:assert/strict";
import { oldSets, unpack } from "../api/support/old-data.mjs";
import { tamper } from "../api/support/replay.mjs";
import { viewerTest } from "./support/browser.mjs";

const VERSION_BYTES = 12;

async function assertIsShown({ page, visit }, set) {
  const { id, standings } = set.replies.match[set.played];
  await visit(`/matches/${id}`);
  await page.getByLabel("Speed").waitFor();
  await page.keyboard.press("k");
  await page.getByLabel("Time").fill("150");
  await page.locator('.match[data-tick="150"]').waitFor();
  await page.getByRole("button", { name: "Result", exact: true }).click();
  const isDraw = standings[1].rank === 1;
  await page.getByText(isDraw ? "is a draw" : `${standings[0].name} wins the match`).waitFor();
}

for (const set of oldSets()) {
  viewerTest(`the replay of ${set.version} shows its play and its result`, unpack(set), (context) =>
    assertIsShown(context, set),
  );

  viewerTest(
    `so it does under rules that have passed (${set.version})`,
    unpack(set),
    async (context) => {
      const body = tamper(set.replay, ({ HEAD }) => HEAD.fill(0, 0, VERSION_BYTES));
      let fetches = 0;
      await context.page.route(`**${set.played}/replay`, (route) => {
        fetches++;
        return route.fulfill({ body, contentType: "application/octet-stream" });
      });
      await assertIsShown(context, set);
      assert.ok(fetches > 0);
    },
  );
}
