/** How a team or a side is recognised: by a colour, and also by an emblem. */

import { blend, INK } from "../theme/colors";
import { TEAM_COLORS, teamColors } from "../theme/teams";

export interface Badge {
  /** Differs between the sides of a round. */
  index: number;
  color: string;
  /** An SVG path within a radius of about 1. */
  emblem: string;
}

const EMBLEMS = [
  "M0-1 1.05.8H-1.05Z",
  "M-.9 0A.9.9 0 1 0 .9 0A.9.9 0 1 0-.9 0Z",
  "M-.8-.8H.8V.8H-.8Z",
  "M0-1.1.32-.38 1.1-.3.52.22.68 1 0 .6-.68 1-.52.22-1.1-.3-.32-.38Z",
  "M0-1.1.9 0 0 1.1-.9 0Z",
  "M-.33-1H.33V-.33H1V.33H.33V1H-.33V.33H-1V-.33H-.33Z",
  "M-1-.8 0-.2 1-.8V.2L0 .9-1 .2Z",
];

export const NO_BADGE: Badge = { index: 0, color: "#c4cbdb", emblem: EMBLEMS[1] };

function badgeOf(color: string, index: number): Badge {
  return { index, color, emblem: EMBLEMS[index % EMBLEMS.length] };
}

export function teamBadges(teams: readonly { name: string }[]): Badge[] {
  return teamColors(teams.map((team) => team.name)).map(badgeOf);
}

/** For a side that is no team. Past the palette's end, its colours return in other shades. */
export function spareBadge(side: number): Badge {
  const color = TEAM_COLORS[side % TEAM_COLORS.length];
  const shades = [
    color,
    blend(color, "#ffeedd", 0.45),
    blend(color, INK, 0.3),
    blend(color, "#9aa0b0", 0.5),
  ];
  return badgeOf(shades[Math.floor(side / TEAM_COLORS.length) % shades.length], side);
}
