/** Looks up, in a match's setup, the names, colours and content that frames refer to by number. */

import { humanize } from "../format";
import { type Badge, NO_BADGE, spareBadge, teamBadges } from "./badges";
import { type CueStyle, cueStyleOf } from "./cue-styles";
import { byId, type Lineup } from "./frames";
import type { CueRow, Kit, Level, Setup } from "./model";

const ROLE_BADGES = 4;

export interface RoundPlan {
  title: string;
  summary: string;
  tags: readonly string[];
  /** Times round the checkpoints, where there are any. */
  laps: number;
  /** Undefined when the match is played in someone else's arena. */
  level: Level | undefined;
}

export class Cast {
  readonly teamBadges: readonly Badge[];
  readonly rounds: readonly RoundPlan[];
  /** Unlike any team's, so that a round's hunters are not taken for the blue team. */
  private readonly roleBadges: readonly Badge[];
  private players: readonly { name: string }[];

  constructor(readonly setup: Setup) {
    const { teams } = setup.match;
    this.players = setup.players;
    const badges = teamBadges([...teams, ...Array(ROLE_BADGES).fill({ name: "" })]);
    this.teamBadges = badges.slice(0, teams.length);
    this.roleBadges = badges.slice(teams.length);
    this.rounds = setup.match.rounds.map(({ type, level = "", label, settings }) => {
      const { title, summary, level_tags: tags } = setup.round_types[type];
      const laps = settings.laps ?? 1;
      return {
        title: label ?? title,
        summary,
        tags,
        laps,
        level: setup.levels[level] as Level | undefined,
      };
    });
  }

  /** A setup never names people, so their names come from the match's document. */
  rename(players: readonly { name: string }[]): void {
    this.players = players;
  }

  kitOf(seat: number): Kit | undefined {
    const team = this.setup.match.teams[this.setup.players[seat]?.team];
    return this.setup.kits[team?.kit ?? ""] as Kit | undefined;
  }

  playerName(seat: number | null): string {
    return this.players[seat ?? -1]?.name ?? "Someone";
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
    if (!side) {
      return NO_BADGE;
    }
    const badge = side.role ? this.roleBadges[side.id] : this.teamBadges[side.team ?? -1];
    return badge ?? spareBadge(side.id);
  }

  cueStyle({ kit, name }: CueRow): CueStyle {
    return cueStyleOf(this.setup.kits[kit ?? ""] as Kit | undefined, name ?? "");
  }
}
