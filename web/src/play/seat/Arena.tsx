/** The match through a player's eyes: the canvas, and the HUD over it. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Banners } from "../../match/hud/Banners";
import { ScoreBar } from "../../match/hud/ScoreBar";
import { Standings } from "../../match/hud/Standings";
import { Tool } from "../../match/hud/ViewControls";
import { isOver } from "../../match/model";
import { useStage } from "../../match/stage";
import { matchTitle } from "../../match/summary";
import { useStore } from "../../store";
import { toggleFullScreen } from "../../ui/full-screen";
import { useKeys } from "../../ui/keys";
import { LoadingState } from "../../ui/states";
import type { Avatar } from "../avatar";
import { Hands } from "../input/hands";
import { Pilot } from "../pilot";
import { ActionBar } from "./ActionBar";
import { GameMenu } from "./GameMenu";
import { Kills, Objective, Ping, Respawn } from "./Hud";
import { Finale, ResultPage } from "./Result";
import type { Sitting } from "./sitting";

function useHands(pilot: Pilot, canvas: HTMLCanvasElement | null, isPlaying: boolean) {
  useEffect(() => {
    if (!canvas || !isPlaying) {
      return;
    }
    pilot.hands = new Hands(canvas);
    canvas.focus({ preventScroll: true });
    return () => {
      pilot.hands?.close();
      pilot.hands = undefined;
    };
  }, [pilot, canvas, isPlaying]);
}

export function Arena(props: Sitting & { avatar: Avatar }) {
  const { match, cast, seat, avatar } = props;
  const root = useRef<HTMLDivElement>(null);
  const pilot = useMemo(() => new Pilot(avatar, cast, seat), [avatar]);
  const status = useStore(avatar.status);
  const [hasSound, setHasSound] = useState(false);
  const [showsMenu, setShowsMenu] = useState(false);
  const { canvas, frame } = useStage(pilot, cast, { focus: seat, hasSound }, pilot);
  const phase = frame?.round?.phase;
  const hasEnded = phase === "finished" || phase === "aborted";
  useHands(pilot, canvas.current, !hasEnded && !showsMenu);

  const onFullScreen = () => toggleFullScreen(root.current);
  const toggleMenu = () => setShowsMenu(!showsMenu);
  const toggleSound = () => setHasSound(!hasSound);
  useKeys([
    { keys: ["Escape", "?"], label: "Menu", act: toggleMenu },
    { keys: ["m"], label: "Sound", act: toggleSound },
    { keys: ["f"], label: "Full screen", act: onFullScreen },
  ]);
  // Or the space bar would press the tool again, and not dash.
  const thenPlay = (act: () => void) => () => {
    act();
    canvas.current?.focus({ preventScroll: true });
  };

  // It ended while the connection was down, so its last frame will never come.
  const lastPhase = avatar.latest?.round?.phase;
  if (isOver(match) && status.state !== "live" && lastPhase !== match.state) {
    return <ResultPage {...props} />;
  }
  const shown = frame && { cast, frame };
  const own = shown && !hasEnded && { ...shown, pilot };
  const { self, lock } = pilot;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It only holds back the browser's menu.
    <div
      ref={root}
      class="match play-arena"
      data-tick={frame?.tick}
      data-phase={phase}
      data-place={self && `${self.x.toFixed(2)} ${self.y.toFixed(2)}`}
      data-target={lock.target?.seat}
      // A right click is an ability, and the aim strays from the canvas.
      onContextMenu={(event) => hasEnded || event.preventDefault()}
    >
      <h1 class="visually-hidden">{matchTitle(match)}</h1>
      <div class="match-score">{shown && <ScoreBar {...shown} />}</div>
      <div class="match-stage">
        <canvas ref={canvas} role="img" aria-label="The arena" tabIndex={-1} />
        {!shown && status.state !== "reconnecting" && <LoadingState label="Joining the match" />}
        {own && <Objective {...own} />}
        {own && <Kills {...own} />}
        {own && <Respawn {...own} />}
        {own && <ActionBar {...own} />}
        {shown && <Banners {...shown} />}
        {shown && <Standings {...shown} match={match} finale={<Finale {...props} />} />}
        {status.state === "reconnecting" && (
          <p class="match-trouble" role="status">
            <span class="spinner" />
            The connection was lost. A bot plays for you until it is back.
          </p>
        )}
        <div class="play-tools">
          {!hasEnded && <Ping milliseconds={avatar.roundTripMs} />}
          <Tool
            icon={hasSound ? "sound" : "muted"}
            label="Sound"
            isOn={hasSound}
            onClick={thenPlay(toggleSound)}
          />
          {document.fullscreenEnabled && (
            <Tool icon="expand" label="Full screen" onClick={thenPlay(onFullScreen)} />
          )}
          <Tool icon="menu" label="Scores and controls" isOn={showsMenu} onClick={toggleMenu} />
        </div>
        {shown && showsMenu && <GameMenu {...props} frame={frame} onClose={toggleMenu} />}
      </div>
    </div>
  );
}
