/** A match that is over, from its replay. */

import { useEffect, useMemo, useReducer, useState } from "preact/hooks";
import { useResource } from "../api/hooks";
import { setQuery } from "../app/router";
import { clamp } from "../math";
import { TICKS_PER_SECOND } from "../stream/moment";
import { ReplayPlayer } from "../stream/replay-player";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import type { KeyBinding } from "../ui/keys";
import { Loaded, LoadingState } from "../ui/states";
import { Broadcast } from "./Broadcast";
import { ReplayActions } from "./hud/ReplayActions";
import { SPEEDS, Transport, type TransportActions } from "./hud/Transport";
import type { Match } from "./model";
import { loadReplay, type Replay } from "./replay";

const SKIP_TICKS = 5 * TICKS_PER_SECOND;

/** A browser refuses a flood of changes to the address, as dragging the seek bar would make. */
const ADDRESS_DELAY_MS = 250;

function startPlayer({ recording }: Replay) {
  const player = new ReplayPlayer(recording);
  const seconds = Number(new URLSearchParams(location.search).get("t"));
  player.seek((seconds || 0) * TICKS_PER_SECOND);
  return player;
}

/** Each action also puts the time into the address, so that the link leads to this moment. */
function useTransport(replay: Replay) {
  const player = useMemo(() => startPlayer(replay), []);
  const [changes, countChange] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const t = String(Math.round((player.tick / TICKS_PER_SECOND) * 10) / 10 || "");
    const timer = changes > 0 ? setTimeout(() => setQuery({ t }), ADDRESS_DELAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [changes]);
  const actions: TransportActions = {
    seek(tick) {
      player.seek(tick);
      countChange();
    },
    togglePlaying() {
      player.togglePlaying();
      countChange();
    },
    setSpeed(speed) {
      player.speed = speed;
      countChange();
    },
  };
  return { player, actions };
}

function ReplayBroadcast({ match, replay }: { match: Match; replay: Replay }) {
  const { player, actions } = useTransport(replay);
  const { roundStarts, recording } = replay;
  const stepSpeed = (step: number) =>
    actions.setSpeed(SPEEDS[clamp(SPEEDS.indexOf(player.speed) + step, 0, SPEEDS.length - 1)]);
  const previousRound = () => roundStarts.findLast((tick) => tick < player.tick - SKIP_TICKS / 2);
  const nextRound = () => roundStarts.find((tick) => tick > player.tick) ?? recording.lastTick;
  const bindings: KeyBinding[] = [
    { keys: [" ", "k"], caps: ["Space", "K"], label: "Play or pause", act: actions.togglePlaying },
    {
      keys: ["ArrowLeft", "ArrowRight"],
      caps: ["←", "→"],
      label: "Back or on 5 seconds",
      act: (which) => actions.seek(player.tick + (which === 0 ? -SKIP_TICKS : SKIP_TICKS)),
    },
    {
      keys: ["[", "]"],
      label: "Previous or next round",
      act: (which) => actions.seek(which === 0 ? (previousRound() ?? 0) : nextRound()),
    },
    {
      keys: ["-", "+", "="],
      caps: ["-", "+"],
      label: "Slower or faster",
      act: (which) => stepSpeed(which === 0 ? -1 : 1),
    },
  ];
  const watchAgain = () => {
    player.isPlaying = true;
    actions.seek(0);
  };
  return (
    <Broadcast
      match={match}
      cast={replay.cast}
      playback={player}
      isLive={false}
      status={<Badge tone="info">Replay</Badge>}
      actions={<ReplayActions match={match} file={replay.file} />}
      controls={() => <Transport player={player} roundStarts={roundStarts} actions={actions} />}
      finale={
        <Button variant="primary" icon="play" onClick={watchAgain}>
          Watch again
        </Button>
      }
      bindings={bindings}
      chapters={[...roundStarts, recording.lastTick].map((tick) => () => actions.seek(tick))}
    />
  );
}

export function ReplayMatch({ match }: { match: Match }) {
  const [progress, setProgress] = useState(0);
  const resource = useResource((signal) => loadReplay(match.id, signal, setProgress), [match.id]);
  if (!resource.data && !resource.error) {
    return <LoadingState label={`Reading the replay, ${Math.round(progress * 100)}%`} />;
  }
  return (
    <Loaded resource={resource}>
      {(replay) => <ReplayBroadcast match={match} replay={replay} />}
    </Loaded>
  );
}
