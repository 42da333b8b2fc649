import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.mjs";

const { anchorOf, BREAK_RANGE, Camera, framingOfBoth, LOCK_RANGE, TargetLock } = await importSource(
  "play/lock",
  "match/draw/camera",
);

const SELF = { x: 0, y: 0 };
const EAST = 0;
const [RIGHT, DOWN, LEFT, UP] = [
  { x: 90, y: 0 },
  { x: 0, y: 90 },
  { x: -90, y: 0 },
  { x: 0, y: -90 },
];

const enemy = (seat, x, y, radius = 0.5) => ({ seat, x, y, anchor: { x, y, radius } });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function lockedAmong(targets, aim = EAST) {
  const lock = new TargetLock();
  lock.follow(SELF, targets, 0);
  lock.toggle(aim);
  return lock;
}

test("the lock takes the enemy that is aimed at over a nearer one behind, and lets go", () => {
  const targets = [enemy(1, -4, 0), enemy(2, 10, 1), enemy(3, 16, 0)];
  const lock = lockedAmong(targets);
  assert.equal(lock.target.seat, 2);
  assert.equal(lockedAmong(targets, Math.PI).target.seat, 1);
  lock.toggle(EAST);
  assert.deepEqual([lock.target, lock.icon], [undefined, undefined]);
});

test("the lock is taken within its range, and holds a little beyond it", () => {
  assert.equal(lockedAmong([enemy(1, LOCK_RANGE + 0.1, 0)]).target, undefined);
  const lock = lockedAmong([enemy(1, LOCK_RANGE, 0)]);
  lock.follow(SELF, [enemy(1, BREAK_RANGE, 0)], 16);
  assert.equal(lock.target.seat, 1);
  lock.follow(SELF, [enemy(1, BREAK_RANGE + 0.1, 0)], 16);
  lock.follow(SELF, [enemy(1, 5, 0)], 16);
  assert.equal(lock.target, undefined);
});

test("the death of either breaks the lock, and a respawn does not mend it", () => {
  const targets = [enemy(1, 5, 0), enemy(2, 9, 9)];
  for (const [self, living] of [
    [SELF, targets.slice(1)],
    [undefined, targets],
  ]) {
    const lock = lockedAmong(targets);
    lock.follow(self, living, 16);
    lock.follow(SELF, targets, 16);
    assert.deepEqual([lock.target, lock.icon], [undefined, undefined]);
  }
});

test("a flick goes to the nearest target that way from the present one, or nowhere", () => {
  const targets = [enemy(1, 5, 0), enemy(2, 15, 1), enemy(3, 11, -2), enemy(4, 5, 3)];
  const lock = lockedAmong([...targets, enemy(5, 40, 0)]);
  const seats = [RIGHT, RIGHT, RIGHT, LEFT, LEFT, UP, DOWN].map((direction) => {
    lock.flick(direction);
    return lock.target.seat;
  });
  assert.deepEqual(seats, [3, 2, 2, 3, 1, 1, 4]);
});

test("a flick with no lock takes nobody", () => {
  const lock = new TargetLock();
  lock.follow(SELF, [enemy(1, 5, 0)], 0);
  lock.flick(RIGHT);
  assert.equal(lock.target, undefined);
});

test("the icon glides to the target's own anchor, and then keeps up with it", () => {
  const giantAt = (y) => {
    const body = { x: 12, y, radius: 2, aim: Math.PI / 2 };
    return { seat: 2, ...body, anchor: anchorOf(body, [0.5, 0.25]) };
  };
  assert.ok(distance(giantAt(0).anchor, { x: 11.5, y: 1 }) < 1e-9);
  const targets = [enemy(1, 5, 0), giantAt(0)];
  const lock = lockedAmong(targets);
  lock.follow(SELF, targets, 1000);
  lock.flick(RIGHT);
  assert.ok(distance(lock.icon, targets[0]) < 1e-3);

  let gap = Infinity;
  for (let picture = 0; picture < 40; picture++) {
    const giant = giantAt(picture * 0.1);
    lock.follow(SELF, [targets[0], giant], 16);
    const left = distance(lock.icon, giant.anchor);
    assert.ok(left < gap && (picture > 0 || left > 4), `The gap went from ${gap} to ${left}.`);
    gap = left;
  }
  assert.ok(gap < 1e-3 && Math.abs(lock.icon.radius - 2) < 1e-3);
});

test("the camera shows both, in any direction and window, to the lock's whole range", () => {
  const level = { left: -40, top: -40, width: 80, height: 80 };
  const views = [
    { width: 1280, height: 600 },
    { width: 360, height: 640 },
  ];
  for (const view of views) {
    for (let angle = 0; angle < 6.3; angle += 0.35) {
      const self = { x: 11, y: -11 };
      const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => part * BREAK_RANGE);
      const target = { x: self.x + x, y: self.y + y };
      const camera = new Camera();
      camera.aim(0, framingOfBoth(self, target, view, 35), view, level, Infinity);
      for (const point of [self, target]) {
        assert.ok(Math.abs(point.x - camera.x) * camera.zoom < view.width / 2);
        assert.ok(Math.abs(point.y - camera.y) * camera.zoom < view.height / 2);
      }
    }
  }
  assert.equal(framingOfBoth(SELF, { x: 3, y: 1 }, views[0], 35).zoom, 35);
});
