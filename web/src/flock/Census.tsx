/** How the whole flock feels, and what it is doing. */

import { humanize } from "../format";
import { creatureSprite } from "./draw/sprites";
import { Gauge } from "./Gauge";
import type { CensusRow } from "./model";
import { Picture } from "./Picture";

const ACTIONS = ["free_roam", "spiral", "eat", "circle_attack", "army"] as const;

export function Census({ census, total }: { census: CensusRow; total: number }) {
  const camps = [
    { name: "Foes", count: census.foes, sprite: creatureSprite(0, "foe") },
    {
      name: "Strangers",
      count: total - census.foes - census.friends,
      sprite: creatureSprite(5, "stranger"),
    },
    { name: "Friends", count: census.friends, sprite: creatureSprite(10, "friend") },
  ];
  return (
    <section class="flock-section" aria-label="Census">
      <ul class="flock-camps">
        {camps.map(({ name, count, sprite }) => (
          <li key={name}>
            <Picture of={sprite} />
            <strong>{count.toLocaleString("en")}</strong> <span class="hint">{name}</span>
          </li>
        ))}
      </ul>
      <ul>
        {ACTIONS.map((action) => (
          <Gauge key={action} label={humanize(action)} share={census[action] / total}>
            {census[action].toLocaleString("en")}
          </Gauge>
        ))}
      </ul>
    </section>
  );
}
