/**
 * The colours of teams, for a dark background. They differ in lightness as well as hue, and the
 * earlier ones are the furthest apart, also for colour-blind people. Sixteen cannot all be told
 * apart at a glance by anyone, so always show a team's name beside its colour.
 */

const PALETTE = [
  { color: "#ff6b45", names: ["Red", "Scarlet", "Coral"] },
  { color: "#4aa8ff", names: ["Blue", "Azure", "Sky"] },
  { color: "#6cf5b8", names: ["Green", "Emerald", "Mint"] },
  { color: "#f5e216", names: ["Gold", "Yellow"] },
  { color: "#a144f1", names: ["Violet", "Purple"] },
  { color: "#ff9f00", names: ["Orange", "Amber"] },
  { color: "#1fa386", names: ["Teal", "Cyan", "Aqua", "Turquoise"] },
  { color: "#f5a8cc", names: ["Pink", "Rose", "Magenta"] },
  { color: "#bbff8d", names: ["Lime"] },
  { color: "#b5bcff", names: ["Indigo", "Lavender", "Lilac"] },
  { color: "#965c08", names: ["Brown", "Bronze", "Copper"] },
  { color: "#ffffff", names: ["White", "Ivory"] },
  { color: "#b42d64", names: ["Maroon", "Crimson", "Ruby"] },
  { color: "#415eb6", names: ["Navy", "Cobalt"] },
  { color: "#8a9b1e", names: ["Olive", "Khaki"] },
  { color: "#70819b", names: ["Grey", "Gray", "Silver", "Black"] },
];

/** What the match service calls teams that are given no name. */
export const USUAL_TEAM_NAMES: readonly string[] = PALETTE.map((entry) => entry.names[0]);

export const TEAM_COLORS: readonly string[] = PALETTE.map((entry) => entry.color);

function colorNamedBy(name: string): string | undefined {
  const words = name.toLowerCase().split(/[^\p{L}]+/u);
  const isMentioned = (colorName: string) => words.includes(colorName.toLowerCase());
  return PALETTE.find((entry) => entry.names.some(isMentioned))?.color;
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
