import { playerApi } from "../api/client";
import { navigate } from "../app/router";

/** Gives up the player's seat in a match. */
export function leaveSeat(id: string): Promise<unknown> {
  return playerApi.delete("/v1/matches/{id}/seats/{seat}", { params: { id, seat: "mine" } });
}

/** The same, from the match's own page, which then has nothing left to show. */
export async function leaveMatchPage(id: string): Promise<void> {
  await leaveSeat(id);
  navigate("/play");
}
