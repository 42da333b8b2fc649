/** Sets the audio offset. Nothing here moves with the clicks, so the player goes by ear alone. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { CLICK, Speaker } from "../game/speaker";
import { settings } from "./settings";
import { CLICK_PERIOD, offsetOfTaps, TAPS } from "./taps";

const VOLUME = 80;
const LEAD_SECONDS = 1;

/** Plays clicks while it is shown. */
function TapPad({ onDone }: { onDone(offset: number | undefined): void }) {
  const [speaker] = useState(() => new Speaker());
  const [taps, setTaps] = useState<number[]>([]);
  const pad = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    const { context } = speaker;
    let next = 1;
    const timer = setInterval(() => {
      for (; next * CLICK_PERIOD < context.currentTime + LEAD_SECONDS; next++) {
        speaker.play(CLICK, VOLUME, next * CLICK_PERIOD);
      }
    }, 100);
    pad.current?.focus();
    return () => {
      clearInterval(timer);
      context.close();
    };
  }, []);

  function tap({ timeStamp }: Event) {
    const all = [...taps, speaker.heardAt(timeStamp)];
    setTaps(all);
    if (all.length === TAPS) {
      onDone(offsetOfTaps(all));
    }
  }

  function tapByKey(event: KeyboardEvent) {
    if (event.key === " " && !event.repeat) {
      tap(event);
    }
  }

  return (
    <button ref={pad} type="button" class="setup-pad" onPointerDown={tap} onKeyDown={tapByKey}>
      Click here or press Space on each beat
      <progress value={taps.length} max={TAPS} />
    </button>
  );
}

export function Calibration() {
  const [listening, setListening] = useState(false);
  const [outcome, setOutcome] = useState("Wireless headphones often need 100 ms or more.");

  function finish(audioOffset: number | undefined) {
    setListening(false);
    if (audioOffset === undefined) {
      setOutcome("Those taps were too uneven to go by. Try again.");
    } else {
      settings.change({ audioOffset });
      setOutcome(`The offset is now ${audioOffset} ms.`);
    }
  }

  return (
    <>
      <div class="row">
        <Button small icon={listening ? "close" : "sound"} onClick={() => setListening(!listening)}>
          {listening ? "Cancel" : "Calibrate by tapping"}
        </Button>
        <p class="hint" role="status">
          {!listening && outcome}
        </p>
      </div>
      {listening && <TapPad onDone={finish} />}
    </>
  );
}
