import assert from "node:assert/strict";
import { read } from "../api/support/matches.mjs";
import {
  act,
  aimAt,
  createSession,
  hitTargets,
  PATIENT,
  untilTarget,
  viewOf,
} from "../api/support/sessions.mjs";
import { groove, wav } from "../api/support/songs.mjs";
import {
  assertFitsWidth,
  PHONE,
  typeInOneFrame,
  until,
  untilTexts,
  viewerTest,
} from "./support/browser.mjs";

const key = "the-operator-key-for-these-tests";
/** Small, since WebGL is drawn in software. */
const viewport = { width: 640, height: 480 };

const button = (page, name) => page.getByRole("button", { name, exact: true });
const figure = (page, label) => page.locator(`.range-figures dt:text-is("${label}") + dd`);
const unlock = (page) => page.evaluate(() => document.exitPointerLock());

function untilSession(trainer, path, check) {
  return until(`a session where ${check}`, async () => {
    const session = await read(trainer, path);
    return check(session) && session;
  });
}

/** Starts the run that the form describes, and gives its path at the service. */
async function start(page) {
  await button(page, "Start").click();
  await page.waitForURL("**/trainer/sessions/*");
  return new URL(page.url()).pathname.replace("/trainer", "/v1");
}

/** A driver's mouse has a place and no raw movement, so the events are made in the page. */
function useMouse(page, ...events) {
  return page.evaluate((events) => {
    for (const [type, details] of events) {
      document.pointerLockElement.dispatchEvent(
        new MouseEvent(type, { ...details, bubbles: true }),
      );
    }
  }, events);
}

/** Moves the mouse by the counts that should reach the target, from where the server saw it aim. */
function turnTo(page, stream, setup, target, degreesPerCount) {
  const { yaw, pitch } = viewOf(stream).session;
  const aim = aimAt(setup, target);
  const movementX = Math.round((aim.yaw - yaw) / degreesPerCount);
  const movementY = Math.round((pitch - aim.pitch) / degreesPerCount);
  return useMouse(page, ["mousemove", { movementX, movementY }]);
}

/** On a stalled machine a shot can come too late to count, so it fires until one does. */
function fireUntil(page, what, check) {
  return until(what, async () => check() || useMouse(page, ["mousedown"], ["mouseup"]));
}

viewerTest(
  "a guest hits targets, and finds the score in the history",
  { key, viewport },
  async (viewer) => {
    const { page, visit, trainer } = viewer;
    await trainer.post("/v1/modes", { ...PATIENT, name: "patient" }, { status: 201 });
    await visit("/trainer");
    await page.getByLabel("Or a stored mode").selectOption("patient");
    await page.getByLabel("Name on the high scores").fill("Ada");
    await page.getByLabel("Scale").selectOption("valorant");
    await page.getByLabel("Sensitivity").fill("0.5");
    const path = await start(page);
    const { setup, trainee } = await read(trainer, path);
    assert.notEqual(trainee, "@local");

    const stream = await trainer.stream(`${path}/stream`);
    let last = 0;
    async function hit(hits) {
      const target = await untilTarget(stream, last);
      const { time } = viewOf(stream).session;
      await until("the aim", () => viewOf(stream).session.aimed_at > time);
      await turnTo(page, stream, setup, target, 0.5 * 0.07);
      await fireUntil(page, "a hit", () => viewOf(stream).session.hits === hits);
      await untilTexts(figure(page, "Hits"), [`${hits}/${hits}`]);
      last = target.id;
    }
    await button(page, "Play").click();
    await hit(1);
    await hit(2);
    assert.match(await page.locator(".range-verdict").textContent(), /^\+\d+/);

    await unlock(page);
    const paused = await untilSession(trainer, path, ({ state }) => state === "paused");
    await page.reload();
    await button(page, "Resume").waitFor();
    assert.equal((await read(trainer, path)).time, paused.time);
    await button(page, "Resume").click();
    await hit(3);

    await unlock(page);
    await button(page, "End run").click();
    await page.waitForURL("**/trainer/results/*");
    const [result] = (await read(trainer, `/v1/trainees/${trainee}/history`)).items;
    assert.deepEqual([result.name, result.stats.hits], ["Ada", 3]);
    assert.ok(result.stats.score >= 600);
    await visit("/trainer/progress");
    await page
      .getByRole("row")
      .filter({ hasText: result.stats.score.toLocaleString("en") })
      .first()
      .waitFor();

    await visit("/trainer");
    assert.equal((await read(trainer, await start(page))).trainee, trainee);
  },
);

viewerTest(
  "holding the button tracks, and a restart is a new run",
  { viewport },
  async (viewer) => {
    const { page, visit, trainer } = viewer;
    const mode = {
      ...PATIENT,
      name: "still",
      damage: { types: ["tracking"] },
      deactivation: { conditions: ["on_health_reached_zero"] },
    };
    await trainer.post("/v1/modes", mode, { status: 201 });
    const session = await createSession(trainer, { mode: "still", paused: true });
    const stream = await trainer.stream(`${session.path}/stream`);
    await visit(`/trainer/sessions/${session.id}`);
    await button(page, "Resume").click();
    await until("the aim", () => viewOf(stream).session.aimed_at > 0);
    await turnTo(page, stream, session.setup, await untilTarget(stream), 914.4 / (35 * 800));
    await useMouse(page, ["mousedown"]);
    await until("tracking to score", () => viewOf(stream).session.score > 0);
    assert.equal(viewOf(stream).session.shots, 0);

    await unlock(page);
    await button(page, "Restart").click();
    await button(page, "Play").waitFor();
    assert.ok(!page.url().includes(session.id));
    assert.equal((await read(trainer, session.path)).state, "aborted");
  },
);

