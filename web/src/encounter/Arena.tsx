/** The canvas, with a key to it. */

import "./encounter.css";
import { useMemo, useRef } from "preact/hooks";
import { type Bounds, useCanvas } from "../desk/canvas";
import { humanize } from "../format";
import type { Point } from "../math";
import { type Outcome, type Rules, STANCE_COLORS } from "./model";
import { type Picked, Renderer } from "./renderer";

const NOBODY: Outcome = { time: 0, orders: [], targets: [], free_action_tokens: {} };

interface ArenaProps {
  rules: Rules;
  outcome: Outcome | undefined;
  bounds?: Bounds;
  picked: Picked | undefined;
  onPick(picked: Picked | undefined): void;
  /** With this, targets can be dragged. */
  onDrag?(target: string, to: Point): void;
}

export function Arena({ rules, outcome = NOBODY, bounds, picked, onPick, onDrag }: ArenaProps) {
  const renderer = useMemo(() => new Renderer(bounds), []);
  const canvas = useCanvas((ctx, clock) => renderer.draw(ctx, rules, outcome, picked, clock));
  const held = useRef<string>();

  function press(event: PointerEvent) {
    const body = renderer.pickAt(event);
    onPick(body);
    if (body?.side === "target") {
      held.current = body.id;
      canvas.current?.setPointerCapture(event.pointerId);
    }
  }

  return (
    <div class="encounter-arena">
      <canvas
        ref={canvas}
        class={onDrag && "encounter-draggable"}
        role="img"
        aria-label="The enemies around their targets"
        onPointerDown={press}
        onPointerMove={(event) =>
          held.current && onDrag?.(held.current, renderer.camera.toWorld(event))
        }
        onLostPointerCapture={() => {
          held.current = undefined;
        }}
      />
      <ul class="encounter-key row hint" aria-label="Stances">
        {Object.entries(STANCE_COLORS).map(([stance, background]) => (
          <li key={stance}>
            <span class="desk-dot" style={{ background }} /> {humanize(stance)}
          </li>
        ))}
        <li>A target's number is its heat. Gold coins are tokens.</li>
      </ul>
    </div>
  );
}
