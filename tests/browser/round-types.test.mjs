import assert from "node:assert/strict";
import { until, viewerTest } from "./support/browser.mjs";

const COUNTDOWN = 3;
const MATCH_WITH = (type) => ({ seed: 4, pace: "instant", rounds: [type] });

/** Notes every text that the canvas draws. */
function noteLettering() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.lettering = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.lettering.add(text);
    fillText.call(this, text, ...place);
  };
}

/** What the arena must have spelt out by the end of each type's round. */
const LETTERING = {
  free_for_all: [],
  team_deathmatch: [],
  last_team_standing: [],
  domination: [/^A$/, /^B$/, /^C$/],
  glitter_pig: [],
  push: [/^BUTTON$/, /^RESTING$/],
  red_light_green_light: [/^MOVE$/, /^FREEZE$/],
  boss_fight: [/^\w+ · \d+$/],
  tug_of_war: [],
  race: [/^7$/, /^8$/],
};

/** The notes under the names in the score bar, for a side's final score. */
const NOTES = {
  boss_fight: () => /\d% (health|dealt)/,
  last_team_standing: ({ lives }) => new RegExp(`${lives} li(fe|ves)`),
  race: ({ checkpoints }) => (checkpoints === 24 ? /Finished/ : /Lap \d of 3/),
};

async function seek(page, seconds) {
  const tick = Math.ceil(seconds) * 30;
  await page.getByLabel("Time").fill(String(tick));
  await page.locator(`.match[data-tick="${tick}"]`).waitFor();
}

async function assertFinalScores(page, { type, standings }) {
  const best = standings.filter(({ rank }) => rank <= 2);
  for (const { name, score } of best) {
    const tally = page.locator(".match-tally", { hasText: name });
    const shown = Number(await tally.locator("strong").textContent());
    assert.ok(Math.abs(shown - Object.values(score)[0]) < 1, `${type}: ${name} shows ${shown}`);
    assert.match(await tally.textContent(), NOTES[type]?.(score) ?? /\d/);
  }
  const isTie = standings[1].rank === 1;
  await page.getByText(isTie ? / tie$/ : `${standings[0].name} wins the round`).waitFor();
}

viewerTest("the replay of each round type shows its play and its result", async (viewer) => {
  const { page, visit, match } = viewer;
  const { round_types } = (await match.get("/v1/levels/foundry")).body;
  assert.deepEqual(Object.keys(LETTERING).sort(), round_types.sort());
  await page.addInitScript(noteLettering);

  for (const [type, wanted] of Object.entries(LETTERING)) {
    const { body } = await match.post("/v1/matches", MATCH_WITH(type), { status: 201 });
    const [round] = body.rounds;
    await visit(`/matches/${body.id}?t=${COUNTDOWN}`);
    await until(`${type} to play`, async () => {
      return (
        (await page.locator(".match[data-tick]").getAttribute("data-tick")) > 30 * COUNTDOWN + 9
      );
    });
    await page.keyboard.press("k");
    for (let step = 1; step < 12; step++) {
      await seek(page, COUNTDOWN + (round.played * step) / 12);
    }
    await seek(page, COUNTDOWN + round.played + 0.5);
    await assertFinalScores(page, round);

    const drawn = await page.evaluate(() => [...window.lettering]);
    for (const pattern of wanted) {
      assert.ok(
        drawn.some((text) => pattern.test(text)),
        `${type} never drew ${pattern}`,
      );
    }
    if (type === "last_team_standing") {
      const out = body.players.filter(({ deaths }) => deaths === round.settings.lives);
      assert.ok(out.length > 0);
      assert.equal(await page.getByRole("button", { name: /, out$/ }).count(), out.length);
    }
  }
});
