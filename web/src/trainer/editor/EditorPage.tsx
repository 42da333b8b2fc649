/** One mode in the editor. A mode that the visitor cannot change is the start of a new one. */

import "./editor.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, asPlayer } from "../../api/client";
import { useAction, useResource } from "../../api/hooks";
import { ApiError } from "../../api/http";
import { navigate, useTitle } from "../../app/router";
import { Badge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";
import { Found } from "../../ui/Found";
import { bindDraft, submitting } from "../../ui/form";
import { PageHeading } from "../../ui/PageHeading";
import { Notice } from "../../ui/states";
import { modeAddress, playAddress } from "../addresses";
import type { Mode } from "../modes";
import { mayChange, readVisitor } from "../visitor";
import { type Draft, draftOf, isSame, requestOf } from "./fields";
import { PreviewCard } from "./PreviewCard";
import { Sections } from "./Sections";
import { type Trial, usePreview } from "./simulate";
import { forgetEdits, keepEdits, recallEdits } from "./unsaved";

function copyOf(mode: Mode): Draft {
  return { ...draftOf(mode), name: `my_${mode.name}`, title: `${mode.title} (my copy)` };
}

/** Gives a preview's or a save's refusal a pointer into the draft. */
function withinDraft(error: Error | undefined): Error | undefined {
  if (!(error instanceof ApiError)) {
    return error;
  }
  const pointer = error.status === 409 ? "/name" : error.pointer?.replace(/^\/mode(?=\/|$)/, "");
  return new ApiError(error.message, error.status, pointer);
}

function focusRefusal(): void {
  const field = document.querySelector(".editor-field[data-refused]");
  field?.closest("details")?.setAttribute("open", "");
  field?.querySelector<HTMLElement>("input, select")?.focus();
}

function Refusal({ error }: { error: Error }) {
  const path = error instanceof ApiError ? error.pointer?.split("/").slice(1, 3) : undefined;
  return (
    <Notice>
      {error.message}{" "}
      {path?.[0] && (
        <button type="button" class="editor-jump" onClick={focusRefusal}>
          Go to {path.join(" ").replaceAll("_", " ")}
        </button>
      )}
    </Notice>
  );
}

function Heading({
  mode,
  isStored,
  isEdited,
}: Omit<EditorProps, "onSaved"> & { isEdited: boolean }) {
  return (
    <PageHeading
      title={mode.title}
      lead={isStored ? "Saving changes this mode." : "Saving makes a new mode from this one."}
    >
      <p role="status">
        {isEdited && <Badge tone="warning">Not saved</Badge>}
        {!isEdited && isStored && <Badge tone="good">Saved</Badge>}
      </p>
    </PageHeading>
  );
}

interface EditorProps {
  mode: Mode;
  /** Whether saving replaces the mode. Otherwise it makes a new one. */
  isStored: boolean;
  onSaved(mode: Mode): void;
}

function Editor({ mode, isStored, onSaved }: EditorProps) {
  const original = isStored ? draftOf(mode) : copyOf(mode);
  const [draft, setDraft] = useState(() => recallEdits(mode.name, original));
  const [trial, setTrial] = useState<Trial>({ seed: 1, hitChance: 0.8 });
  const preview = usePreview(draft, trial);
  const isEdited = !isSame(draft, original);
  const params = { name: mode.name };
  const sent = useRef<Draft>();

  function edit(changed: Draft) {
    keepEdits(mode.name, original, changed);
    setDraft(changed);
  }

  const save = useAction(async (andPlay: boolean) => {
    sent.current = draft;
    const body = requestOf(draft);
    const saved = (await asPlayer(() =>
      isStored
        ? api.trainer.put("/v1/modes/{name}", { params, body })
        : api.trainer.post("/v1/modes", { body }),
    )) as Mode;
    forgetEdits(mode.name);
    if (andPlay || !isStored) {
      navigate(andPlay ? playAddress(saved.name) : modeAddress(saved.name));
    } else {
      setDraft((now) => (now === draft ? draftOf(saved) : now));
      onSaved(saved);
    }
  });
  useEffect(() => save.error && focusRefusal(), [save.error]);

  async function remove() {
    await api.trainer.delete("/v1/modes/{name}", { params });
    forgetEdits(mode.name);
    navigate("/trainer/modes", { replace: true });
  }

  const error = withinDraft((sent.current === draft && save.error) || preview.error);
  return (
    <form class="editor" onSubmit={submitting(() => save.run(false))}>
      <Heading mode={mode} isStored={isStored} isEdited={isEdited} />
      <div class="editor-side">
        <PreviewCard preview={preview} trial={trial} onTrial={setTrial} />
        <div class="editor-actions">
          {error && <Refusal error={error} />}
          <div class="row">
            <Button type="submit" variant="primary" busy={save.busy}>
              Save
            </Button>
            {isEdited ? (
              <Button icon="play" onClick={() => save.run(true)}>
                Save and play
              </Button>
            ) : (
              <a class="button" href={playAddress(mode.name)}>
                {isStored ? "Play" : "Play the original"}
              </a>
            )}
            <Button variant="quiet" disabled={!isEdited} onClick={() => edit(original)}>
              Revert
            </Button>
            {isStored && <Confirm label="Delete" confirmation="Delete the mode" act={remove} />}
          </div>
        </div>
      </div>
      <Sections draft={bindDraft(draft, edit, error)} original={original} isStored={isStored} />
    </form>
  );
}

export function EditorPage({ name }: { name: string }) {
  const [saved, setSaved] = useState<Mode>();
  const found = useResource(
    async (signal) => {
      const mode = (await api.trainer.get("/v1/modes/{name}", {
        params: { name },
        signal,
      })) as Mode;
      return { mode, isStored: !mode.builtin && mayChange(await readVisitor(signal), mode.owner) };
    },
    [name],
  );
  useTitle((saved ?? found.data?.mode)?.title);
  return (
    <Found noun="mode" reason={found.error?.message} resource={found}>
      {({ mode, isStored }) => (
        <Editor mode={saved ?? mode} isStored={isStored} onSaved={setSaved} />
      )}
    </Found>
  );
}
