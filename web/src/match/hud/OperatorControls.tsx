/** Pause, resume and abort. */

import { api } from "../../api/client";
import { useAction } from "../../api/hooks";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";

export function AbortButton({ id }: { id: string }) {
  const abort = () => api.match.delete("/v1/matches/{id}", { params: { id } });
  return <Confirm label="Abort" confirmation="Abort the match" act={abort} />;
}

export function OperatorControls({ id, isPaused }: { id: string; isPaused: boolean }) {
  const action = useAction((command: "pause" | "resume") =>
    api.match.post(`/v1/matches/{id}/${command}`, { params: { id } }),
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
      <AbortButton id={id} />
      {action.error && (
        <span class="field-error" role="alert">
          {action.error.message}
        </span>
      )}
    </div>
  );
}
