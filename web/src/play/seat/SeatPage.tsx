/** A match as someone who would play it meets it: its lobby, its arena, and then its result. */

import "../play.css";
import "./arena.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api, playerApi, playerStreamUrl } from "../../api/client";
import { useResource } from "../../api/hooks";
import { ApiError, isNotFound } from "../../api/http";
import { player, Refusal } from "../../api/player";
import { useTitle } from "../../app/router";
import { Cast } from "../../match/cast";
import { isOver, type Match, type Setup } from "../../match/model";
import { matchAddress, matchTitle } from "../../match/summary";
import { useStore } from "../../store";
import { Button } from "../../ui/Button";
import { Missing } from "../../ui/Found";
import { Loaded, LoadingState } from "../../ui/states";
import { Avatar } from "../avatar";
import { Refused } from "../Refused";
import { Arena } from "./Arena";
import { DeadEnd } from "./DeadEnd";
import { Lobby } from "./Lobby";
import { ResultPage } from "./Result";
import type { Sitting } from "./sitting";

const POLL_MS = 1000;

/** The connection is made in the lobby already, so that the first round starts with it. */
function useAvatar({ match, cast, seat, reload }: Sitting, attempt: number) {
  const [avatar, setAvatar] = useState<Avatar>();
  useEffect(() => {
    const url = () => playerStreamUrl(`/v1/matches/${encodeURIComponent(match.id)}/play`);
    const made = new Avatar({ cast, seat, url, onTurn: reload });
    setAvatar(made);
    return () => made.close();
  }, [attempt]);
  return avatar;
}

function Connected(props: Sitting & { avatar: Avatar; onReconnect(): void }) {
  const status = useStore(props.avatar.status);
  const reason = status.state === "ended" ? status.reason : undefined;
  if (reason === "unsupported_version") {
    return <DeadEnd icon="warning" title="This page is out of date" text="Reload it to go on." />;
  }
  if (reason && reason !== "finished" && reason !== "aborted" && !isOver(props.match)) {
    const title =
      reason === "replaced" ? "You are playing somewhere else" : "You were disconnected";
    return (
      <DeadEnd icon="warning" title={title} text="This tab no longer has the controls.">
        <Button variant="primary" onClick={props.onReconnect}>
          Play here
        </Button>
      </DeadEnd>
    );
  }
  return props.match.state === "lobby" ? <Lobby {...props} /> : <Arena {...props} />;
}

function Seated(props: Sitting) {
  const [attempt, setAttempt] = useState(0);
  const avatar = useAvatar(props, attempt);
  return avatar ? (
    <Connected {...props} avatar={avatar} onReconnect={() => setAttempt(attempt + 1)} />
  ) : (
    <LoadingState label="Joining the match" />
  );
}

function KnownMatch({ match, setup, reload }: { match: Match; setup: Setup; reload(): void }) {
  const me = useStore(player)?.id;
  const cast = useMemo(() => new Cast(setup), []);
  const [wasOver] = useState(isOver(match));
  const seat = match.players.findIndex(({ id, open }) => open && id === me);
  const watch = (label: string) => (
    <a class="button" href={matchAddress(match.id) + location.search}>
      {label}
    </a>
  );
  cast.rename(match.players);
  useTitle(matchTitle(match));
  if (seat >= 0) {
    const sitting = { match, cast, seat, reload };
    return wasOver ? <ResultPage {...sitting} /> : <Seated key={seat} {...sitting} />;
  }
  if (isOver(match)) {
    return (
      <DeadEnd icon="flag" title="This match is over" text="There is always another.">
        {watch("See how it went")}
      </DeadEnd>
    );
  }
  if (!match.free_seats) {
    return (
      <DeadEnd icon="people" title="This match is full" text="If a seat comes free, it shows here.">
        {watch("Watch it")}
      </DeadEnd>
    );
  }
  return <Lobby match={match} cast={cast} reload={reload} />;
}

export function SeatPage({ id }: { id: string }) {
  const me = useStore(player)?.id;
  const [isQuiet, setIsQuiet] = useState(false);
  const client = () => (player.value ? playerApi : api.match);
  // In play, the stream says when there is reason to ask again.
  const match = useResource(
    (signal) => client().get("/v1/matches/{id}", { params: { id }, signal }),
    [id],
    isQuiet ? undefined : POLL_MS,
  );
  const setup = useResource(
    (signal) => client().get("/v1/matches/{id}/setup", { params: { id }, signal }),
    [id],
  );
  const { data, error, reload } = match;
  const isSeated = data?.players.some((each) => each.id === me) ?? false;
  const isSettled = data !== undefined && (isOver(data) || (isSeated && data.state !== "lobby"));
  useEffect(() => setIsQuiet(isSettled), [isSettled]);

  if (error instanceof Refusal) {
    return <Refused refusal={error} />;
  }
  if (isNotFound(error) || (error instanceof ApiError && [401, 403].includes(error.status))) {
    const reason = "The link may be incomplete. A private match takes its invitation link.";
    const way = (
      <a class="button" href="/play">
        Find a match
      </a>
    );
    return <Missing noun="match" reason={reason} way={way} />;
  }
  return (
    <Loaded isPage resource={match}>
      {(known) => (
        <Loaded isPage resource={setup}>
          {(plan) => <KnownMatch match={known} setup={plan} reload={reload} />}
        </Loaded>
      )}
    </Loaded>
  );
}
