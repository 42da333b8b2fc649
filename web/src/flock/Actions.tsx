/** What the player can do, as buttons and as keys. */

import { humanize } from "../format";
import { useKeys } from "../ui/keys";
import { deedSprite, foodSprite } from "./draw/sprites";
import type { FoodKind, Input } from "./model";
import { Picture } from "./Picture";

const FOODS: [FoodKind, string][] = [
  ["orange", "The healthiest, but only the very hungry want it"],
  ["apple", "Healthy, and fairly tasty"],
  ["banana", "Tasty, and fairly healthy"],
  ["chocolate", "Irresistible, and leaves them cross and hungrier"],
];

const DEEDS = [
  ["dash", " ", "Dodges a strike, and frightens those nearby"],
  ["smile", "e", "Warms those nearby to you"],
  ["pet", "f", "Welcome to a friend, and resented by a foe"],
] as const;

function listActions() {
  const deeds = DEEDS.map(([action, key, hint]) => {
    return { name: action, key, hint, sprite: deedSprite(action), input: { action } };
  });
  const feeds = FOODS.map(([food, hint], index) => {
    const input: Input = { action: "feed", food };
    return { name: food, key: String(index + 1), hint, sprite: foodSprite(food), input };
  });
  return [...deeds, ...feeds];
}

export function Actions({ send }: { send(input: Input): void }) {
  const actions = listActions();
  useKeys(
    actions.map(({ name, key, input }) => ({ keys: [key], label: name, act: () => send(input) })),
  );
  return (
    <div class="flock-actions" role="toolbar" aria-label="Actions">
      {actions.map(({ name, key, hint, sprite, input }) => (
        <button
          key={name}
          type="button"
          title={hint}
          // A button that took the focus would take the space bar too.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => send(input)}
        >
          <Picture of={sprite} />
          {humanize(name)}
          <kbd>{key === " " ? "Space" : key.toUpperCase()}</kbd>
        </button>
      ))}
    </div>
  );
}
