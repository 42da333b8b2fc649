/** The operator's form for a score. The board then shows the window around its player. */

import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { MatchSchema } from "../api/types";
import { setQuery } from "../app/router";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { optionalNumber, part, submitting, useDraft } from "../ui/form";
import { Notice } from "../ui/states";
import { type Board, formatScore } from "./board";

interface ScoreFormProps {
  board: Board;
  season: string | undefined;
  onPosted(): void;
}

const newDraft = () => ({ player: "", score: "" });

export function ScoreForm({ board, season, onPosted }: ScoreFormProps) {
  const [posted, setPosted] = useState<MatchSchema<"PostedScore">>();
  const post = useAction(async ({ player, score }: ReturnType<typeof newDraft>) => {
    setPosted(undefined);
    const body = { player: player.trim(), score: optionalNumber(score) as number, season };
    const params = { name: board.name };
    setPosted(await api.match.post("/v1/leaderboards/{name}/scores", { params, body }));
    setQuery({ around: body.player, page: "" });
    onPosted();
  });
  const draft = useDraft(newDraft, post.error);

  return (
    <form class="stack" onSubmit={submitting(() => post.run(draft.value))}>
      <TextField required label="Player" placeholder="Any id" {...part(draft, "player")} />
      <TextField required label="Score" {...part(draft, "score")} />
      <Button type="submit" variant="primary" busy={post.busy}>
        Post the score
      </Button>
      {draft.error && <Notice>{draft.error}</Notice>}
      {posted && (
        <Notice tone={posted.changed ? "good" : "neutral"} icon="check">
          <bdi>{posted.name}</bdi> {posted.changed ? "now has" : "keeps"}{" "}
          {formatScore(board, posted.score)}, at rank {posted.rank}.
        </Notice>
      )}
    </form>
  );
}
