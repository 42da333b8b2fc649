/** What a canvas on the page must know of the screen: its pixels, its frames, and calm. */

/** Past this, more pixels cost more than they show. */
const MOST_DENSITY = 2;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the person has asked for reduced motion. */
export function prefersCalm(): boolean {
  return reducedMotion.matches;
}

/** Pixels to draw for each CSS pixel. */
export function pixelDensity(): number {
  return Math.min(devicePixelRatio, MOST_DENSITY);
}

/** Setting a canvas's size clears it, so that is done only when its place on the page changes. */
export function fitCanvas(canvas: HTMLCanvasElement, density: number): void {
  const width = Math.max(Math.round(canvas.clientWidth * density), 1);
  const height = Math.max(Math.round(canvas.clientHeight * density), 1);
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
}

/** Calls `show` with the milliseconds of each frame. Returns the function that stops it. */
export function animate(show: (now: number) => void): () => void {
  let request = requestAnimationFrame(function next(now) {
    request = requestAnimationFrame(next);
    show(now);
  });
  return () => cancelAnimationFrame(request);
}
