/** The scorecard of the round that is being played, or that was played last. */

import { formatDuration } from "../../format";
import type { Shown } from "../hud/parts";
import { countedIn, describeDetail, progressOf, wholeScore } from "../hud/progress";
import type { Match, RoundRow, SideRow } from "../model";
import { Objective } from "./Objective";
import { type Contender, Scorecard } from "./Scorecard";
import { describeFields, formatValue, scoreFields } from "./scores";

/** A round that is this long has no limit worth counting down to. */
const UNLIMITED_SECONDS = 3600;

type Props = Shown & { match: Match; round: RoundRow };

function contenderOf({ match, cast, frame, round }: Props, side: SideRow): Contender {
  const { id, rank } = side;
  const who = { id, rank, name: cast.sideName(frame, id), badge: cast.sideBadge(frame, id) };
  const { share, note = describeDetail(frame, side) } = progressOf({ cast, frame }, side);
  const played = match.rounds.at(round.index);
  const standing = played?.standings.find((each) => each.side === id);
  if (!played?.order || !standing) {
    return { ...who, share, note, score: formatValue(wholeScore(side)) };
  }
  const [[, first], ...others] = scoreFields(played, standing);
  return {
    ...who,
    score: formatValue(first),
    note: describeFields(others),
    share: played.order[0].best === "low" ? undefined : share,
  };
}

function Clock({ cast, round }: Props) {
  const { seconds, order } = cast.setup.match.rounds[round.index];
  const { seconds_left: left, target } = round;
  const counted = countedIn(round);
  const aim = order?.[0].best === "low" ? "lowest " : "";
  return (
    <>
      <strong role="timer" title="As the game server last reported it">
        {formatDuration(seconds >= UNLIMITED_SECONDS ? seconds - left : Math.ceil(left))}
      </strong>
      <p class="hint">
        {target > 0 ? `First to ${target} ${counted}` : `Ranked by ${aim}${counted || "score"}`}
      </p>
    </>
  );
}

function Interval({ cast, frame, round }: Props) {
  const winners = frame.sides.filter((side) => side.rank === 1);
  const next = cast.rounds.at(round.index + 1);
  return (
    <>
      <h2>
        {winners.length === 1
          ? `${cast.sideName(frame, winners[0].id)} won the round`
          : "The round was a draw"}
      </h2>
      <p class="hint">{next ? `Up next: ${next.title}` : "Waiting for the game server"}</p>
    </>
  );
}

export function RoundScore(props: Props) {
  const { cast, frame, round } = props;
  const middle = (
    <>
      <p class="eyebrow">
        Round {round.index + 1} · {cast.rounds[round.index].title}
      </p>
      {round.phase === "play" ? <Clock {...props} /> : <Interval {...props} />}
    </>
  );
  return (
    <Scorecard contenders={frame.sides.map((side) => contenderOf(props, side))} middle={middle}>
      <Objective cast={cast} frame={frame} />
    </Scorecard>
  );
}
