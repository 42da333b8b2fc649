import assert from "node:assert/strict";
import { replayOf, verify } from "../api/support/matches.mjs";
import { until, viewerTest } from "./support/browser.mjs";
import { startDelay } from "./support/delay.mjs";
import { duel, RING } from "./support/duel.mjs";

/** Drawing is most of the cost of this test, and goes by the window's area. */
const SMALL = { width: 760, height: 480 };

const shot = (effect) => ({
  cooldown: 0.3,
  actions: [{ type: "projectile", speed: 24, range: 20, radius: 0.15, effects: [effect] }],
});
const damage = (amount) => ({ executors: [{ type: "damage", amount }] });

/** With no hints for bots, the one that stands in during the reload hurts nobody. */
const KIT = {
  attributes: { health: { max: "max_health" }, max_health: 1000, speed: 6, size: 0.5 },
  slots: ["sting", "finisher"],
  abilities: { sting: shot("stung"), finisher: shot("finished") },
  effects: { stung: damage(1), finished: damage(1000) },
};

const button = (page, name) => page.getByRole("button", { name, exact: true });
const arena = (page) => page.locator(".play-arena[data-phase=play][data-place]");
const health = (page) => page.getByRole("region", { name: "Health" }).locator("strong");

async function placeOn(page) {
  const [x, y] = (await arena(page).getAttribute("data-place")).split(" ").map(Number);
  return { x, y };
}

async function holding(page, key, meanwhile) {
  await page.keyboard.down(key);
  await meanwhile();
  await page.keyboard.up(key);
}

/** Walks to the level's foot or to a side of it, as the page and then the service have it. */
async function walk({ page, placeOnService }, key, hasArrived) {
  await holding(page, key, async () => {
    await until("the page to show the walk", async () => hasArrived(await placeOn(page)));
    await until("the service to have it", async () => hasArrived(await placeOnService()));
  });
}

async function lockOn({ page }, { seat }) {
  const locked = page.locator(`.play-arena[data-target="${seat}"]`);
  if ((await locked.count()) === 0) {
    await page.keyboard.press("c");
    await locked.waitFor();
  }
}

async function hit(shooter, victim) {
  await lockOn(shooter, victim);
  const isHurt = async () => Number(await health(victim.page).textContent()) < 1000;
  await holding(shooter.page, "1", () => until("a shot to land", isHurt));
}

async function seated(page, match, name) {
  await arena(page).waitFor();
  const path = `/v1${new URL(page.url()).pathname.replace(/\/play$/, "")}`;
  const { seat, id } = (await match.get(path)).body.players.find((each) => each.name === name);
  const placeOnService = async () => {
    const stream = await match.stream(`${path}/stream`);
    const { tables } = await stream.next();
    stream.socket.close();
    return tables.players[seat];
  };
  return { page, path, seat, id, placeOnService };
}

viewerTest(
  "two browsers join by the queue, move, hit each other, reload, and are rated",
  { viewport: SMALL, key: "a key for the operator" },
  async ({ t, match, ai, trainer, page, anotherPage }) => {
    await match.post("/v1/levels", RING, { status: 201 });
    await match.put("/v1/kits/sparring", KIT, { status: 201 });
    const template = { ...duel(1), teams: [{ kit: "sparring" }, { kit: "sparring" }] };
    await match.put("/v1/queues/default", { team_size: 1, bots: false, match: template });
    const pages = { Ada: page, Bob: await anotherPage() };
    const urls = { Ada: match.url, Bob: (await startDelay(t, [match, ai, trainer], 100)).url };
    for (const [name, each] of Object.entries(pages)) {
      await each.goto(`${urls[name]}/play`);
      await each.getByLabel("Your name").fill(name);
      await button(each, "Play").click();
      if (name === "Ada") {
        await each.getByRole("heading", { name: "Finding a match" }).waitFor();
      }
    }
    const ada = await seated(pages.Ada, match, "Ada");
    const bob = await seated(pages.Bob, match, "Bob");
    assert.equal(ada.path, bob.path);

    const opensMenu = (element) =>
      element.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
    for (const part of ["canvas", ".match-score", ".play-tools"]) {
      assert.equal(await arena(page).locator(part).evaluate(opensMenu), false, part);
    }

    await Promise.all([ada, bob].map((each) => walk(each, "s", ({ y }) => y > 4.4)));
    await hit(ada, bob);
    await hit(bob, ada);
    const ping = Number.parseInt(await bob.page.locator(".play-ping").textContent(), 10);
    assert.ok(ping >= 90, `The ping is shown as ${ping} ms.`);

    await bob.page.reload();
    await arena(bob.page).waitFor();
    assert.ok(Number(await health(bob.page).textContent()) < 1000);
    await walk(bob, "s", ({ y }) => y > 4.4);
    const { x } = await ada.placeOnService();
    const isRight = (await bob.placeOnService()).x > x;
    await walk(bob, isRight ? "d" : "a", (place) => (isRight ? place.x : -place.x) > 7.4);

    const isFinished = async () => (await match.get(ada.path)).body.state === "finished";
    await lockOn(ada, bob);
    await holding(ada.page, "2", () => until("the match to end", isFinished));

    for (const { page: each } of [ada, bob]) {
      await each.getByText("Your rating", { exact: true }).waitFor();
    }
    const { changes } = (await match.get(`${ada.path}/ratings`)).body;
    const [won, lost] = [ada, bob].map(({ id }) => changes.find(({ player }) => player === id));
    assert.ok(won.after.mu > won.before.mu && lost.after.mu < lost.before.mu);
    assert.equal(await page.locator(".play-rating strong").textContent(), won.estimate.toFixed(2));

    assert.equal((await verify(match, await replayOf(match, ada))).verified, true);

    await button(page, "Play again").click();
    await page.getByRole("heading", { name: "Finding a match" }).waitFor();
  },
);
