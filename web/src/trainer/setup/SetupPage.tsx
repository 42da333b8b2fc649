/** Chooses a run and starts it. `?mode=` chooses the mode, for links from other pages. */

import { useLayoutEffect } from "preact/hooks";
import { useAction } from "../../api/hooks";
import { navigate, setQuery, useAddress } from "../../app/router";
import { formatDuration } from "../../format";
import { useStore } from "../../store";
import { Button } from "../../ui/Button";
import { Card } from "../../ui/Card";
import { Checkbox, TextField } from "../../ui/fields";
import { submitting } from "../../ui/form";
import { PageHeading } from "../../ui/PageHeading";
import { Failure, Loaded, Notice } from "../../ui/states";
import { canLockPointer } from "../game/mouse";
import { type Mode, useModes, variantName } from "../modes";
import { choicesOf, Segments } from "./controls";
import { LiveSessions } from "./LiveSessions";
import { ModePicker, menuOf } from "./ModePicker";
import { createSession, DIFFICULTIES, plan, requestOf, SOURCES } from "./plan";
import { SettingsPanel } from "./SettingsPanel";
import { SongPicker } from "./SongPicker";

function useLinkedMode(modes: Mode[]): void {
  const name = useAddress().searchParams.get("mode");
  useLayoutEffect(() => {
    const mode = modes.find((mode) => mode.name === name);
    if (mode?.builtin) {
      const { difficulty } = mode;
      plan.change({ mode: mode.name.replace(`_${difficulty}`, ""), difficulty });
    } else if (mode) {
      plan.change({ mode: mode.name });
    }
    if (mode) {
      setQuery({ mode: "" });
    }
  }, [name]);
}

function Beat({ mode }: { mode: Mode }) {
  const { source, tempo } = useStore(plan);
  return (
    <>
      <Segments
        label="Play to"
        value={source}
        choices={choicesOf(SOURCES)}
        onChange={(source) => plan.change({ source })}
      />
      {source === "song" ? (
        <SongPicker />
      ) : (
        <TextField
          label="Beats a minute"
          inputMode="decimal"
          placeholder={String(mode.beat.tempo)}
          hint={`The run lasts ${formatDuration(mode.seconds)}. Each tempo has its own high scores.`}
          value={tempo}
          onChange={(tempo) => plan.change({ tempo })}
        />
      )}
    </>
  );
}

function RunForm({ modes }: { modes: Mode[] }) {
  useLinkedMode(modes);
  const chosen = useStore(plan);
  const menu = menuOf(modes);
  const family = menu.find(({ name }) => name === chosen.mode) ?? menu[0];
  const variant = variantName(family.name, chosen.difficulty);
  const mode = modes.find(({ name, builtin }) => builtin && name === variant) ?? family;
  const start = useAction(async () => {
    if (chosen.source === "song" && !chosen.song) {
      throw new Error("Choose or upload a song first.");
    }
    navigate(await createSession(requestOf(chosen, mode.name)));
  });
  return (
    <form class="setup-run" onSubmit={submitting(start.run)}>
      <ModePicker modes={menu} chosen={family} onChange={(mode) => plan.change({ mode })} />
      <div class="card stack">
        <h2 class="truncate">{family.title}</h2>
        {family.builtin && (
          <Segments
            label="Difficulty"
            value={chosen.difficulty}
            choices={choicesOf(DIFFICULTIES)}
            onChange={(difficulty) => plan.change({ difficulty })}
          />
        )}
        <Beat mode={mode} />
        <TextField
          label="Name on the high scores"
          placeholder="Optional"
          value={chosen.name}
          onChange={(name) => plan.change({ name })}
        />
        <Checkbox
          label="Learning: aim targets where I miss"
          checked={chosen.learning}
          onChange={(learning) => plan.change({ learning })}
        />
        <Failure error={start.error} />
        <Button
          type="submit"
          variant="primary"
          icon="play"
          busy={start.busy}
          disabled={!canLockPointer()}
        >
          Start
        </Button>
      </div>
    </form>
  );
}

export function SetupPage() {
  const modes = useModes();
  return (
    <div class="page-stack">
      <PageHeading
        title="Aim trainer"
        lead="Targets peak on the beat. The nearer to it you hit, the more you score."
      />
      {!canLockPointer() && (
        <Notice tone="info" icon="target">
          Playing takes a mouse that the browser can lock. On this device you can watch other
          players' runs.
        </Notice>
      )}
      <Loaded resource={modes}>{(modes) => <RunForm modes={modes} />}</Loaded>
      <LiveSessions modes={modes.data ?? []} />
      <Card title="Settings" actions={<span class="hint">Kept in this browser</span>}>
        <SettingsPanel />
      </Card>
    </div>
  );
}
