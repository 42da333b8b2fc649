/** The large scoreboard: two contenders face each other across the middle, and more are listed. */

import type { ComponentChildren } from "preact";
import type { Badge } from "../badges";
import { Meter, Name, tinted } from "../hud/parts";

const MOST_LISTED = 8;

export interface Contender {
  id: number;
  name: string;
  badge: Badge;
  rank: number;
  score: string;
  note?: string;
  /** How full its bar is, from 0 to 1. It has none when absent. */
  share?: number;
}

function Tally({ contender, isRanked }: { contender: Contender; isRanked: boolean }) {
  const { name, badge, rank, score, note, share } = contender;
  return (
    <li class="reported-tally" style={{ ...tinted(badge), "--digits": score.length }}>
      {isRanked && <span class="reported-rank">{rank}</span>}
      <Name badge={badge}>{name}</Name>
      <strong>{score}</strong>
      {share !== undefined && <Meter share={share} />}
      {note && <span class="reported-note">{note}</span>}
    </li>
  );
}

interface ScorecardProps {
  contenders: Contender[];
  /** In the middle of a duel, and otherwise on top. */
  middle: ComponentChildren;
  /** Underneath. */
  children?: ComponentChildren;
}

export function Scorecard({ contenders, middle, children }: ScorecardProps) {
  const isDuel = contenders.length === 2;
  const ordered = [...contenders].sort((a, b) => (isDuel ? a.id - b.id : a.rank - b.rank));
  const glows = {
    "--left": ordered.at(0)?.badge.color,
    "--right": ordered.at(isDuel ? 1 : 0)?.badge.color,
  };
  return (
    <section class="reported-scorecard" style={glows} aria-label="Score">
      <div class={isDuel ? "reported-duel" : "reported-field"}>
        <div class="reported-middle">{middle}</div>
        <ol>
          {ordered.slice(0, MOST_LISTED).map((contender) => (
            <Tally key={contender.id} contender={contender} isRanked={!isDuel} />
          ))}
        </ol>
        {ordered.length > MOST_LISTED && (
          <p class="hint">and {ordered.length - MOST_LISTED} more</p>
        )}
      </div>
      {children}
    </section>
  );
}
