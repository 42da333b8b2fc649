/** A look inside one player's attributes, tags, effects and cooldowns. */

import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { Button } from "../../ui/Button";
import { DEBUG_PAGES, type View } from "../view-state";
import { type DebugLine, inspectedPages, recordedPages } from "./debug-pages";
import { Meter, Name, type Shown, tinted } from "./parts";

const POLL_MS = 200;

type Props = Shown & {
  view: View;
  /** The match's id, while the service can be asked about its players. */
  liveId: string | undefined;
};

function Lines({ lines }: { lines: DebugLine[] }) {
  return lines.length === 0 ? (
    <p class="hint">Nothing to show.</p>
  ) : (
    <ul class="match-debug-lines">
      {lines.map(({ name, value, notes, share }, index) => (
        <li key={index}>
          <span class="truncate">{name}</span>
          <b>{value}</b>
          {share !== undefined && <Meter share={share} />}
          {notes?.map((note) => (
            <small key={note}>{note}</small>
          ))}
        </li>
      ))}
    </ul>
  );
}

function Inspected({ cast, view, id }: Props & { id: string }) {
  const { seat } = view;
  const { data, error } = useResource(
    (signal) => api.match.get("/v1/matches/{id}/players/{seat}", { params: { id, seat }, signal }),
    [id, seat],
    POLL_MS,
  );
  return (
    <>
      {error && <p class="field-error">{error.message}</p>}
      {data && <Lines lines={inspectedPages(data, cast)[view.debugPage]} />}
    </>
  );
}

function Recorded({ frame, view }: Props) {
  return (
    <>
      <p class="hint">
        This is what the frames hold. Modifiers, other tags and cooldowns show only in a live match.
      </p>
      <Lines lines={recordedPages(frame, view.seat)[view.debugPage]} />
    </>
  );
}

export function DebugPanel(props: Props) {
  const { cast, frame, view, liveId } = props;
  const badge = cast.playerBadge(frame, view.seat);
  const stepper = (icon: "left" | "right", label: string, step: number) => (
    <Button
      small
      variant="quiet"
      icon={icon}
      aria-label={label}
      onClick={() => view.stepSeat(step)}
    />
  );
  return (
    <section class="match-panel match-debug" style={tinted(badge)} aria-label="Debug panel">
      <header>
        {stepper("left", "Previous player", -1)}
        <Name badge={badge}>{cast.playerName(view.seat)}</Name>
        {stepper("right", "Next player", 1)}
      </header>
      <nav aria-label="Debug pages">
        {DEBUG_PAGES.map((debugPage) => (
          <button
            key={debugPage}
            type="button"
            aria-pressed={debugPage === view.debugPage}
            onClick={() => view.change({ debugPage })}
          >
            {debugPage}
          </button>
        ))}
      </nav>
      <div>{liveId ? <Inspected {...props} id={liveId} /> : <Recorded {...props} />}</div>
    </section>
  );
}
