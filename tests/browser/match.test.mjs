import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { assertFitsWidth, OUTAGE, PHONE, until, viewerTest } from "./support/browser.mjs";

const ENDLESS = {
  seed: 1,
  rounds: [{ type: "domination", seconds: 3600, settings: { target_points: 0 } }],
  timing: { countdown: 0 },
};

/** Round 1 plays from 3 s to 33 s, and the standings show from 36 s to 42 s. */
const RECORDED = {
  seed: 7,
  pace: "instant",
  rounds: [
    { type: "domination", seconds: 30 },
    { type: "team_deathmatch", seconds: 900, settings: { target_kills: 0 } },
  ],
};

async function watch({ match, visit, page }, request, query = "") {
  const { body } = await match.post("/v1/matches", request, { status: 201 });
  await visit(`/matches/${body.id}${query}`);
  await page.locator(".match[data-tick]").waitFor();
  return body;
}

const tickOf = async (page) => Number(await page.locator(".match").getAttribute("data-tick"));
const pictureOf = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function advances(page, ticks = 15) {
  const start = await tickOf(page);
  await until("play to advance", async () => (await tickOf(page)) >= start + ticks);
}

/** Goes to the time of a frame, in a paused replay. */
async function seek(page, seconds) {
  await page.getByLabel("Time").fill(String(seconds * 30));
  await page.locator(`.match[data-tick="${seconds * 30}"]`).waitFor();
}

/** How many of the canvas's pixels are near to a colour. */
function pixelsLike(page, rgb) {
  return page.locator("canvas").evaluate((canvas, wanted) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      count += wanted.every((value, channel) => Math.abs(data[at + channel] - value) < 6) ? 1 : 0;
    }
    return count;
  }, rgb);
}

viewerTest("live play advances, is drawn and is heard", async (context) => {
  const { page } = context;
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...times) {
      window.tones = (window.tones ?? 0) + 1;
      start.apply(this, times);
    };
  });
  await watch(context, { ...ENDLESS, teams: [{ name: "Yellow" }, { name: "Blue" }] });
  await page.getByText("Live", { exact: true }).waitFor();
  const first = await pictureOf(page);
  await advances(page);
  assert.notEqual(await pictureOf(page), first);

  const color = await page.locator(".match-tally path").first().getAttribute("fill");
  const rgb = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  await until("a yellow player to be drawn", async () => (await pixelsLike(page, rgb)) > 150);
  await page.getByRole("region", { name: "Feed" }).getByText("took out").first().waitFor();

  assert.equal(await page.evaluate(() => window.tones), undefined);
  await page.keyboard.press("m");
  await until("a sound", () => page.evaluate(() => window.tones));
});

viewerTest("a live match shows its standings, and then offers its replay", async (context) => {
  const { page } = context;
  const { id } = await watch(context, {
    rounds: [{ type: "team_deathmatch", seconds: 0.1 }, ...ENDLESS.rounds],
    timing: { countdown: 0, outro: 0, intermission: 60 },
  });
  await page.getByText("After round 1 of 2").waitFor();
  const red = page.getByRole("table", { name: "Standings" }).getByRole("row", { name: "Red" });
  assert.deepEqual(await red.getByRole("cell").allTextContents(), ["1", "0.5", "·", "0.5"]);

  await button(page, "Abort…").click();
  await button(page, "Abort the match").click();
  await page.getByText("The operator aborted it.").waitFor();
  assert.equal((await context.match.get(`/v1/matches/${id}`)).body.state, "aborted");
  await button(page, "Watch the replay").click();
  await page.getByLabel("Speed").waitFor();
});

viewerTest("the operator pauses and resumes", async (context) => {
  const { page, match } = context;
  const { id } = await watch(context, ENDLESS);
  await button(page, "Pause").click();
  await page.getByText("Paused", { exact: true }).waitFor();
  assert.equal((await match.get(`/v1/matches/${id}`)).body.state, "paused");
  const clock = await page.getByRole("timer").textContent();
  await advances(page, 45);
  assert.equal(await page.getByRole("timer").textContent(), clock);

  await button(page, "Resume").click();
  await until(
    "the clock to run",
    async () => (await page.getByRole("timer").textContent()) !== clock,
  );
  assert.equal(await page.getByText("Paused", { exact: true }).count(), 0);
});

