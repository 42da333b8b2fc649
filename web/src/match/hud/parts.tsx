/** Small pieces that the panels around the arena share. */

import { clamp } from "../../math";
import { hexColor } from "../../theme/colors";
import type { Badge } from "../badges";
import type { Cast } from "../cast";
import { type MatchFrame, shareLeft } from "../frames";

/** What nearly every panel is drawn from. */
export interface Shown {
  cast: Cast;
  frame: MatchFrame;
}

/** A style that gives an element and its children the colour `--side`. */
export function tinted({ color }: { color: string }) {
  return { "--side": color };
}

export function Emblem({ badge }: { badge: Badge }) {
  return (
    <svg class="match-emblem" viewBox="-1.2 -1.2 2.4 2.4" aria-hidden="true">
      <path d={badge.emblem} fill={badge.color} />
    </svg>
  );
}

export function Name({ badge, children }: { badge: Badge; children: string }) {
  return (
    <span class="match-name" style={tinted(badge)}>
      <Emblem badge={badge} />
      <span class="truncate">{children}</span>
    </span>
  );
}

/** A bar that repeats a number shown elsewhere. */
export function Meter({ share }: { share: number }) {
  return (
    <span class="match-meter" aria-hidden="true">
      <span style={{ scale: `${clamp(share || 0, 0, 1)} 1` }} />
    </span>
  );
}

export function ModifierBar({ cast, frame, seat }: Shown & { seat: number }) {
  return (
    <span class="match-modifiers">
      {frame.effects
        .filter((effect) => effect.player === seat)
        .map((effect) => (
          <span
            key={effect.id}
            style={{
              "--side":
                effect.color === null
                  ? cast.playerBadge(frame, seat).color
                  : hexColor(effect.color),
              "--left": `${shareLeft(effect, frame.tick) * 100}%`,
            }}
          >
            {effect.harmful && "▾ "}
            {effect.label ?? effect.name}
            {effect.stacks > 1 && ` ×${effect.stacks}`}
          </span>
        ))}
    </span>
  );
}
