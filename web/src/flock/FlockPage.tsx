/** A flock to play in. With another's `?id=`, it is one to watch. */

import "./flock.css";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { useAddress } from "../app/router";
import { formatCount } from "../format";
import { Button } from "../ui/Button";
import { Found } from "../ui/Found";
import { useKeys } from "../ui/keys";
import { StatusBadge } from "../ui/StatusBadge";
import { ErrorState, LoadingState } from "../ui/states";
import { Actions } from "./Actions";
import { Census } from "./Census";
import { Field } from "./Field";
import { Inspector } from "./Inspector";
import { useLiveFlock } from "./live";
import { type Flock, type FlockFrame, nearestCreature } from "./model";
import { NewFlock } from "./NewFlock";
import { resumeOrStartFlock } from "./start";

function Meadow({ flock, onLost }: { flock: Flock; onLost(): void }) {
  const live = useLiveFlock(flock, onLost);
  const [frame, setFrame] = useState<FlockFrame>();
  const [picked, setPicked] = useState<number>();
  const pickNearest = () => setPicked(frame && nearestCreature(frame, frame.player));
  useKeys([
    { keys: ["n"], label: "Pick the nearest creature", act: pickNearest },
    { keys: ["Escape"], label: "Pick none", act: () => setPicked(undefined) },
  ]);
  return (
    <div class="flock">
      <div class="flock-stage">
        <Field flock={flock} live={live} picked={picked} onPick={setPicked} onFrame={setFrame} />
        <p class="flock-caption">
          {flock.yours
            ? "Walk with WASD or the arrows, or press where to go."
            : "You are watching somebody else play."}
        </p>
        {flock.yours && <Actions send={live.send} />}
      </div>
      <aside class="flock-side">
        <header class="flock-section flock-heading">
          <h1>Flock</h1>
          <StatusBadge status={live.status} />
          <p class="hint">
            {formatCount(flock.creatures, "creature")} ·{" "}
            {formatCount(frame?.player.strikes_taken ?? 0, "strike")} taken
          </p>
        </header>
        <section class="flock-section flock-inspector" aria-label="Creature">
          {picked === undefined ? (
            <>
              <p class="muted">Press a creature to see its state, its goal and its plan.</p>
              <Button icon="target" onClick={pickNearest}>
                Pick the nearest <kbd>N</kbd>
              </Button>
            </>
          ) : (
            <Inspector flock={flock} creature={picked} />
          )}
        </section>
        {frame && <Census census={frame.census} total={flock.creatures} />}
        <NewFlock />
      </aside>
    </div>
  );
}

function KnownFlock({ id }: { id: string }) {
  const resource = useResource(
    async (signal) => (await api.ai.get("/v1/flocks/{id}", { params: { id }, signal })) as Flock,
    [id],
  );
  const way = (
    <a class="button button-primary" href="/flock">
      Start a flock
    </a>
  );
  return (
    <Found
      noun="flock"
      reason="A flock ends when it is deleted or left alone, or when its service stops."
      way={way}
      resource={resource}
    >
      {(flock) => <Meadow key={flock.id} flock={flock} onLost={resource.reload} />}
    </Found>
  );
}

function OwnFlock() {
  const { error, reload } = useResource(resumeOrStartFlock, []);
  return error ? <ErrorState isPage error={error} onRetry={reload} /> : <LoadingState />;
}

export function FlockPage() {
  const id = useAddress().searchParams.get("id");
  return id ? <KnownFlock id={id} /> : <OwnFlock />;
}
