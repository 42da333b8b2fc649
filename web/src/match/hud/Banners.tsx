/** What is announced over the arena: the countdown, news, a pause and the round's winner. */

import { formatDuration } from "../../format";
import { TICKS_PER_SECOND } from "../../stream/moment";
import { Icon } from "../../ui/Icon";
import { NO_BADGE } from "../badges";
import type { RoundRow } from "../model";
import { Sentence } from "./Feed";
import { Emblem, type Shown, tinted } from "./parts";

const GO_TICKS = 0.7 * TICKS_PER_SECOND;
const NEWS_TICKS = 2.5 * TICKS_PER_SECOND;
const MAX_NAMED_WINNERS = 3;

type Props = Shown & { round: RoundRow };

function Countdown({ cast, round }: Props) {
  const { title, summary, level } = cast.rounds[round.index];
  const count = Math.ceil(round.seconds_left);
  return (
    <div class="match-banner" role="status">
      <p class="eyebrow">
        Round {round.index + 1} of {cast.rounds.length}
        {level && ` · ${level.title ?? level.name}`}
      </p>
      <h2>{title}</h2>
      <p class="muted">{summary}</p>
      <strong key={count} class="match-count" aria-hidden="true">
        {count}
      </strong>
    </div>
  );
}

function InLobby() {
  return (
    <div class="match-banner" role="status">
      <h2>In the lobby</h2>
      <p class="muted">The match starts when its players are ready.</p>
    </div>
  );
}

function Outro({ cast, frame, round }: Props) {
  const winners = frame.sides.filter((side) => side.rank === 1);
  const badge = winners.length === 1 ? cast.sideBadge(frame, winners[0].id) : undefined;
  const names = winners.map((side) => cast.sideName(frame, side.id));
  const tied = names.length > MAX_NAMED_WINNERS ? `${names.length} sides` : names.join(" and ");
  return (
    <div class="match-banner match-outro" style={tinted(badge ?? NO_BADGE)} role="status">
      <p class="eyebrow">
        Round {round.index + 1} · {cast.rounds[round.index].title}
      </p>
      <h2>
        {badge && <Emblem badge={badge} />}
        {badge ? `${names[0]} wins the round` : `${tied} tie`}
      </h2>
    </div>
  );
}

function News({ cast, frame }: Props) {
  if (frame.phaseBegan !== undefined && frame.tick - frame.phaseBegan < GO_TICKS) {
    return <strong class="match-count match-go">Go!</strong>;
  }
  const item = frame.feed.find(({ event }) => event.name !== "kill");
  return item && frame.tick - item.tick < NEWS_TICKS ? (
    <p key={item.key} class="match-news">
      <Sentence cast={cast} item={item} />
    </p>
  ) : null;
}

function Paused({ round }: Props) {
  return (
    <p class="match-paused" role="status">
      <Icon name="pause" />
      <b>Paused</b>
      <span aria-hidden="true">Resumes in {formatDuration(round.pause_seconds_left)}</span>
    </p>
  );
}

export function Banners({ cast, frame }: Shown) {
  const { round } = frame;
  if (!round) {
    return null;
  }
  const props = { cast, frame, round };
  return (
    <>
      {round.phase === "lobby" && <InLobby />}
      {round.phase === "countdown" && <Countdown {...props} />}
      {round.phase === "play" && !round.paused && <News {...props} />}
      {round.phase === "outro" && <Outro {...props} />}
      {round.paused && <Paused {...props} />}
    </>
  );
}
