// Levels for tests.

export const spawn = (base, x, y = 0) => ({ kind: "spawn", position: [x, y], base });
export const wall = (position, size) => ({ kind: "wall", position, size });

/** A floor with a spawn at each end, and these entities. */
export function floor([width, height], ...entities) {
  const end = width / 2 - 1;
  return { size: [width, height], entities: [spawn(0, -end), spawn(1, end), ...entities] };
}

/** Sites for every round type, near the ends and the centre of a floor of this width. */
export function everySite(width) {
  const x = width / 2 - 2;
  const site = (tags, position, more) => ({ kind: "site", tags, position, radius: 1, ...more });
  return [
    site(["domination", "pig"], [0, 0]),
    site(["push", "tug", "race"], [-x, 0], { base: 0, order: 0 }),
    site(["push", "tug", "race"], [x, 0], { base: 1, order: 1 }),
  ];
}
