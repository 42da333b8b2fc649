/** What a player, as against a spectator, changes in each picture. */

import type { Moment } from "../../stream/moment";
import type { MatchFrame } from "../frames";
import type { Framing, Size } from "./camera";
import type { Scene } from "./scene";
import type { Box } from "./shapes";

export type Placing = Pick<Scene, "figures" | "next">;

export interface Steering {
  /** Moves what is the player's own. `sight` is the part of the level that was last in view. */
  restage(placing: Placing, moment: Moment<MatchFrame>, sight: Box): Placing;
  /** Where the camera should head, and what it must stay within. */
  frame(usual: Framing, view: Size, level: Box): { framing: Framing; bounds: Box };
  paint(scene: Scene, layer: "floor" | "air"): void;
}
