/** The canvas. A press on a creature picks it, and a press or a drag elsewhere leads the player. */

import { useEffect, useRef } from "preact/hooks";
import { animate } from "../canvas/screen";
import { clamp, type Point } from "../math";
import { Renderer } from "./draw/renderer";
import type { LiveFlock } from "./live";
import { type Flock, type FlockFrame, nearestCreature } from "./model";

const COMPONENT_MS = 200;
const PICK_PIXELS = 20;

interface FieldProps {
  flock: Flock;
  live: LiveFlock;
  picked: number | undefined;
  onPick(id: number): void;
  /** Is given the frame on show, a few times a second. */
  onFrame(frame: FlockFrame): void;
}

export function Field(props: FieldProps) {
  const { flock, live } = props;
  const latest = useRef(props);
  latest.current = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useRef<{ renderer: Renderer; frame: FlockFrame }>();
  const held = useRef<Point>();

  function lead() {
    if (held.current && shown.current) {
      const { x, y } = shown.current.renderer.toField(held.current);
      const [across, down] = flock.size.map((length) => length / 2 - 0.5);
      live.steering.walkTo({ x: clamp(x, -across, across), y: clamp(y, -down, down) });
    }
  }

  useEffect(() => {
    const renderer = new Renderer(canvas.current as HTMLCanvasElement, flock);
    let toldAt = -Infinity;
    return animate((now) => {
      const moment = live.playback.advance(now);
      if (!moment) {
        return;
      }
      shown.current = { renderer, frame: moment.before };
      renderer.draw(moment, latest.current.picked, now);
      lead();
      if (now - toldAt >= COMPONENT_MS) {
        toldAt = now;
        latest.current.onFrame(moment.before);
      }
    });
  }, []);

  function press({ offsetX: x, offsetY: y, pointerId, button }: PointerEvent) {
    if (!shown.current || button !== 0) {
      return;
    }
    const { renderer, frame } = shown.current;
    const reach = PICK_PIXELS / renderer.pixelsPerMetre;
    const id = nearestCreature(frame, renderer.toField({ x, y }), reach);
    if (id !== undefined) {
      props.onPick(id);
    } else if (flock.yours) {
      canvas.current?.setPointerCapture(pointerId);
      held.current = { x, y };
      lead();
    }
  }

  return (
    <canvas
      ref={canvas}
      class="flock-canvas"
      role="img"
      aria-label="The meadow, with the player among the creatures"
      onPointerDown={press}
      onPointerMove={({ offsetX: x, offsetY: y }) => {
        held.current &&= { x, y };
      }}
      onLostPointerCapture={() => {
        held.current = undefined;
      }}
    />
  );
}