viewerTest(
  "a guest's song is played to its onsets, up to the results",
  { key, viewport },
  async (viewer) => {
    const { page, visit, trainer, expectError } = viewer;
    await visit("/trainer?mode=grid_hard");
    await page.getByRole("radio", { name: "Song" }).check();
    const upload = (name, buffer) =>
      page.getByLabel("Upload").setInputFiles({ name, mimeType: "audio/wav", buffer });
    expectError(/status of 422/);
    await upload(
      "Nothing.wav",
      wav(4, () => 0),
    );
    await page.getByRole("alert").filter({ hasText: /silen/ }).waitFor();
    await upload("Groove.wav", wav(4, groove));
    await page.getByText(/^\d+ beats$/).waitFor();
    await page.getByRole("radio", { name: "Onsets" }).check();
    await page.getByLabel("Low mid").uncheck();
    await page.getByText(/^\d+ onsets$/).waitFor();
    await page.getByLabel("Learning").check();
    const path = await start(page);
    const { mode, onsets, learning } = await read(trainer, path);
    assert.deepEqual([mode, onsets.bands, learning], ["grid_hard", ["bass"], true]);

    await button(page, "Play").waitFor();
    assert.equal(await page.getByText("The song did not load").count(), 0);
    await button(page, "Play").click();
    await page.waitForURL("**/trainer/results/*");
    assert.equal((await read(trainer, path)).state, "finished");
    assert.equal(await page.evaluate(() => document.pointerLockElement), null);
  },
);

viewerTest(
  "a visitor watches a run, with the debug overlay",
  { key, viewport: PHONE },
  async (viewer) => {
    const { page, visit, trainer } = viewer;
    const session = await createSession(trainer, { mode: PATIENT, name: "<b>Ada</b>", seed: 1 });
    await visit("/trainer");
    const link = page.getByRole("link", { name: "Watch <b>Ada</b>" });
    await link.waitFor();
    await assertFitsWidth(page);
    await link.click();
    await page.getByText("Unranked: the seed was chosen").waitFor();
    await hitTargets(trainer, session, 2);
    await untilTexts(figure(page, "Hits"), ["2/2"]);
    await page.keyboard.press("i");
    await untilTexts(page.locator(".range-state", { hasText: /^Activated/ }), ["Activated 1"]);
    assert.equal(await page.locator(".range-values li").count(), 25);
    await assertFitsWidth(page);
    await act(trainer, session, "end");
    await page.waitForURL("**/trainer/results/*");
  },
);

viewerTest("a spectator hears nothing until they ask to", { viewport }, async (viewer) => {
  const { page, visit, trainer } = viewer;
  await page.addInitScript(() => {
    // A sound card that is on from the start, and slow to stop.
    Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    OscillatorNode.prototype.start = function (at) {
      window.tones++;
      start.call(this, at);
    };
  });
  const tones = () => page.evaluate(() => window.tones);
  const session = await createSession(trainer, { mode: PATIENT });
  await visit(`/trainer/sessions/${session.id}?watch`);
  await figure(page, "Hits").waitFor();
  await hitTargets(trainer, session, 2);
  await untilTexts(figure(page, "Hits"), ["2/2"]);
  assert.equal(await tones(), 0);
  await button(page, "Sound").click();
  await until("a tone", tones);
});

viewerTest("settings are converted, checked and kept", async ({ page, visit }) => {
  await visit("/trainer");
  const sensitivity = page.getByLabel("Sensitivity");
  await page.getByLabel("Scale").selectOption("cs");
  await sensitivity.fill("2");
  await page.getByText("cm/360: 25.98 · Valorant: 0.6286").waitFor();
  await sensitivity.fill("fast");
  await page.getByText("Give a number from").waitFor();
  await page.reload();
  assert.equal(await sensitivity.inputValue(), "2");

  // The modes load above the pad, and would move it from under the taps.
  await button(page, "Start").waitFor();
  await page.getByRole("button", { name: "Calibrate" }).click();
  await page.getByRole("button", { name: "on each beat" }).click({ clickCount: 14 });
  await page.getByText(/The offset is now|too uneven/).waitFor();

  await page.evaluate(() =>
    localStorage.setItem("fracas.trainer-settings.v1", '{"dpi": 0, "scale": "x"}'),
  );
  await page.reload();
  assert.equal(await page.getByLabel("DPI").inputValue(), "800");
});

viewerTest("a number's field keeps what is typed quickly", async ({ page, visit }) => {
  await visit("/trainer");
  assert.equal(await typeInOneFrame(page.getByLabel("DPI"), ["80", "8"]), "8");
});

viewerTest("a device that cannot play is told why", async ({ page, visit, trainer }) => {
  const { id } = await createSession(trainer);
  await page.addInitScript(() => {
    delete Element.prototype.requestPointerLock;
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
      return kind === "2d" ? getContext.call(this, kind, ...options) : null;
    };
  });
  await visit(`/trainer/sessions/${id}`);
  await page.getByText("Playing takes a mouse").waitFor();
  await visit(`/trainer/sessions/${id}?watch`);
  await page.getByText("This browser cannot draw the range").waitFor();
});
