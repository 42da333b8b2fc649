/** The share of targets that were hit in each region. The weak ones are bright. */

import { Card } from "../../ui/Card";
import { EmptyState } from "../../ui/states";
import type { Stats } from "./measures";
import { type Cell, RegionMap, regionName } from "./RegionMap";

/** The scale reaches at least this far, so that a few misses do not glare. */
const LEAST_RANGE = 0.5;

const percent = (share: number) => `${Math.round(share * 100)}%`;

function Regions({ targets, hits }: { targets: number[]; hits: number[] }) {
  const misses = targets.map((count, region) => count - hits[region]);
  const missShares = misses.map((count, region) => count && count / targets[region]);
  const range = Math.max(LEAST_RANGE, ...missShares);
  const cells = targets.map((count, region): Cell => {
    if (count === 0) {
      return { figure: "–" };
    }
    const share = missShares[region];
    return { heat: share / range, figure: percent(1 - share), detail: `${hits[region]}/${count}` };
  });
  const [worst] = [...misses.keys()].sort(
    (a, b) => misses[b] - misses[a] || missShares[b] - missShares[a],
  );
  return (
    <div class="results-heat">
      <RegionMap label="Targets hit in each region" cells={cells} />
      <p class="results-scale hint">
        100% hit <i /> {percent(1 - range)} hit
      </p>
      <p class="hint">
        {misses[worst] > 0
          ? `Most misses: ${regionName(worst).toLowerCase()}.`
          : "No target was missed."}
      </p>
    </div>
  );
}

export function HeatMap({ map }: { map: Stats["heat_map"] }) {
  const targets = map.targets.flat();
  return (
    <Card title="Heat map">
      {targets.some(Boolean) ? (
        <Regions targets={targets} hits={map.hits.flat()} />
      ) : (
        <EmptyState icon="target" title="No targets to map">
          <p>A target counts once it is hit or missed.</p>
        </EmptyState>
      )}
    </Card>
  );
}
