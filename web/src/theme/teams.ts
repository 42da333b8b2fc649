/**
 * The colours of teams, for a dark background. They differ in lightness as well as hue, and the
 * earlier ones are the furthest apart, also for colour-blind people. Sixteen cannot all be told
 * apart at a glance by anyone, so always show a team's name beside its colour.
 */

const PALETTE = [
  { color: "#ff6b45", words: ["red", "scarlet"] },
  { color: "#4aa8ff", words: ["blue", "azure"] },
  { color: "#7df0c0", words: ["green", "emerald", "mint"] },
  { color: "#ffe14d", words: ["yellow", "gold"] },
  { color: "#8a5cf5", words: ["purple", "violet"] },
  { color: "#ffa62b", words: ["orange", "amber"] },
  { color: "#ff9ecb", words: ["pink", "rose"] },
  { color: "#7ae7ff", words: ["cyan", "aqua", "sky"] },
  { color: "#f7f7fa", words: ["white", "ivory"] },
  { color: "#14a394", words: ["teal", "turquoise"] },
  { color: "#a8d94a", words: ["lime"] },
  { color: "#d946b8", words: ["magenta", "fuchsia"] },
  { color: "#a8703c", words: ["brown", "bronze", "copper"] },
  { color: "#c3b5ff", words: ["lavender", "lilac", "indigo"] },
  { color: "#d62f55", words: ["crimson", "maroon", "ruby"] },
  { color: "#8b93a3", words: ["grey", "gray", "silver", "black"] },
];

export const TEAM_COLORS: readonly string[] = PALETTE.map((entry) => entry.color);

function colorNamedBy(name: string): string | undefined {
  const words = name.toLowerCase().split(/[^\p{L}]+/u);
  return PALETTE.find((entry) => entry.words.some((word) => words.includes(word)))?.color;
}

/**
 * A colour for each team of a match, in order. A team that is named after a colour gets it, and
 * the others take the first ones that are left. Colours repeat only past sixteen.
 */
export function teamColors(names: readonly string[]): string[] {
  const free = new Set(TEAM_COLORS);
  const named = names.map(colorNamedBy).map((color) => (color && free.delete(color) ? color : ""));
  const rest = [...free];
  return named.map(
    (color, index) => color || rest.shift() || TEAM_COLORS[index % TEAM_COLORS.length],
  );
}
