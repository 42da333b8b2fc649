/** A game server may give only a player's id, though the service knows that player's name. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { Match } from "../model";

function withNames(match: Match, names: ReadonlyMap<string, string>): Match {
  const players = match.players.map((player) => ({
    ...player,
    name: names.get(player.id ?? "") ?? player.name,
  }));
  // A side of one player is called after them.
  const rounds = match.rounds.map((round) => ({
    ...round,
    standings: round.standings.map((side) => ({
      ...side,
      name: (side.players.includes(side.name) && names.get(side.name)) || side.name,
    })),
  }));
  return { ...match, players, rounds };
}

/** The match with such names filled in. Each is asked for once, and until it comes the id stands. */
export function useKnownNames(match: Match): Match {
  const [names, setNames] = useState<ReadonlyMap<string, string>>(new Map());
  const asked = useRef(new Set<string>());
  useEffect(() => {
    for (const { id, name, bot } of match.players) {
      if (id === name && !bot && !asked.current.has(id)) {
        asked.current.add(id);
        api.match.get("/v1/players/{id}", { params: { id } }).then(
          (player) => setNames((known) => new Map(known).set(id, player.name)),
          () => undefined,
        );
      }
    }
  }, [match]);
  return useMemo(() => withNames(match, names), [match, names]);
}
