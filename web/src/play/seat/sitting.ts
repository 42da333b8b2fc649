import type { Cast } from "../../match/cast";
import type { Match } from "../../match/model";

export interface Sitting {
  match: Match;
  cast: Cast;
  /** The player's own. */
  seat: number;
  /** Fetches `match` again. */
  reload(): void;
}
