/** The spawner's state. It has a stream of its own, so that opening it does not disturb play. */

import { useEffect, useState } from "preact/hooks";
import { streamUrl } from "../../api/client";
import { StreamConnection } from "../../stream/connection";
import { AREA_STATES } from "./draw/areas";
import type { Game } from "./game";
import type { Debug } from "./model";

function useDebug({ session, view }: Game): Debug | undefined {
  const [debug, setDebug] = useState<Debug>();
  useEffect(() => {
    const connection = new StreamConnection({
      url: streamUrl("trainer", `/v1/sessions/${session.id}/stream?debug=true`),
      onSnapshot() {},
      onStatus() {},
      onMessage(message) {
        setDebug(message as Debug);
        view.showDebug(message as Debug);
      },
    });
    return () => {
      connection.close();
      view.showDebug(undefined);
    };
  }, [view]);
  return debug;
}

function QValues({ values, region }: Debug) {
  const least = Math.min(...values);
  const span = Math.max(...values) - least || 1;
  return (
    <ol class="range-values" aria-label="Q-values">
      {values.map((value, index) => (
        <li
          key={index}
          aria-current={index === region}
          style={{ background: `rgb(232 89 12 / ${8 + (62 * (value - least)) / span}%)` }}
        >
          {value.toFixed(2)}
        </li>
      ))}
    </ol>
  );
}

export function DebugOverlay({ game }: { game: Game }) {
  const debug = useDebug(game);
  if (!debug) {
    return null;
  }
  const areas = debug.areas.join("");
  const { low, high } = debug.bounds.box;
  return (
    <aside class="range-debug" aria-label="Debug">
      <h3 class="eyebrow">Spawn areas</h3>
      <ul>
        {Object.entries(AREA_STATES).map(([state, { label, color }]) => (
          <li key={state} class="range-state">
            <i style={{ background: color }} />
            {label} <b>{areas.split(state).length - 1}</b>
          </li>
        ))}
      </ul>
      <h3 class="eyebrow">Bounds</h3>
      <p>{high.map((value, axis) => value - low[axis]).join(" × ")} units</p>
      <h3 class="eyebrow">Q-values, from the outlined region</h3>
      <QValues {...debug} />
    </aside>
  );
}
