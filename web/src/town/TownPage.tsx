/** One town, live. */

import "./town.css";
import { useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { useTitle } from "../app/router";
import { useCanvas } from "../desk/canvas";
import { useDesk } from "../desk/live";
import { useMayChange } from "../desk/owner";
import { Picker, Section, Toolbar } from "../desk/parts";
import { Found } from "../ui/Found";
import { useKeys } from "../ui/keys";
import { Renderer } from "./draw/renderer";
import { EventForm, NewcomerForm, TimeControls } from "./forms";
import { Inspector } from "./Inspector";
import { colorOf, describeDoing, formatClock, nameOf, type Town } from "./model";

interface SceneProps {
  town: Town;
  picked: number | undefined;
  onPick(id: number | undefined): void;
}

function Scene({ town, picked, onPick }: SceneProps) {
  const renderer = useMemo(() => new Renderer(), []);
  const canvas = useCanvas((ctx, clock) => renderer.draw(ctx, town, picked, clock));
  return (
    <div class="town-scene">
      <canvas
        ref={canvas}
        role="img"
        aria-label="The town and its residents"
        onClick={(event) => onPick(renderer.residentAt(event))}
      />
    </div>
  );
}

function LiveTown({ first, onLost }: { first: Town; onLost(): void }) {
  const { view: town, status, command } = useDesk("town", first, onLost);
  const mayChange = useMayChange()(town);
  const [picked, setPicked] = useState<number>();
  const resident = town.residents.find(({ id }) => id === picked);
  const rows = town.residents.map((each) => ({
    key: each.id,
    name: nameOf(each),
    color: colorOf(each),
    note: describeDoing(each),
  }));
  useKeys([{ keys: ["Escape"], label: "Pick nobody", act: () => setPicked(undefined) }]);
  return (
    <div class="desk">
      <div class="desk-stage">
        <Toolbar title={town.name || "Town"} status={status}>
          <span role="timer">
            Day {town.day}, {formatClock(town.time)}
          </span>
          {mayChange ? (
            <TimeControls town={town} command={command} />
          ) : (
            <span class="muted">{town.speed ? `${town.speed}×` : "Paused"}</span>
          )}
        </Toolbar>
        <Scene town={town} picked={picked} onPick={setPicked} />
      </div>
      <aside class="desk-side">
        {resident && (
          <Inspector
            key={resident.id}
            town={town}
            resident={resident}
            command={command}
            mayChange={mayChange}
            onClose={() => setPicked(undefined)}
          />
        )}
        <Section title="Residents">
          <p class="muted">
            {rows.length > 0 ? "Pick one to see why they do what they do." : "Nobody lives here."}
          </p>
          <Picker label="Residents" rows={rows} picked={picked} onPick={setPicked} />
        </Section>
        {mayChange ? (
          <>
            <EventForm town={town} command={command} />
            <NewcomerForm town={town} command={command} onArrival={setPicked} />
          </>
        ) : (
          <Section title="Visiting">
            <p class="muted">
              Only its owner can change this town. <a href="/towns">Found your own</a>
            </p>
          </Section>
        )}
      </aside>
    </div>
  );
}

export function TownPage({ id }: { id: string }) {
  const town = useResource(
    (signal) => api.ai.get("/v1/towns/{id}", { params: { id }, signal }),
    [id],
  );
  useTitle(town.data?.name);
  return (
    <Found noun="town" resource={town}>
      {(first) => <LiveTown key={first.id} first={first} onLost={town.reload} />}
    </Found>
  );
}
