/** Pause, resume and abort. Aborting cannot be undone, so it asks first. */

import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { useAction } from "../../api/hooks";
import { Button } from "../../ui/Button";

export function OperatorControls({ id, isPaused }: { id: string; isPaused: boolean }) {
  const [isAsking, setIsAsking] = useState(false);
  const params = { id };
  const action = useAction((command: "pause" | "resume" | "abort") =>
    command === "abort"
      ? api.match.delete("/v1/matches/{id}", { params })
      : api.match.post(`/v1/matches/{id}/${command}`, { params }),
  );
  return (
    <div class="row">
      <Button
        small
        icon={isPaused ? "play" : "pause"}
        onClick={() => action.run(isPaused ? "resume" : "pause")}
      >
        {isPaused ? "Resume" : "Pause"}
      </Button>
      <Button small variant="quiet" onClick={() => setIsAsking(!isAsking)}>
        {isAsking ? "Keep playing" : "Abort…"}
      </Button>
      {isAsking && (
        <Button small variant="danger" busy={action.busy} onClick={() => action.run("abort")}>
          Abort the match
        </Button>
      )}
      {action.error && (
        <span class="field-error" role="alert">
          {action.error.message}
        </span>
      )}
    </div>
  );
}