viewerTest("the public watches, but cannot steer", { key: "k".repeat(32) }, async (context) => {
  await watch(context, ENDLESS);
  await advances(context.page);
  assert.equal(await button(context.page, "Pause").count(), 0);
});

viewerTest("a lost stream is announced, and play goes on when it is back", async (context) => {
  const { page } = context;
  const link = { isUp: true, socket: undefined };
  await page.routeWebSocket(/\/stream$/, (socket) => {
    link.socket = socket;
    return link.isUp ? socket.connectToServer() : socket.close();
  });
  await watch(context, ENDLESS);
  link.isUp = false;
  await link.socket.close();
  await page.getByText("The connection was lost.").waitFor();

  link.isUp = true;
  await page.getByText("Live", { exact: true }).waitFor();
  await advances(page);
  assert.equal(await page.getByText("The connection was lost.").count(), 0);
});

viewerTest("a match carries on in the page after a crash of its service", async (context) => {
  const { page, match, expectError } = context;
  expectError(OUTAGE);
  await watch(context, ENDLESS);
  await match.kill();
  await page.getByText("The connection was lost.").waitFor();
  await match.start();
  await page.getByText("The connection was lost.").waitFor({ state: "detached" });
  await advances(page);
});

viewerTest("an unknown match says so", async ({ page, visit, expectError }) => {
  expectError(/status of 404/);
  await visit("/matches/nothing");
  await page.getByRole("heading", { name: "There is no such match" }).waitFor();
});

viewerTest("the debug panel shows a live player's insides, by keyboard", async (context) => {
  const { page } = context;
  const { players } = await watch(context, ENDLESS);
  const panel = page.getByRole("region", { name: "Debug panel" });
  await page.keyboard.press("i");
  await panel.getByText("damage_taken").waitFor();
  await panel.getByText(players[0].name, { exact: true }).waitFor();

  const asked = page.waitForRequest(/\/players\/7$/);
  await page.keyboard.press("p");
  await asked;
  await panel.getByText(players[7].name, { exact: true }).waitFor();
  for (const name of ["Tags", "Effects", "Abilities"]) {
    await page.keyboard.press("o");
    await panel.getByRole("button", { name, pressed: true }).waitFor();
  }
  await panel
    .getByText(/^\d+\.\d s$/)
    .first()
    .waitFor();
  await page.keyboard.press("i");
  await panel.waitFor({ state: "detached" });
});

viewerTest(
  "a replay seeks to any phase, and draws a moment the same each time",
  async (context) => {
    const { page } = context;
    const { rounds, standings } = await watch(context, RECORDED);
    await page.keyboard.press("k");
    await seek(page, 1);
    await page.getByText("Capture the zones.").waitFor();
    await seek(page, 20);
    const picture = await pictureOf(page);
    await seek(page, 34);
    await page.getByText(`${rounds[0].standings[0].name} wins the round`).waitFor();
    await seek(page, 38);
    await page.getByText(`${rounds[0].standings[0].name} leads`).waitFor();
    await button(page, "Result").click();
    const isDraw = standings[1].rank === 1;
    await page.getByText(isDraw ? "is a draw" : `${standings[0].name} wins the match`).waitFor();

    await seek(page, 15);
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(/\?t=20$/);
    await until("the same picture", async () => (await pictureOf(page)) === picture);
    await page.keyboard.press("]");
    await page.getByText("Round 2 of 2").waitFor();
  },
);

viewerTest(
  "a replay starts at the address's time, and plays at the chosen speed",
  async (context) => {
    const { page } = context;
    await page.clock.install();
    await watch(context, RECORDED, "?t=50");
    assert.ok((await tickOf(page)) >= 50 * 30);
    await page.clock.pauseAt(Date.now() + 3_600_000);
    const ticksPlayed = async () => {
      await page.clock.runFor(100);
      const start = await tickOf(page);
      await page.clock.runFor(480);
      return (await tickOf(page)) - start;
    };
    assert.ok(Math.abs((await ticksPlayed()) - 15) <= 6);
    await page.getByLabel("Speed").selectOption("8");
    assert.ok(Math.abs((await ticksPlayed()) - 115) <= 30);
    await page.keyboard.press("-");
    await until(
      "half that speed",
      async () => (await page.getByLabel("Speed").inputValue()) === "4",
    );
    await button(page, "Pause").click();
    assert.equal(await ticksPlayed(), 0);
  },
);

