/** A match as it is played, from its stream. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { player } from "../api/player";
import { useIsOperator } from "../api/session";
import { useStore } from "../store";
import { MATCH_SILENCE_MS, StreamConnection, type StreamStatus } from "../stream/connection";
import { JitterBuffer } from "../stream/jitter";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { StatusBadge } from "../ui/StatusBadge";
import { Loaded } from "../ui/states";
import { Broadcast } from "./Broadcast";
import { Cast } from "./cast";
import { frameBuilder, type MatchFrame } from "./frames";
import { OperatorControls } from "./hud/OperatorControls";
import { isOver, type Match, type Setup } from "./model";
import { matchStreamUrl } from "./stream-url";
import { seatAddress } from "./summary";

interface LiveProps {
  match: Match;
  /** Fetches `match` again. */
  reload(): void;
  onReplay(): void;
}

/** `onTurn` is called when the stream suggests that the match's document has changed. */
function useLiveFrames(match: Match, cast: Cast, onTurn: () => void) {
  const buffer = useMemo(() => new JitterBuffer<MatchFrame>(), []);
  const [status, setStatus] = useState<StreamStatus>({ state: "connecting" });
  useEffect(() => {
    const build = frameBuilder(cast);
    let last: MatchFrame | undefined;
    const connection = new StreamConnection({
      url: matchStreamUrl(match),
      silenceMs: MATCH_SILENCE_MS,
      onSnapshot(snapshot) {
        last = build(snapshot, last);
        buffer.push(last, snapshot.isKeyframe, performance.now());
        if (last.phaseBegan === last.tick || snapshot.isKeyframe) {
          onTurn();
        }
      },
      onMessage: ({ type }) => type === "seats" && onTurn(),
      onStatus(next) {
        setStatus(next);
        if (next.state === "reconnecting" || next.state === "ended") {
          onTurn();
        }
      },
    });
    return () => connection.close();
  }, [match.id, cast]);
  return { buffer, status };
}

function SeatLink({ match }: { match: Match }) {
  const me = useStore(player)?.id;
  const isSeated = match.players.some(({ id }) => id === me);
  return !isOver(match) && (isSeated || match.free_seats) ? (
    <a class="button button-small button-primary" href={seatAddress(match.id) + location.search}>
      {isSeated ? "Back to your seat" : "Take a seat"}
    </a>
  ) : null;
}

function LiveBroadcast({ match, setup, reload, onReplay }: LiveProps & { setup: Setup }) {
  const cast = useMemo(() => new Cast(setup), []);
  const { buffer, status } = useLiveFrames(match, cast, reload);
  const isOperator = useIsOperator();
  const isWaiting = match.state === "lobby" && status.state === "live";
  const replayButton = isOver(match) && (
    <Button variant="primary" icon="play" onClick={onReplay}>
      Watch the replay
    </Button>
  );
  const controls = (frame: MatchFrame) =>
    isOperator &&
    match.state !== "lobby" &&
    !isOver(match) && <OperatorControls id={match.id} isPaused={frame.round?.paused ?? false} />;
  return (
    <Broadcast
      match={match}
      cast={cast}
      playback={buffer}
      isLive={status.state !== "ended"}
      status={isWaiting ? <Badge tone="warning">Lobby</Badge> : <StatusBadge status={status} />}
      actions={<SeatLink match={match} />}
      trouble={status.state === "reconnecting" ? "The connection was lost. Reconnecting…" : ""}
      controls={controls}
      finale={replayButton}
    />
  );
}

export function LiveMatch(props: LiveProps) {
  const { id } = props.match;
  const resource = useResource(
    (signal) => api.match.get("/v1/matches/{id}/setup", { params: { id }, signal }),
    [id],
  );
  return (
    <Loaded resource={resource}>{(setup) => <LiveBroadcast {...props} setup={setup} />}</Loaded>
  );
}
