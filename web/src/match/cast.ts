/** Looks up, in a match's setup, the names, colours and content that frames refer to by number. */

import { humanize } from "../format";
import { type Badge, NO_BADGE, spareBadge, teamBadges } from "./badges";
import { type CueStyle, cueStyleOf } from "./cue-styles";
import { byId, type Lineup } from "./frames";
import type { CueRow, Kit, Level, Setup } from "./model";

export interface RoundPlan {
  title: string;
  summary: string;
  tags: readonly string[];
  /** Undefined when the match is played in someone else's arena. */
  level: Level | undefined;
}

export class Cast {
  readonly teamBadges: readonly Badge[];
  readonly rounds: readonly RoundPlan[];

  constructor(readonly setup: Setup) {
    this.teamBadges = teamBadges(setup.match.teams);
    this.rounds = setup.match.rounds.map(({ type, level }) => {
      const { title, summary, level_tags: tags } = setup.round_types[type];
      return { title, summary, tags, level: setup.levels[level] as Level | undefined };
    });
  }

  playerName(seat: number | null): string {
    return this.setup.players[seat ?? -1]?.name ?? "Someone";
  }

  playerBadge(lineup: Lineup, seat: number | null): Badge {
    return this.sideBadge(lineup, byId(lineup.records, seat)?.side ?? null);
  }

  sideName(lineup: Lineup, id: number | null): string {
    const side = byId(lineup.sides, id);
    if (side?.role) {
      return humanize(side.role);
    }
    return this.setup.match.teams[side?.team ?? -1]?.name ?? this.playerName(side?.player ?? null);
  }

  sideBadge(lineup: Lineup, id: number | null): Badge {
    const side = byId(lineup.sides, id);
    return side ? (this.teamBadges[side.team ?? -1] ?? spareBadge(side.id)) : NO_BADGE;
  }

  cueStyle({ kit, name }: CueRow): CueStyle {
    return cueStyleOf(this.setup.kits[kit ?? ""] as Kit | undefined, name ?? "");
  }
}
