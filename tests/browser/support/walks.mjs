// Runs the walks of tests/vectors/movement.json through the viewer's movement. After a deliberate
// change to movement, `node tests/browser/support/walks.mjs` records where they now end, and the
// C test of the same file says whether the arena agrees. Run `make format` afterwards.

import { readFileSync, writeFileSync } from "node:fs";
import { importSource } from "./source.mjs";

const FILE = "tests/vectors/movement.json";

const motion = await importSource("play/motion/body", "play/motion/space", "play/motion/vec2");
const { Space, moveOf, stepBody, vec2, ZERO } = motion;

export const vectors = JSON.parse(readFileSync(FILE, "utf8"));

/** The position and the velocity at the end of each leg. */
export function endsOf({ start, speed, radius, legs }) {
  const space = new Space(vectors.level, ["combat"]);
  let body = { position: vec2(...start), velocity: ZERO, dashTicks: 0, arenaTick: 0 };
  Object.assign(body, { speed: Math.fround(speed), radius: Math.fround(radius) });
  return legs.map(({ ticks, move: [moveX, moveY], held = false, dash }) => {
    body.isHeld = held;
    Object.assign(body, dash && { dashVelocity: vec2(dash[0], dash[1]), dashTicks: dash[2] });
    for (let tick = 0; tick < ticks; tick++) {
      body = stepBody(body, moveOf({ moveX, moveY }), space);
    }
    return [body.position.x, body.position.y, body.velocity.x, body.velocity.y];
  });
}

if (process.argv[1]?.endsWith("walks.mjs")) {
  for (const walk of vectors.walks) {
    endsOf(walk).forEach((end, index) => {
      // Nine digits tell any two floats apart.
      walk.legs[index].end = end.map((value) => Number(value.toPrecision(9)));
    });
  }
  const oneLine = (text) => text.replaceAll(/\s+/g, " ");
  const text = JSON.stringify(vectors, null, 2).replaceAll(/\{\s+"(ticks|kind)"[^}]*\}/g, oneLine);
  writeFileSync(FILE, `${text}\n`);
}
