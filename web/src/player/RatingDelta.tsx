import type { MatchSchema } from "../api/types";
import { formatRating } from "../format";

export type RatingChange = MatchSchema<"RatingChange">;

/** A rating on the board lies this many sigmas under mu. */
export const SIGMAS = 3;

export function estimateOf({ mu, sigma }: RatingChange["before"]): number {
  return mu - SIGMAS * sigma;
}

/** How far a change moved the rating that boards rank by. */
export function gainOf({ before, estimate }: RatingChange): number {
  return estimate - estimateOf(before);
}

export function RatingDelta({ change }: { change: RatingChange }) {
  const delta = Math.round(gainOf(change) * 100) / 100;
  const [tone, sign] = delta > 0 ? ["good", "+"] : delta < 0 ? ["bad", "−"] : ["neutral", "±"];
  return (
    <b class={`player-delta tone-${tone}`}>
      {sign}
      {formatRating(Math.abs(delta))}
    </b>
  );
}
