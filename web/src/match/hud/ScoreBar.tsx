/** The clock, between the scores of the leading sides. */

import { formatDuration } from "../../format";
import type { RoundRow, SideRow } from "../model";
import { Meter, Name, type Shown, tinted } from "./parts";
import { countedIn, progressOf, sidesInOrder, wholeScore } from "./progress";

const MAX_SIDES = 6;
const URGENT_SECONDS = 10;

function Score({ cast, frame, side }: Shown & { side: SideRow }) {
  const badge = cast.sideBadge(frame, side.id);
  const { share, note } = progressOf({ cast, frame }, side);
  return (
    <div class="match-tally" style={tinted(badge)}>
      <span class="match-tally-name">
        <Name badge={badge}>{cast.sideName(frame, side.id)}</Name>
        {note && <span class="match-tally-note truncate">{note}</span>}
      </span>
      <strong>{wholeScore(side)}</strong>
      <Meter share={share} />
    </div>
  );
}

function Clock({ cast, round }: { cast: Shown["cast"]; round: RoundRow }) {
  const { phase, seconds_left: left, target, index } = round;
  const seconds = phase === "play" ? Math.ceil(left) : cast.setup.match.rounds[index].seconds;
  const isRunning = phase === "play" || phase === "countdown" || phase === "lobby";
  const counted = countedIn(round);
  return (
    <div class="match-clock" data-urgent={phase === "play" && left <= URGENT_SECONDS}>
      <span class="eyebrow truncate">{cast.rounds[index].title}</span>
      <strong role="timer">{isRunning ? formatDuration(seconds) : "Over"}</strong>
      <span class="truncate">{target > 0 ? `First to ${target} ${counted}` : counted}</span>
    </div>
  );
}

export function ScoreBar({ cast, frame }: Shown) {
  const sides = sidesInOrder(frame.sides).slice(0, MAX_SIDES);
  const isDuel = sides.length === 2;
  const scores = sides.map((side) => <Score key={side.id} cast={cast} frame={frame} side={side} />);
  return (
    <section class={isDuel ? "match-scores match-duel" : "match-scores"} aria-label="Score">
      {isDuel && scores[0]}
      {frame.round && <Clock cast={cast} round={frame.round} />}
      {isDuel ? scores[1] : scores}
    </section>
  );
}
