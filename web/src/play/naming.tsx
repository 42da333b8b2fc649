/** The name to play under. It is sent when it is saved, or with whatever the player does next. */

import { useEffect, useState } from "preact/hooks";
import { api, playerApi } from "../api/client";
import { useAction } from "../api/hooks";
import { noteName, player, playerToken } from "../api/player";
import { useStore } from "../store";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { optionalText, submitting } from "../ui/form";

export interface Naming {
  text: string;
  isEdited: boolean;
  edit(text: string): void;
  /** Makes the browser a guest if it is nobody yet, and gives the player the name. */
  commit(): Promise<void>;
}

export function useNaming(): Naming {
  const known = useStore(player);
  const [draft, setDraft] = useState<string>();
  // The operator may have renamed them. If asking fails, the last name is good enough.
  useEffect(() => {
    if (known) {
      api.match.get("/v1/players/{id}", { params: { id: known.id } }).then(noteName, () => {});
    }
  }, []);

  async function commit() {
    const name = optionalText(draft ?? "");
    await playerToken(undefined, name);
    const id = player.value?.id;
    if (id && name && name !== player.value?.name) {
      noteName(await playerApi.patch("/v1/players/{id}", { params: { id }, body: { name } }));
    }
    setDraft(undefined);
  }

  const text = draft ?? known?.name ?? "";
  return { text, isEdited: text !== (known?.name ?? ""), edit: setDraft, commit };
}

export function NameForm({ naming }: { naming: Naming }) {
  const save = useAction(naming.commit);
  return (
    <form class="play-name" onSubmit={submitting(save.run)}>
      <TextField
        label="Your name"
        placeholder="Optional"
        autocomplete="nickname"
        value={naming.text}
        error={naming.isEdited ? save.error?.message : undefined}
        onChange={naming.edit}
      />
      {naming.isEdited && (
        <Button type="submit" busy={save.busy}>
          Save
        </Button>
      )}
    </form>
  );
}
