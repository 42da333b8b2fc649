/** The match's title, and its strip of rounds. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { BackLink } from "../../ui/PageHeading";
import type { Cast } from "../cast";
import { type MatchFrame, roundsClosed } from "../frames";
import type { Match } from "../model";
import { matchTitle } from "../summary";
import { Emblem } from "./parts";

interface HeadingProps {
  match: Match;
  cast: Cast;
  frame: MatchFrame | undefined;
  status: ComponentChildren;
  actions?: ComponentChildren;
  chapters?: (() => void)[];
}

function Winner({ match, cast, index }: HeadingProps & { index: number }) {
  const { state, standings } = match.rounds[index];
  const winners = standings.filter((side) => side.rank === 1);
  if (state !== "finished" || winners.length !== 1) {
    return null;
  }
  const badge = cast.teamBadges[winners[0].team ?? -1];
  return (
    <span class="match-round-winner" title={`Won by ${winners[0].name}`}>
      {badge ? <Emblem badge={badge} /> : <Icon name="check" />}
    </span>
  );
}

function RoundStrip(props: HeadingProps) {
  const { cast, frame, chapters } = props;
  const strip = useRef<HTMLOListElement>(null);
  const current = frame?.round?.index;
  useEffect(() => {
    const item = strip.current?.querySelector<HTMLElement>("[aria-current]");
    strip.current?.scrollTo({ left: (item?.offsetLeft ?? 0) - strip.current.clientWidth / 3 });
  }, [current]);
  return (
    <ol ref={strip} class="match-rounds" aria-label="Rounds">
      {cast.rounds.map(({ title }, index) => {
        const jump = chapters?.slice(0, -1)[index];
        const Chip = jump ? "button" : "span";
        return (
          <li key={index} aria-current={index === current ? "step" : undefined}>
            <Chip class="match-round" onClick={jump}>
              <b>{index + 1}</b>
              {title}
              {frame && index < roundsClosed(frame) && <Winner {...props} index={index} />}
            </Chip>
          </li>
        );
      })}
      {chapters && (
        <li>
          <button type="button" class="match-round" onClick={chapters.at(-1)}>
            <Icon name="trophy" />
            Result
          </button>
        </li>
      )}
    </ol>
  );
}

export function MatchHeading(props: HeadingProps) {
  return (
    <header class="match-heading">
      <div class="match-title">
        <BackLink isArrow />
        <h1 class="truncate">{matchTitle(props.match)}</h1>
        <span role="status">{props.status}</span>
      </div>
      <RoundStrip {...props} />
      {props.actions}
    </header>
  );
}
