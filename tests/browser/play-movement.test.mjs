// tests/unit/arena/test_movement_vectors.c holds the arena to the same vectors.

import assert from "node:assert/strict";
import { test } from "node:test";
import { endsOf, vectors } from "./support/walks.mjs";

/** Adding zero makes the two zeros one. */
const asFloats = (end) => end.map((value) => Math.fround(value) + 0);

for (const walk of vectors.walks) {
  test(`the viewer's movement matches the shared vector: ${walk.name}`, () => {
    assert.deepEqual(
      endsOf(walk).map((end) => end.map((value) => value + 0)),
      walk.legs.map((leg) => asFloats(leg.end)),
    );
  });
}
