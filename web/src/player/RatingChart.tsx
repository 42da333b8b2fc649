/** A rating through its changes, evenly spaced, since matches come in bursts. */

import type uPlot from "uplot";
import { formatCount, formatRating } from "../format";
import { Age } from "../ui/Age";
import { Chart, type Look } from "../ui/Chart";
import { estimateOf, type RatingChange, RatingDelta, SIGMAS } from "./RatingDelta";

const MOST_DOTS = 40;

const REASONS = { match: "Match", void: "Match voided", set: "Set by the operator" };

/** Point 0 is the rating before the first change. */
function columnsOf(changes: readonly RatingChange[]): uPlot.AlignedData {
  const ratings = [changes[0].before, ...changes.map((change) => change.after)];
  return [
    [...ratings.keys()],
    ratings.map(({ mu, sigma }) => mu + SIGMAS * sigma),
    ratings.map(({ mu }) => mu),
    ratings.map(estimateOf),
  ];
}

function lookOf(count: number): Look {
  const bare = { show: false };
  return (token) => ({
    series: [
      {},
      { stroke: `${token("info")}40`, points: bare },
      { stroke: token("info"), width: 1.5, dash: [5, 4], points: bare },
      {
        stroke: token("accent"),
        width: 2.5,
        points: { show: count <= MOST_DOTS, size: 6, fill: token("accent") },
      },
    ],
    bands: [{ series: [1, 3], fill: `${token("info")}18` }],
  });
}

function Readout({ changes, point }: { changes: readonly RatingChange[]; point: number }) {
  const change = changes[point - 1];
  const rating = change?.after ?? changes[0].before;
  const isNewSeason = point > 1 && changes[point - 2].season !== change.season;
  return (
    <>
      <span class="chart-key chart-key-line">
        Rating <b>{formatRating(estimateOf(rating))}</b>
        {change && <RatingDelta change={change} />}
      </span>
      <span class="chart-key chart-key-dashes">
        Skill <b>{formatRating(rating.mu)}</b>
      </span>
      <span class="chart-key chart-key-band">
        Uncertainty <b>± {formatRating(SIGMAS * rating.sigma)}</b>
      </span>
      <span class="hint">
        {change ? (
          <>
            {isNewSeason && `Season ${change.season} begins · `}
            {REASONS[change.reason]} · <Age at={change.changed_at} />
          </>
        ) : (
          "At the start"
        )}
      </span>
    </>
  );
}

/** `changes` are oldest first, and at least one. */
export function RatingChart({ changes }: { changes: readonly RatingChange[] }) {
  return (
    <Chart
      label={`The rating over ${formatCount(changes.length, "change")}`}
      columns={columnsOf(changes)}
      look={lookOf(changes.length)}
      readout={(point) => <Readout changes={changes} point={point} />}
    >
      Each step is a match or a correction. The true skill almost surely lies in the band, whose
      lower edge is the rating.
    </Chart>
  );
}
