/** Every player's record, under their side. A row is a button that follows its player. */

import { formatCount } from "../../format";
import { byId } from "../frames";
import type { RecordRow, SideRow } from "../model";
import type { View } from "../view-state";
import { Meter, ModifierBar, Name, type Shown, tinted } from "./parts";
import { describeDetail, sidesInOrder, wholeScore } from "./progress";

/** With no view, the rows only tell. */
type Props = Shown & { view?: View };

function PlayerLine({
  cast,
  frame,
  view,
  side,
  record,
}: Props & { side: SideRow; record: RecordRow }) {
  const { id, kills, deaths } = record;
  const body = byId(frame.players, id);
  const name = cast.playerName(id);
  const tally = `${formatCount(kills, "kill")}, ${formatCount(deaths, "death")}`;
  const isOut = body?.alive === false && body.respawn_at === null;
  return (
    <button
      type="button"
      class="match-line"
      disabled={!view}
      aria-pressed={view && view.focus === id}
      aria-label={`${view ? "Follow " : ""}${name}: ${tally}${isOut ? ", out" : ""}`}
      data-dead={body?.alive === false}
      onClick={() => view?.follow(id)}
    >
      <span class="match-line-name">
        {side.player === null ? (
          <span class="truncate">{name}</span>
        ) : (
          <>
            <b>{wholeScore(side)}</b>
            <Name badge={cast.sideBadge(frame, side.id)}>{name}</Name>
          </>
        )}
        <ModifierBar cast={cast} frame={frame} seat={id} />
      </span>
      {body && !isOut ? (
        <Meter share={body.health / body.max_health} />
      ) : (
        <span class="match-out">{isOut && "Out"}</span>
      )}
      <b>{kills}</b>
      <span class="muted">{deaths}</span>
    </button>
  );
}

function SideGroup(props: Props & { side: SideRow }) {
  const { cast, frame, side } = props;
  const badge = cast.sideBadge(frame, side.id);
  const detail = describeDetail(frame, side);
  return (
    <li class="match-group" style={tinted(badge)}>
      {side.player === null && (
        <h3>
          <Name badge={badge}>{cast.sideName(frame, side.id)}</Name>
          {detail && <span class="hint truncate">{detail}</span>}
          <span>{wholeScore(side)}</span>
        </h3>
      )}
      {frame.records
        .filter((record) => record.side === side.id)
        .map((record) => (
          <PlayerLine key={record.id} {...props} record={record} />
        ))}
    </li>
  );
}

export function Scoreboard(props: Props) {
  return (
    <section class="match-panel match-scoreboard" aria-label="Scoreboard">
      <header class="eyebrow">
        <h2>Players</h2>
        <abbr title="Kills in the match">K</abbr>
        <abbr title="Deaths in the match">D</abbr>
      </header>
      <ol>
        {sidesInOrder(props.frame.sides).map((side) => (
          <SideGroup key={side.id} {...props} side={side} />
        ))}
      </ol>
    </section>
  );
}
