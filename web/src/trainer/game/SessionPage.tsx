/** A live session: its owner plays it, and anyone else, or anyone with `?watch`, looks on. */

import "./game.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { navigate, useAddress, useTitle } from "../../app/router";
import { useStore } from "../../store";
import { Button } from "../../ui/Button";
import { Found } from "../../ui/Found";
import { toggleFullScreen } from "../../ui/full-screen";
import { useKeys } from "../../ui/keys";
import { StatusBadge } from "../../ui/StatusBadge";
import { EmptyState, LoadingState } from "../../ui/states";
import { resultAddress } from "../addresses";
import { useModeLabels } from "../modes";
import { readVisitor } from "../visitor";
import { DebugOverlay } from "./DebugOverlay";
import { NoWebGl } from "./draw/view";
import { Game } from "./game";
import { Hud } from "./Hud";
import type { Session } from "./model";
import { canLockPointer } from "./mouse";
import { PauseMenu } from "./PauseMenu";
import type { Pilot } from "./pilot";

function showResults({ id }: Session): void {
  navigate(resultAddress(id), { replace: true });
}

function TrainerLink() {
  return (
    <a class="button" href="/trainer">
      Go to the aim trainer
    </a>
  );
}

function PlayerLayer({ game, pilot }: { game: Game; pilot: Pilot }) {
  return useStore(pilot.locked) || game.feed.isOver ? (
    <div class="range-playing" />
  ) : (
    <PauseMenu game={game} pilot={pilot} />
  );
}

function SpectatorBar({ game, onDebug }: { game: Game; onDebug(): void }) {
  const [isHeard, setIsHeard] = useState(false);
  useEffect(() => game.sound.setAudible(isHeard), [isHeard]);
  return (
    <div class="range-bar">
      <StatusBadge status={useStore(game.feed.status)} />
      <h1 class="truncate">{`Watching ${game.session.name}`}</h1>
      <Button
        small
        icon={isHeard ? "sound" : "muted"}
        aria-label="Sound"
        aria-pressed={isHeard}
        onClick={() => setIsHeard(!isHeard)}
      />
      <Button small icon="bug" aria-label="Debug overlay" onClick={onDebug} />
    </div>
  );
}

function Layers({ game }: { game: Game }) {
  const [debugging, setDebugging] = useState(false);
  const toggleDebug = () => setDebugging(!debugging);
  useKeys([
    { keys: ["i"], label: "Debug overlay", act: toggleDebug },
    { keys: ["f"], label: "Full screen", act: () => toggleFullScreen(document.documentElement) },
  ]);
  const { state } = useStore(game.feed.status);
  useEffect(() => {
    if (state === "ended") {
      showResults(game.session);
    }
  }, [state]);
  return (
    <>
      <Hud game={game} />
      {game.pilot ? (
        <PlayerLayer game={game} pilot={game.pilot} />
      ) : (
        <SpectatorBar game={game} onDebug={toggleDebug} />
      )}
      {debugging && <DebugOverlay game={game} />}
    </>
  );
}

function Range({ session, isPlayer }: { session: Session; isPlayer: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [game, setGame] = useState<Game | "no WebGL">();
  useLayoutEffect(() => {
    try {
      const started = new Game(session, canvas.current as HTMLCanvasElement, isPlayer);
      setGame(started);
      return () => started.close();
    } catch (error) {
      if (!(error instanceof NoWebGl)) {
        throw error;
      }
      setGame("no WebGL");
    }
  }, []);
  if (game === "no WebGL") {
    return (
      <EmptyState isPage icon="warning" title="This browser cannot draw the range">
        <p>It takes WebGL 2. Turn on hardware acceleration, or try another browser.</p>
        <TrainerLink />
      </EmptyState>
    );
  }
  return (
    <div class="range-stage">
      <canvas ref={canvas} role="img" aria-label="The range, in first person" />
      {game && <Layers game={game} />}
    </div>
  );
}

function Entrance({ session, isOwn }: { session: Session; isOwn: boolean }) {
  const isWatching = useAddress().searchParams.has("watch");
  const isPlayer = isOwn && !isWatching;
  const labelOf = useModeLabels();
  useTitle(`${labelOf(session.mode)} · ${session.name}`);
  useEffect(() => {
    if (session.ended_at) {
      showResults(session);
    }
  }, [session]);
  if (session.ended_at) {
    return <LoadingState />;
  }
  if (isPlayer && !canLockPointer()) {
    return (
      <EmptyState isPage icon="target" title="Playing takes a mouse">
        <p>This device cannot lock a pointer to aim with. You can still watch runs here.</p>
        <TrainerLink />
      </EmptyState>
    );
  }
  return <Range key={isPlayer} session={session} isPlayer={isPlayer} />;
}

export function SessionPage({ id }: { id: string }) {
  const found = useResource(
    async (signal) => {
      const session = await api.trainer.get("/v1/sessions/{id}", { params: { id }, signal });
      return { session, isOwn: session.trainee === (await readVisitor(signal)).trainee };
    },
    [id],
  );
  return (
    <Found noun="run" resource={found}>
      {(data) => <Entrance {...data} />}
    </Found>
  );
}
