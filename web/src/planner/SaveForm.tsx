import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { submitting } from "../ui/form";
import { OperatorOnly } from "../ui/OperatorOnly";
import { bodyOf } from "./draft";

interface SaveProps {
  text: string;
  /** That of the stored domain that is being edited, or nothing. */
  ownName: string;
  storedNames: string[];
  onSaved(name: string): void;
}

export function SaveForm({ text, ownName, storedNames, onSaved }: SaveProps) {
  const [name, setName] = useState(ownName);
  const save = useAction(async () => {
    await api.ai.put("/v1/domains/{name}", { params: { name }, body: bodyOf(text) });
    onSaved(name);
  });
  return (
    <OperatorOnly to="store a domain">
      <form class="planner-save" onSubmit={submitting(save.run)}>
        <TextField
          label="Store as"
          value={name}
          onChange={setName}
          error={save.error?.message}
          required
        />
        <Button type="submit" busy={save.busy}>
          {name !== ownName && storedNames.includes(name) ? "Replace" : "Save"}
        </Button>
      </form>
    </OperatorOnly>
  );
}