viewerTest("a replay is downloaded, verified, followed and inspected", async (context) => {
  const { page, match } = context;
  const { id, hash, players } = await watch(context, { ...RECORDED, rounds: ["glitter_pig"] });
  await page.keyboard.press("k");
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const { bytes } = await match.get(`/v1/matches/${id}/replay`);
  assert.ok(bytes.equals(await readFile(await (await saved).path())));
  await button(page, "Verify").click();
  await page.getByText(`Verified · ${hash}`).waitFor();

  await seek(page, 1);
  const whole = await pictureOf(page);
  await page.getByRole("button", { name: `Follow ${players[5].name}` }).click();
  await page.getByRole("region", { name: "Followed player" }).getByText(players[5].name).waitFor();
  await until("the camera to move", async () => (await pictureOf(page)) !== whole);
  await button(page, "Debug panel").click();
  await page.getByText("This is what the frames hold.").waitFor();
  await page.getByText("max_health").waitFor();
});

viewerTest("every round type is drawn, also with reduced motion", async (context) => {
  const { page, match } = context;
  const { items } = (await match.get("/v1/round-types")).body;
  const hosted = items.filter(({ name }) => name !== "custom");
  await page.emulateMedia({ reducedMotion: "reduce" });
  const { rounds } = await watch(context, {
    ...RECORDED,
    teams: [{}, { kit: "brawler" }],
    rounds: hosted.map(({ name }) => ({ type: name, seconds: 8 })),
    timing: { countdown: 0, outro: 0, intermission: 0 },
  });
  await page.keyboard.press("k");
  const pictures = new Set();
  let end = 0;
  for (const [index, { played }] of rounds.entries()) {
    end += played;
    await seek(page, Math.floor(end - 1));
    await page
      .getByRole("region", { name: "Score", exact: true })
      .getByText(hosted[index].title)
      .waitFor();
    pictures.add(await pictureOf(page));
  }
  assert.equal(pictures.size, hosted.length);
});

viewerTest(
  "a phone's score bar shows the usual names whole beside scores of three digits",
  { viewport: PHONE },
  async (context) => {
    const { page } = context;
    const rounds = [{ type: "domination", seconds: 600, settings: { target_points: 0 } }];
    await watch(context, { ...RECORDED, rounds });
    await page.keyboard.press("k");
    await seek(page, 600);
    const bar = page.getByRole("region", { name: "Score", exact: true });
    const scores = await bar.locator(".match-tally strong").allTextContents();
    assert.match(scores.join(" "), /^\d{3} \d{3}$/);
    const cutOff = await bar
      .locator(".match-name .truncate")
      .evaluateAll((names) => names.map((name) => name.scrollWidth > name.clientWidth));
    assert.deepEqual(cutOff, [false, false]);
  },
);

viewerTest(
  "names with markup stay text, and 64 players fit a phone",
  { viewport: PHONE },
  async (context) => {
    const { page } = context;
    const markup = '<img src="x" alt="{player}">';
    const teams = Array.from({ length: 16 }, (_, index) => ({
      name: `${markup}${"W".repeat(30)}${index}`,
    }));
    const rounds = [{ type: "team_deathmatch", seconds: 10 }];
    await watch(context, { ...RECORDED, name: `<b>${markup}</b>`, teams, rounds });
    await page.keyboard.press("k");
    assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), `<b>${markup}</b>`);
    assert.equal(await page.getByRole("button", { name: /^Follow / }).count(), 64);
    for (const seconds of [1, 10, 14, 16]) {
      await seek(page, seconds);
      await assertFitsWidth(page);
      assert.equal(await page.locator("main img").count(), 0);
    }
    assert.equal(await page.getByRole("button", { name: /\b1 (kills|deaths)/ }).count(), 0);
    assert.equal(await page.getByRole("rowheader", { name: markup }).count(), 16);
  },
);
