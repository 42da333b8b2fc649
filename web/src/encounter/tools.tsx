/** The sandbox's ways to change the game and its rules. */

import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction, useResource } from "../api/hooks";
import { ApiError } from "../api/http";
import { FoldedSection } from "../desk/parts";
import { Age } from "../ui/Age";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/Icon";
import { Loaded, Notice } from "../ui/states";
import { type Game, MOST_ENEMIES } from "./game";
import type { Rules } from "./model";
import type { Picked } from "./renderer";

const POLL_MS = 5000;
const STRIDE = 2;
const STRIDES: [name: string, icon: IconName, x: number, y: number][] = [
  ["left", "left", -STRIDE, 0],
  ["up", "up", 0, -STRIDE],
  ["down", "down", 0, STRIDE],
  ["right", "right", STRIDE, 0],
];

interface ToolProps {
  game: Game;
  /** Makes a change to the game, and has the director hear of it. */
  change(edit: () => void): void;
}

export function Arrivals({ game, change, rules }: ToolProps & { rules: Rules }) {
  const isFull = game.enemies.length >= MOST_ENEMIES;
  const arrival = (name: string, disabled: boolean, add: () => void) => (
    <Button small aria-label={`Add ${name}`} disabled={disabled} onClick={() => change(add)}>
      + {name}
    </Button>
  );
  return (
    <div class="row">
      {arrival("hero", !game.hasRoomForHero, () => game.addHero())}
      {Object.keys(rules.types).map((type) => arrival(type, isFull, () => game.addEnemy(type)))}
    </div>
  );
}

export function Actions({ game, change, picked: { side, id } }: ToolProps & { picked: Picked }) {
  const hero = side === "target" ? game.hero(id) : undefined;
  const action = (label: string, edit: () => void) => (
    <Button small onClick={() => change(edit)}>
      {label}
    </Button>
  );
  const resize = (by: number) => () => game.resizeBank(id, by);
  return (
    <div class="row">
      {!hero && action("Hurt", () => game.hurt(id))}
      {hero && action("Add a token", resize(1))}
      {hero && action("Take a token", resize(-1))}
      {action("Remove", () => game.remove(id))}
      {hero &&
        STRIDES.map(([name, icon, x, y]) => (
          <Button
            key={name}
            small
            icon={icon}
            aria-label={`Move ${name}`}
            onClick={() => change(() => game.place(id, { x: hero.at.x + x, y: hero.at.y + y }))}
          />
        ))}
    </div>
  );
}

export function RulesEditor({
  rules,
  onApply,
}: {
  rules: Rules;
  onApply(rules: Rules): Promise<void>;
}) {
  const [text, setText] = useState(() => JSON.stringify(rules, null, 2));
  const { run, busy, error } = useAction(() => onApply(JSON.parse(text)));
  return (
    <FoldedSection title="Rules">
      <textarea
        class="control encounter-rules"
        aria-label="Rules as JSON"
        value={text}
        wrap="off"
        spellcheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {error && (
        <Notice>
          {error instanceof ApiError && error.pointer && <code>{error.pointer}: </code>}
          {error.message}
        </Notice>
      )}
      <Button small busy={busy} onClick={() => run()}>
        Apply the rules
      </Button>
    </FoldedSection>
  );
}

export function Others({ ownId }: { ownId: string }) {
  const list = useResource((signal) => api.ai.get("/v1/encounters", { signal }), [ownId], POLL_MS);
  return (
    <FoldedSection title="Encounters to watch">
      <Loaded resource={list}>
        {({ items }) => (
          <ul>
            {items.map(({ id, created_at }) => (
              <li key={id}>
                <a href={`/encounters/${id}`}>{id}</a>{" "}
                <span class="hint">{id === ownId ? "this sandbox" : <Age at={created_at} />}</span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </FoldedSection>
  );
}
