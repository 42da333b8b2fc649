import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.mjs";

const { TEAM_COLORS, USUAL_TEAM_NAMES, teamColors } = await importSource("theme/teams");

// On linear RGB, from the model of Machado, Oliveira and Fernandes (2009) at full severity.
const VISIONS = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
const RGB_TO_CONES = [0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.63];
const CONES_TO_OKLAB = [0.2105, 0.7936, -0.0041, 1.978, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087];

function multiply(matrix, [x, y, z]) {
  return [0, 3, 6].map((row) => matrix[row] * x + matrix[row + 1] * y + matrix[row + 2] * z);
}

/** The colour in Oklab, where a distance of about 0.02 can just be noticed. */
function asSeen(color, vision) {
  const linear = [1, 3, 5]
    .map((start) => Number.parseInt(color.slice(start, start + 2), 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  const seen = multiply(vision, linear).map((value) => Math.min(Math.max(value, 0), 1));
  return multiply(CONES_TO_OKLAB, multiply(RGB_TO_CONES, seen).map(Math.cbrt));
}

function leastDistance(colors, vision) {
  const points = colors.map((color) => asSeen(color, vision));
  const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
  return Math.min(...points.flatMap((a, i) => points.slice(0, i).map((b) => distance(a, b))));
}

for (const [name, vision] of Object.entries(VISIONS)) {
  test(`team colours stay apart under ${name} vision, the first ones most`, () => {
    for (const [count, least] of Object.entries({ 2: 0.2, 4: 0.12, 8: 0.07, 16: 0.05 })) {
      const distance = leastDistance(TEAM_COLORS.slice(0, Number(count)), vision);
      assert.ok(distance >= least, `Two of the first ${count} are only ${distance} apart.`);
    }
  });
}

test("a team that is named after a colour gets it, and the others take what is left", () => {
  const [red, blue, green, gold] = TEAM_COLORS;
  assert.deepEqual(teamColors(["Blue", "Red"]), [blue, red]);
  assert.deepEqual(teamColors(["Owls", "the RED barons", "Yellow"]), [blue, red, gold]);
  assert.deepEqual(teamColors(["Fred", "Bored", "Blue"]), [red, green, blue]);
  assert.deepEqual(teamColors(USUAL_TEAM_NAMES), TEAM_COLORS);
});

test("sixteen teams never share a colour", () => {
  assert.equal(new Set(teamColors(Array(16).fill("Red"))).size, 16);
});
