/** Keeps up with a reported match, whose players and rounds can grow in number while it runs. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { type Resource, useResource } from "../../api/hooks";
import { StreamConnection, type StreamStatus } from "../../stream/connection";
import { Cast } from "../cast";
import { frameBuilder, type MatchFrame } from "../frames";
import { isOver, type Match } from "../model";
import { matchStreamUrl } from "../stream-url";
import { useKnownNames } from "./names";

/** Frames tell nothing of rounds to come, and hold only two of a custom round's keys, rounded. */
const POLL_MS = 1000;

export function useDocument(initial: Match): { match: Match; reload(): void } {
  const params = { id: initial.id };
  const [match, setMatch] = useState(initial);
  const { data, reload } = useResource(
    async (signal) =>
      isOver(match) ? match : api.match.get("/v1/matches/{id}", { params, signal }),
    [initial.id],
    isOver(match) ? undefined : POLL_MS,
  );
  useEffect(() => data && setMatch(data), [data]);
  return { match: useKnownNames(match), reload };
}

export function useCast({ id, players, rounds }: Match): Resource<Cast> {
  const setup = useResource(
    (signal) => api.match.get("/v1/matches/{id}/setup", { params: { id }, signal }),
    [id],
  );
  const cast = useMemo(() => setup.data && new Cast(setup.data), [setup.data]);
  // The setup may have players whom the document has yet to list.
  cast?.rename(cast.setup.players.map((player, seat) => players[seat] ?? player));
  const isBehind =
    cast && (cast.setup.players.length < players.length || cast.rounds.length < rounds.length);
  useEffect(() => {
    if (isBehind) {
      setup.reload();
    }
  }, [isBehind, cast]);
  return { ...setup, data: cast };
}

function canName(cast: Cast, { round, records }: MatchFrame): boolean {
  return (
    (round?.index ?? 0) < cast.rounds.length &&
    records.every(({ id }) => id < cast.setup.players.length)
  );
}

/**
 * The latest frame all of whose players and rounds `cast` can name. `onTurn` is called when the
 * stream shows that the match's document has changed.
 */
export function useFrames(match: Match, cast: Cast, onTurn: () => void) {
  const [latest, setLatest] = useState<MatchFrame>();
  const [status, setStatus] = useState<StreamStatus>({ state: "connecting" });
  useEffect(() => {
    if (isOver(match)) {
      return undefined;
    }
    const build = frameBuilder(cast);
    let last: MatchFrame | undefined;
    const connection = new StreamConnection({
      url: matchStreamUrl(match),
      onSnapshot(snapshot) {
        last = build(snapshot, last);
        setLatest(last);
      },
      onStatus: setStatus,
    });
    return () => connection.close();
  }, [match.id]);
  useEffect(onTurn, [
    latest?.round?.index,
    latest?.round?.phase,
    latest?.records.length,
    status.state,
  ]);

  const shown = useRef<MatchFrame>();
  if (latest && canName(cast, latest)) {
    shown.current = latest;
  }
  return { frame: shown.current, status };
}
