import type { QueueStatus } from "../queue";

/** How the cards of the play page act for the player. */
export interface Doing {
  /** First makes them a guest, under the name in the field. */
  asNamed(act: () => Promise<void>): Promise<void>;
  /** The same, for a request that answers with their status. */
  change(request: () => Promise<QueueStatus>): Promise<void>;
}
