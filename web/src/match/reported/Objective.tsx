/** The state of the round's markers, which here have no place. Like drawing, it goes by their kind. */

import { humanize } from "../../format";
import { Icon, type IconName } from "../../ui/Icon";
import { NO_BADGE } from "../badges";
import { Meter, type Shown, tinted } from "../hud/parts";
import type { MarkerRow } from "../model";

interface Reading {
  icon: IconName;
  title: string;
  state: string;
  color: string;
}

const TITLES = new Map([
  ["pig", "The pig"],
  ["crown", "The giant"],
]);

function describeHold({ cast, frame }: Shown, { owner, claimant, contested }: MarkerRow): string {
  if (contested) {
    return "Contested";
  }
  if (claimant !== null && claimant !== owner) {
    return `Being taken by ${cast.sideName(frame, claimant)}`;
  }
  return owner === null ? "Neutral" : `Held by ${cast.sideName(frame, owner)}`;
}

/** Undefined for a marker that is only a place, such as a checkpoint. */
function readMarker({ cast, frame }: Shown, marker: MarkerRow): Reading | undefined {
  const { kind, look, label, owner, carrier, active } = marker;
  const title = TITLES.get(look ?? "") ?? `${humanize(look ?? "marker")} ${label ?? ""}`;
  const { color } = cast.sideBadge(frame, owner);
  switch (kind) {
    case "hold":
      return { icon: "flag", title, color, state: describeHold({ cast, frame }, marker) };
    case "carry":
      return {
        icon: "trophy",
        title,
        color,
        state: carrier === null ? "Loose" : `Carried by ${cast.playerName(carrier)}`,
      };
    case "hunt":
      return { icon: "target", title, color, state: cast.playerName(carrier) };
    case "freeze":
      return active
        ? { icon: "pause", title, color: "var(--bad)", state: "Nobody may move" }
        : { icon: "play", title, color: "var(--good)", state: "Free to move" };
    case "go":
      return owner === null
        ? undefined
        : {
            icon: "target",
            title: `${title} of ${cast.sideName(frame, owner)}`,
            color,
            state: active ? "Ready" : "Resting",
          };
    default:
      return undefined;
  }
}

export function Objective({ cast, frame }: Shown) {
  const tiles = frame.markers.flatMap((marker) => {
    const reading = readMarker({ cast, frame }, marker);
    if (!reading) {
      return [];
    }
    const claim = cast.sideBadge(frame, marker.claimant);
    return (
      <li key={marker.id} style={tinted(reading)}>
        <Icon name={reading.icon} />
        <h3 class="eyebrow truncate">{reading.title}</h3>
        <p class="truncate">{reading.state}</p>
        {marker.progress > 0 && (
          <div style={tinted(claim === NO_BADGE ? reading : claim)}>
            <Meter share={marker.progress} />
          </div>
        )}
      </li>
    );
  });
  return tiles.length > 0 ? (
    <ul class="reported-objective" aria-label="Objective">
      {tiles}
    </ul>
  ) : null;
}
