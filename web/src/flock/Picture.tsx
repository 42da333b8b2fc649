import { useLayoutEffect, useRef } from "preact/hooks";
import { contextOf } from "../canvas/paint";

/** One of the meadow's sprites, as an ornament beside text. */
export function Picture({ of }: { of: HTMLCanvasElement }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const ctx = contextOf(canvas.current as HTMLCanvasElement);
    ctx.clearRect(0, 0, of.width, of.height);
    ctx.drawImage(of, 0, 0);
  }, [of]);
  return <canvas ref={canvas} class="flock-picture" width={of.width} height={of.height} />;
}
