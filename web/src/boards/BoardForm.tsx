/** The operator's form for a new board. */

import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { ApiError, isNotFound } from "../api/http";
import type { MatchSchema } from "../api/types";
import { navigate } from "../app/router";
import { Button } from "../ui/Button";
import { SelectField, TextField } from "../ui/fields";
import { part, submitting, useDraft } from "../ui/form";
import { Notice } from "../ui/states";
import { boardAddress } from "./board";

const BESTS = [
  { value: "high", label: "The highest score" },
  { value: "low", label: "The lowest score" },
];
const KEEPS = [
  { value: "best", label: "The best" },
  { value: "latest", label: "The latest" },
  { value: "sum", label: "Their sum" },
];
const RESETS = [
  { value: "never", label: "Never" },
  { value: "daily", label: "Daily" },
  { value: "weekly", label: "Weekly" },
  { value: "monthly", label: "Monthly" },
];

/** The name goes into a path, where dots alone would mean another place. */
const NAME = /^(?!\.\.?$)[\w.-]{1,64}$/;

const newDraft = () => ({ name: "", best: "high", keep: "best", reset: "never" });

/** A PUT would also change a board that exists, which this form must not do. */
async function checkName(name: string): Promise<void> {
  if (!NAME.test(name)) {
    throw new ApiError("A name has 1 to 64 letters, digits, -, _ and dots.", 422, "/name");
  }
  try {
    await api.match.get("/v1/leaderboards/{name}", { params: { name } });
  } catch (error) {
    if (isNotFound(error)) {
      return;
    }
    throw error;
  }
  throw new ApiError("A board of this name exists.", 409, "/name");
}

export function BoardForm() {
  const create = useAction(async ({ name: typed, ...rules }: ReturnType<typeof newDraft>) => {
    const name = typed.trim();
    await checkName(name);
    const body = rules as MatchSchema<"BoardRequest">;
    await api.match.put("/v1/leaderboards/{name}", { params: { name }, body });
    navigate(boardAddress(name));
  });
  const draft = useDraft(newDraft, create.error);

  return (
    <form class="board-form" onSubmit={submitting(() => create.run(draft.value))}>
      <TextField label="Name" placeholder="fastest-lap" {...part(draft, "name")} />
      <SelectField label="First place" choices={BESTS} {...part(draft, "best")} />
      <SelectField label="Of a player's scores, keep" choices={KEEPS} {...part(draft, "keep")} />
      <SelectField label="New season" choices={RESETS} {...part(draft, "reset")} />
      <Button type="submit" variant="primary" busy={create.busy}>
        Create the board
      </Button>
      {draft.error && <Notice>{draft.error}</Notice>}
    </form>
  );
}
