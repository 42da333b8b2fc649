/** The rounds so far, each with its sides' ranks and scores. */

import { formatDuration, formatPoints, humanize } from "../../format";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { NO_BADGE } from "../badges";
import type { Cast } from "../cast";
import { Name } from "../hud/parts";
import type { Match } from "../model";
import { roundTitle } from "../summary";
import { describeFields, type Round, scoreFields } from "./scores";

function State({ round: { state, played, ended_by } }: { round: Round }) {
  switch (state) {
    case "finished":
      return (
        <span class="hint">
          {formatDuration(played)}
          {ended_by === "timeout" && " · time ran out"}
        </span>
      );
    case "running":
      return <Badge tone="live">In play</Badge>;
    case "pending":
      return <span class="hint">To come</span>;
    default:
      return <Badge tone="warning">{humanize(state)}</Badge>;
  }
}

function Sides({ round, cast }: { round: Round; cast: Cast }) {
  return (
    <ol class="reported-sides">
      {round.standings.map((standing) => (
        <li key={standing.side}>
          <span class="hint">{standing.rank}</span>
          <Name badge={cast.teamBadges[standing.team ?? -1] ?? NO_BADGE}>{standing.name}</Name>
          <span class="muted">{describeFields(scoreFields(round, standing))}</span>
          <b data-scored={standing.points > 0} title="Points for each of its players">
            +{formatPoints(standing.points)}
          </b>
        </li>
      ))}
    </ol>
  );
}

export function Rounds({ match, cast }: { match: Match; cast: Cast }) {
  return (
    <Card title="Rounds">
      <ol class="reported-rounds">
        {match.rounds.map((round, index) => (
          <li key={index} data-state={round.state}>
            <header>
              <h3 class="truncate">
                <span class="hint">{index + 1}</span>{" "}
                {cast.rounds.at(index)?.title ?? roundTitle(round)}
              </h3>
              <State round={round} />
            </header>
            {(round.state === "finished" || round.state === "aborted") && (
              <Sides round={round} cast={cast} />
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
