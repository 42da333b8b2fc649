import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.mjs";

const { Gamepads, isIdle, KeyboardAndMouse, sizeOf, TouchSticks } = await importSource(
  ...["gamepad", "intent", "keyboard", "touch"].map((name) => `play/input/${name}`),
);

function padWith(axes, ...pressed) {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
  return { axes, buttons, timestamp: 1 };
}

test("a diagonal is no faster, and opposite keys cancel", () => {
  const keyboard = new KeyboardAndMouse();
  keyboard.press("KeyW");
  keyboard.press("KeyD");
  const { move } = keyboard.take();
  assert.ok(move.x > 0 && move.y === -move.x && Math.abs(sizeOf(move) - 1) < 1e-9);
  keyboard.press("KeyS");
  assert.deepEqual(keyboard.take().move, { x: 1, y: 0 });
  keyboard.releaseAll();
  assert.ok(isIdle(keyboard.take()));
});

test("a click between two ticks counts once, and a repeating key locks once", () => {
  const keyboard = new KeyboardAndMouse();
  keyboard.press("Mouse2");
  keyboard.release("Mouse2");
  keyboard.press("Digit5");
  const ticks = [0, 1].map(() => {
    keyboard.press("KeyC");
    const { buttons, togglesLock } = keyboard.take();
    return [buttons, togglesLock];
  });
  assert.deepEqual(ticks, [
    [0b10010, true],
    [0b10000, false],
  ]);
  assert.equal(keyboard.press("Tab"), false);
});

test("a quick stroke of the mouse is one flick, and a slow one is none", () => {
  const flicksOf = (pixelsPerMillisecond) => {
    const mouse = new KeyboardAndMouse();
    const flicks = [];
    for (let x = 0; x <= 200; x += 10) {
      mouse.point({ x: 300 - x, y: 50 }, x / pixelsPerMillisecond);
      flicks.push(mouse.take().flick);
    }
    assert.deepEqual(mouse.aim, { at: { x: 100, y: 50 } });
    return flicks.filter(Boolean).map(({ x, y }) => [Math.sign(x), y]);
  };
  assert.deepEqual(flicksOf(1.5), [[-1, 0]]);
  assert.deepEqual(flicksOf(0.3), []);
});

test("a stick's drift is ignored, and its travel sets the pace", () => {
  let pads = [null];
  const gamepads = new Gamepads(() => pads);
  assert.ok(isIdle(gamepads.take()));
  pads = [null, padWith([0.12, -0.1, 0.1, 0.1])];
  assert.ok(isIdle(gamepads.take()));
  assert.equal(gamepads.aim, undefined);
  pads = [padWith([0.6, 0, 0, 0], 7, 0, 3)];
  const { move, buttons, performs } = gamepads.take();
  assert.deepEqual([move.x.toFixed(3), move.y, buttons, performs], ["0.500", 0, 0b101, true]);
  pads = [padWith([1, 1, 0, 0])];
  assert.ok(sizeOf(gamepads.take().move) <= 1 + 1e-9);
});

test("the right stick flicks once for each push, and keeps its aim when let go", () => {
  let pad;
  const gamepads = new Gamepads(() => [pad]);
  const ticks = [0.5, 1, 0.6, 1, 0, -1, 0].map((y) => {
    pad = padWith([0, 0, 0, y], 11);
    return gamepads.take();
  });
  assert.deepEqual(
    ticks.map(({ flick }) => flick?.y ?? 0),
    [0, 1, 0, 0, 0, -1, 0],
  );
  assert.equal(ticks.filter(({ togglesLock }) => togglesLock).length, 1);
  assert.deepEqual(gamepads.aim, { toward: { x: 0, y: -1 } });
});

test("two fingers move and fire at once", () => {
  const touch = new TouchSticks();
  touch.begin(1, "move", { x: 50, y: 400 });
  touch.begin(2, "aim", { x: 300, y: 400 });
  touch.drag(1, { x: 50, y: 300 });
  touch.drag(2, { x: 360, y: 400 });
  const { move, buttons } = touch.take();
  assert.deepEqual([move.x, Math.round(move.y), buttons], [0, -1, 1]);
  touch.end(1);
  touch.end(2);
  assert.ok(isIdle(touch.take()));
  assert.ok(touch.aim.toward.x > 0.99);
});
