/** Runs a playback's clock, and drives the canvas, the speaker and the components from it. */

import { useEffect, useRef, useState } from "preact/hooks";
import { animate } from "../canvas/screen";
import type { Playback } from "../stream/moment";
import type { Cast } from "./cast";
import { Renderer } from "./draw/renderer";
import type { Steering } from "./draw/steering";
import type { MatchFrame } from "./frames";
import { Speaker } from "./sound";
import type { View } from "./view-state";

/** Components follow at about the stream's own rate, however fast a replay runs. */
const COMPONENT_MS = 80;

export function useStage(
  playback: Playback<MatchFrame>,
  cast: Cast,
  view: Pick<View, "focus" | "hasSound">,
  steering?: Steering,
) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const renderer = useRef<Renderer>();
  const speaker = useRef<Speaker>();
  const latestView = useRef(view);
  latestView.current = view;
  const [frame, setFrame] = useState<MatchFrame>();

  useEffect(() => {
    speaker.current = view.hasSound ? new Speaker(cast) : undefined;
    return () => speaker.current?.close();
  }, [view.hasSound]);

  useEffect(() => {
    renderer.current = canvas.current ? new Renderer(canvas.current, cast, steering) : undefined;
    let toldAt = -Infinity;
    return animate((now) => {
      const moment = playback.advance(now);
      if (!moment) {
        return;
      }
      if (now - toldAt >= COMPONENT_MS) {
        toldAt = now;
        setFrame(moment.before);
      }
      renderer.current?.draw(moment, latestView.current.focus, now);
      speaker.current?.hear(moment);
    });
  }, [playback, cast]);

  const seatUnder = ({ offsetX, offsetY }: MouseEvent) =>
    renderer.current?.seatAt({ x: offsetX, y: offsetY });
  return { canvas, frame, seatUnder };
}
