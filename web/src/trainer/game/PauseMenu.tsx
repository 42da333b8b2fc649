/** What the player sees while the pointer is free: before the run, and in a pause. */

import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { useAction } from "../../api/hooks";
import { navigate } from "../../app/router";
import { formatDuration } from "../../format";
import { useStore } from "../../store";
import { Button } from "../../ui/Button";
import { Failure, Notice } from "../../ui/states";
import { INLINE, useModeLabels } from "../modes";
import { repeatSession } from "../setup/plan";
import { SettingsPanel } from "../setup/SettingsPanel";
import type { Game } from "./game";
import type { Session } from "./model";
import type { Pilot } from "./pilot";

function adviceFor({ shoots, tracks }: Session["setup"]): string {
  if (shoots && tracks) {
    return "Hold the button on the target to charge it, then click afresh as its ring closes.";
  }
  return tracks
    ? "Hold the button, and keep the crosshair on the target."
    : "Click each target as its ring closes, on the beat.";
}

function Summary({ session: { mode, tempo, seconds, learning } }: { session: Session }) {
  const labelOf = useModeLabels();
  const parts = [labelOf(mode), tempo ? `${tempo} bpm` : "Song", formatDuration(seconds)];
  return <p class="eyebrow">{[...parts, ...(learning ? ["Learning"] : [])].join(" · ")}</p>;
}

function Exits({ game: { session, feed } }: { game: Game }) {
  const end = () => api.trainer.post("/v1/sessions/{id}/end", { params: { id: session.id } });
  const finish = useAction(end);
  const restart = useAction(async () => {
    const address = await repeatSession(session);
    // Or the end of this run would lead to its results.
    feed.close();
    await end().finally(() => navigate(address, { replace: true }));
  });
  const error = finish.error ?? restart.error;
  return (
    <>
      {session.mode !== INLINE && (
        <Button busy={restart.busy} onClick={() => restart.run()}>
          Restart
        </Button>
      )}
      <Button icon="flag" busy={finish.busy} onClick={() => finish.run()}>
        End run
      </Button>
      <Failure error={error} />
    </>
  );
}

function PlayButton({ game, pilot, label }: { game: Game; pilot: Pilot; label: string }) {
  const { state } = useStore(game.feed.status);
  const song = useStore(game.song);
  const link = state === "reconnecting" ? "Reconnecting" : "Connecting";
  const wait = state === "live" ? song === "loading" && "Loading the song" : link;
  function play() {
    if (!wait) {
      game.sound.setAudible(true);
      pilot.play();
    }
  }
  return (
    <Button variant="primary" icon="play" busy={Boolean(wait)} onClick={play}>
      {wait || label}
    </Button>
  );
}

export function PauseMenu({ game, pilot }: { game: Game; pilot: Pilot }) {
  const [showsSettings, setShowsSettings] = useState(false);
  const error = useStore(pilot.error);
  const song = useStore(game.song);
  const hasBegun = (game.feed.standing.value ?? game.session).time >= 0;
  const menu = useRef<HTMLElement>(null);
  useEffect(() => menu.current?.querySelector("button")?.focus(), []);
  return (
    <div class="range-veil">
      <section ref={menu} class={`card stack range-menu ${showsSettings ? "range-menu-wide" : ""}`}>
        <Summary session={game.session} />
        <h1>{hasBegun ? "Paused" : "Ready when you are"}</h1>
        <p class="muted">{adviceFor(game.session.setup)}</p>
        {error && <Notice>{error}</Notice>}
        {song === "unavailable" && (
          <Notice tone="warning">The song did not load, so its beats are played as clicks.</Notice>
        )}
        <div class="row">
          <PlayButton game={game} pilot={pilot} label={hasBegun ? "Resume" : "Play"} />
          <Button
            icon="sliders"
            aria-expanded={showsSettings}
            onClick={() => setShowsSettings(!showsSettings)}
          >
            Settings
          </Button>
          <Exits game={game} />
        </div>
        {showsSettings && <SettingsPanel />}
        <p class="hint">
          <kbd>Esc</kbd> pauses, <kbd>F</kbd> is full screen, and <kbd>I</kbd> the debug overlay.
          {!pilot.mouse.raw &&
            " This browser has no raw mouse input, so the system's pointer speed also applies."}
        </p>
      </section>
    </div>
  );
}
