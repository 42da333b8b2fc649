/** The player's health and abilities. Each ability is also a button, for a touch screen. */

import { humanize } from "../../format";
import { byId } from "../../match/frames";
import { Meter, ModifierBar, tinted } from "../../match/hud/parts";
import { clamp } from "../../math";
import { TICKS_PER_SECOND } from "../../stream/moment";
import { Icon, type IconName } from "../../ui/Icon";
import type { Slot } from "../abilities";
import { CAPS } from "../ControlsHelp";
import type { Piloted } from "./Hud";

/** A shorter wait than this many seconds is shown only by its shade. */
const COUNTED_SECONDS = 1;

interface ActionProps {
  icon: IconName;
  label: string;
  cap: string;
  isOn?: boolean;
  isBarred?: boolean;
  /** The share of its cooldown that is left, and that in seconds. */
  wait?: { share: number; seconds: number };
  onPress(): void;
}

function Action({ icon, label, cap, isOn, isBarred, wait, onPress }: ActionProps) {
  // At the touch and not the click, which a second finger would not get.
  const onPointerDown = (event: Event) => {
    event.preventDefault();
    onPress();
  };
  return (
    <button
      type="button"
      class="play-action"
      tabIndex={-1}
      style={{ "--wait": wait?.share ?? 0 }}
      aria-label={label}
      aria-pressed={isOn}
      aria-disabled={isBarred || Boolean(wait?.share)}
      onPointerDown={onPointerDown}
    >
      <span>{wait?.seconds ? <b>{Math.ceil(wait.seconds)}</b> : <Icon name={icon} />}</span>
      <span class="truncate">{label}</span>
      <kbd>{cap}</kbd>
    </button>
  );
}

/** A kit names no icons, so an ability's goes by what it does. */
function iconOf({ ability }: Slot): IconName {
  const action = ability.actions?.at(0);
  switch (action?.type) {
    case "projectile":
      return action.lobbed ? "bomb" : "bolt";
    case "dash":
      return action.effects?.length ? "blade" : "dash";
    case "area":
      return "burst";
    default:
      return "shield";
  }
}

function waitOf({ readyAt, cooldown }: Slot, now: number) {
  const ticks = clamp(readyAt - now, 0, cooldown);
  const isCounted = cooldown > COUNTED_SECONDS * TICKS_PER_SECOND;
  return { share: ticks / (cooldown || 1), seconds: isCounted ? ticks / TICKS_PER_SECOND : 0 };
}

function Health({ cast, frame, pilot: { seat } }: Piloted) {
  const body = byId(frame.players, seat);
  return body ? (
    <section class="play-health" style={tinted(cast.playerBadge(frame, seat))} aria-label="Health">
      <ModifierBar cast={cast} frame={frame} seat={seat} />
      <p>
        <strong>{body.health}</strong>
        {body.shield > 0 && <b>+{body.shield}</b>}
        <span class="hint truncate">
          <bdi>{cast.playerName(seat)}</bdi> · Level {body.level}
        </span>
      </p>
      <Meter share={body.health / body.max_health} />
    </section>
  ) : null;
}

export function ActionBar(props: Piloted) {
  const { hands, avatar, lock } = props.pilot;
  const caps = CAPS[hands?.device.name ?? "keyboard"];
  const callsToDance = props.frame.markers.some(({ kind }) => kind === "perform");
  return (
    <div class="play-bar" data-device={hands?.device.name}>
      <Health {...props} />
      <section class="play-actions" aria-label="Abilities">
        {avatar.abilities.slots.map((slot, index) => (
          <Action
            key={index}
            icon={iconOf(slot)}
            label={humanize(slot.name)}
            cap={caps.slots[index]}
            isBarred={slot.isBarred}
            wait={waitOf(slot, avatar.made)}
            onPress={() => hands?.tap({ buttons: 1 << index })}
          />
        ))}
        <Action
          icon="target"
          label="Lock"
          cap={caps.lock[0]}
          isOn={lock.target !== undefined}
          onPress={() => hands?.tap({ togglesLock: true })}
        />
        {callsToDance && (
          <Action
            icon="note"
            label="Dance"
            cap={caps.perform[0]}
            isOn={props.pilot.self?.row.performing}
            onPress={() => hands?.keepPerforming()}
          />
        )}
      </section>
    </div>
  );
}
