import { useAction } from "../api/hooks";
import { navigate } from "../app/router";
import { Button } from "../ui/Button";
import { enterQueue } from "./queue";

/** Enters the queue, and goes to the page that waits for the match. */
export function PlayButton({ label, large }: { label: string; large?: boolean }) {
  const play = useAction(async () => {
    await enterQueue();
    navigate("/play");
  });
  return (
    <>
      <Button
        variant="primary"
        icon="play"
        large={large}
        busy={play.busy}
        onClick={() => play.run()}
      >
        {label}
      </Button>
      {play.error && (
        <p class="field-error play-error" role="alert">
          {play.error.message}
        </p>
      )}
    </>
  );
}
