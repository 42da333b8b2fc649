/** What the match did to the player's rating, and the way into the next one. */

import { useEffect } from "preact/hooks";
import { playerApi } from "../../api/client";
import { useResource } from "../../api/hooks";
import { navigate } from "../../app/router";
import { formatRating } from "../../format";
import { tinted } from "../../match/hud/parts";
import { abortNote, StandingsTable } from "../../match/hud/Standings";
import { isOver } from "../../match/model";
import { matchAddress, matchTitle } from "../../match/summary";
import { playerAddress } from "../../player/PlayerLink";
import { estimateOf, RatingDelta } from "../../player/RatingDelta";
import { PlayButton } from "../PlayButton";
import { expectMatch, useQueuePlace } from "../queue";
import type { Sitting } from "./sitting";

const RETRY_MS = 500;

/** A match can be seen to end before its result is stored, so this asks until it is. */
function Rating({ match, seat, reload }: Sitting) {
  const { id } = match.players[seat];
  const ratings = useResource(
    (signal) => playerApi.get("/v1/matches/{id}/ratings", { params: { id: match.id }, signal }),
    [match.id],
  );
  const { data, error } = ratings;
  useEffect(() => {
    const again = () => (isOver(match) ? ratings.reload() : reload());
    const isDue = !isOver(match) || (match.state === "finished" && data?.state === "pending");
    const timer = isDue ? setTimeout(again, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [data, match]);

  const change = data?.state === "rated" && data.changes.find((each) => each.player === id);
  if (change) {
    return (
      <a class="play-rating quiet-link" href={playerAddress(id, change.pool)}>
        <span class="eyebrow">Your rating</span>
        <span class="muted">{formatRating(estimateOf(change.before))} →</span>
        <strong>{formatRating(change.estimate)}</strong>
        <RatingDelta change={change} />
      </a>
    );
  }
  const isPending = match.state !== "aborted" && (!data || data.state === "pending");
  return (
    <p class="play-rating muted">
      {error?.message ?? (isPending ? "Working out your rating…" : "This match was not rated.")}
    </p>
  );
}

export function Finale(props: Sitting) {
  const { match } = props;
  const { status } = useQueuePlace();
  const isLed = status?.party && status.party.leader !== match.players[props.seat].id;
  const hasMovedOn = status && status.state !== "idle" && status.match?.id !== match.id;
  // Their party's leader has pressed Play again.
  useEffect(() => {
    if (isLed && hasMovedOn) {
      expectMatch();
      navigate("/play");
    }
  }, [isLed, hasMovedOn]);
  return (
    <div class="play-finale">
      <Rating {...props} />
      {match.has_replay && (
        <a class="button" href={matchAddress(match.id)}>
          Watch the replay
        </a>
      )}
      {isLed ? (
        <a class="button button-primary" href="/play">
          Back to the party
        </a>
      ) : (
        status?.state === "idle" && <PlayButton label="Play again" />
      )}
    </div>
  );
}

/** For a player who comes back after the end, when there is no arena to show it over. */
export function ResultPage(props: Sitting) {
  const { match, cast, seat } = props;
  const teams = match.standings.map(({ team, rank, points }) => ({ id: team, rank, points }));
  const { team } = match.players[seat];
  const leaders = teams.filter(({ rank }) => rank === 1).map(({ id }) => id);
  const outcome = !leaders.includes(team) ? "Defeat" : leaders.length > 1 ? "A draw" : "Victory";
  const played = match.rounds.filter(({ state }) => state === "finished").length;
  return (
    <div class="play-result">
      <section class="match-standings" style={tinted(cast.teamBadges[team])}>
        <header>
          <h1 class="eyebrow">{matchTitle(match)}</h1>
          <h2>{match.state === "aborted" ? "The match was aborted" : outcome}</h2>
          <p class="muted">{abortNote(match)}</p>
        </header>
        <StandingsTable match={match} teams={teams} roundCount={played} />
        <footer>
          <Finale {...props} />
        </footer>
      </section>
    </div>
  );
}
