/** A replay's controls: play and pause, the seek bar with a mark for each round, and the speed. */

import { formatDuration } from "../../format";
import { TICKS_PER_SECOND } from "../../stream/moment";
import type { ReplayPlayer } from "../../stream/replay-player";
import { Button } from "../../ui/Button";
import type { MatchFrame } from "../frames";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export interface TransportActions {
  seek(tick: number): void;
  togglePlaying(): void;
  setSpeed(speed: number): void;
}

interface TransportProps {
  player: ReplayPlayer<MatchFrame>;
  roundStarts: number[];
  actions: TransportActions;
}

export function Transport({ player, roundStarts, actions }: TransportProps) {
  const { lastTick } = player.recording;
  const percentAt = (tick: number) => `${(tick / Math.max(lastTick, 1)) * 100}%`;
  const time = formatDuration(player.tick / TICKS_PER_SECOND);
  return (
    <div class="match-transport">
      <Button
        small
        variant="primary"
        icon={player.isPlaying ? "pause" : "play"}
        aria-label={player.isPlaying ? "Pause" : "Play"}
        onClick={actions.togglePlaying}
      />
      <span class="match-time">
        {time} <span class="hint">/ {formatDuration(lastTick / TICKS_PER_SECOND)}</span>
      </span>
      <div class="match-seek">
        <div class="match-seek-track" style={{ "--played": percentAt(player.tick) }}>
          {roundStarts.slice(1).map((tick) => (
            <span key={tick} style={{ left: percentAt(tick) }} />
          ))}
        </div>
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={time}
          max={lastTick}
          value={player.tick}
          onInput={(event) => actions.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <select
        class="control"
        aria-label="Speed"
        value={player.speed}
        onChange={(event) => actions.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}
