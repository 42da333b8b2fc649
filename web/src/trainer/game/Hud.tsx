/** What lies over the range in play. Only the crosshair's own feedback is near the middle. */

import { formatDuration, formatPoints } from "../../format";
import { clamp } from "../../math";
import { useStore } from "../../store";
import { Badge } from "../../ui/Badge";
import { Crosshair } from "../setup/Crosshair";
import type { Game } from "./game";
import type { SessionRow } from "./model";

/** A shot within this share of the mode's window is called perfect. */
const PERFECT_SHARE = 0.15;

const UNRANKED: Record<string, string> = {
  slow_clock: "this page's clock ran slower than the server's",
  chosen_seed: "the seed was chosen",
  too_many_pauses: "paused too often",
  ended_early: "ended early",
  not_played: "no input arrived",
};

function accuracyOf({ shots, shots_landed, tracking, tracking_landed }: SessionRow): string {
  const share = shots > 0 ? shots_landed / shots : tracking_landed / tracking;
  return Number.isNaN(share) ? "–" : `${Math.round(share * 100)}%`;
}

function Figure({ label, value }: { label: string; value: string | number }) {
  return (
    <div>
      <dt class="eyebrow">{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Feedback({ game }: { game: Game }) {
  const strikes = useStore(game.strikes);
  const verdict = useStore(game.verdict);
  const offset = verdict?.offset ?? 0;
  const isPerfect = Math.abs(offset) <= PERFECT_SHARE * game.session.setup.window;
  const side = offset < 0 ? "early" : "late";
  // A new key makes a new element, whose animation starts afresh.
  return (
    <>
      {strikes > 0 && (
        <svg key={strikes} class="range-strike" viewBox="-24 -24 48 48" aria-hidden="true">
          <path d="M9 9l7 7M-9 9l-7 7M9 -9l7 -7M-9 -9l-7 -7" />
        </svg>
      )}
      {verdict && verdict.points > 0 && (
        <p key={`at ${verdict.at}`} class={`range-verdict range-${isPerfect ? "perfect" : side}`}>
          <strong>+{verdict.points}</strong>
          {isPerfect ? "Perfect" : `${Math.round(Math.abs(offset) * 1000)} ms ${side}`}
        </p>
      )}
    </>
  );
}

function Call({ game, standing }: { game: Game; standing: SessionRow }) {
  const time = game.feed.clock.at(performance.now());
  let call: string | undefined;
  if (standing.state === "paused") {
    call = game.pilot ? (game.pilot.locked.value ? "Ready" : undefined) : "Paused";
  } else if (time < 0) {
    call = String(Math.ceil(-time));
  } else if (time >= game.session.seconds) {
    call = "Time";
  }
  return call ? (
    <p key={call} class="range-call">
      {call}
    </p>
  ) : null;
}

export function Hud({ game }: { game: Game }) {
  const standing = useStore(game.feed.standing);
  const refusal = useStore(game.feed.refusal);
  if (!standing) {
    return null;
  }
  const { seconds } = game.session;
  const played = clamp(standing.time, 0, seconds);
  return (
    <div class="range-hud">
      <div class="range-progress" style={{ scale: `${played / seconds} 1` }} />
      <div class="range-top">
        <dl class="range-figures">
          <Figure label="Streak" value={standing.streak} />
          <Figure label="Hits" value={`${standing.hits}/${standing.targets}`} />
          <Figure label="Score" value={formatPoints(standing.score)} />
          <Figure label="Accuracy" value={accuracyOf(standing)} />
          <Figure label="Time" value={formatDuration(Math.ceil(seconds - played))} />
        </dl>
        <div class="row" role="status">
          {standing.unranked && (
            <Badge tone="warning">
              Unranked: {UNRANKED[standing.unranked] ?? standing.unranked}
            </Badge>
          )}
          {refusal && <Badge tone="bad">{refusal}</Badge>}
        </div>
      </div>
      <Call game={game} standing={standing} />
      <Feedback game={game} />
      <Crosshair />
    </div>
  );
}
