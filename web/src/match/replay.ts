/** Fetches a match's replay and makes it ready to play. */

import { api } from "../api/client";
import { Recording } from "../stream/recording";
import { readReplayFile } from "../stream/replay-file";
import { Cast } from "./cast";
import { frameBuilder, type MatchFrame } from "./frames";
import type { Setup } from "./model";

export interface Replay {
  file: Blob;
  cast: Cast;
  recording: Recording<MatchFrame>;
  /** The first tick of each round that was opened. */
  roundStarts: number[];
}

export async function loadReplay(
  id: string,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Replay> {
  const bytes = await api.match.get("/v1/matches/{id}/replay", { params: { id }, signal });
  const { setup, frames } = readReplayFile(new Uint8Array(bytes));
  const cast = new Cast(setup as Setup);
  const roundStarts: number[] = [];
  const onFrame = ({ round, tick }: MatchFrame) => {
    while (roundStarts.length <= (round?.index ?? 0)) {
      roundStarts.push(tick);
    }
  };
  const options = { onFrame, onProgress, signal };
  const recording = await Recording.index(frames, frameBuilder(cast), options);
  return { file: new Blob([bytes]), cast, recording, roundStarts };
}
