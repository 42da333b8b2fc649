/** Turns held keys, or a place to walk to, into the player's moves. */

import type { Point } from "../math";
import type { Input } from "./model";

/** By `KeyboardEvent.code`, so that the four letters keep their places on any layout. */
const DIRECTIONS: Record<string, Point | undefined> = {
  KeyW: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: 1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

const ARRIVED_METRES = 0.7;
const SLOWING_METRES = 2;

export class Steering {
  private readonly held = new Map<string, Point>();
  private destination: Point | undefined;
  private player: Point = { x: 0, y: 0 };
  private sent = "0,0";

  constructor(private readonly send: (input: Input) => void) {}

  /** Follows the keyboard until the function that it gives is called. */
  listen(): () => void {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    addEventListener("keydown", (event) => this.press(event), options);
    addEventListener("keyup", ({ code }) => this.release([code]), options);
    addEventListener("blur", () => this.release([...this.held.keys()]), options);
    return () => controller.abort();
  }

  walkTo(destination: Point): void {
    this.destination = destination;
  }

  /** Call this with each frame. A keyframe may be a new connection, which knows of no move. */
  see(player: Point, isKeyframe: boolean): void {
    this.player = player;
    this.sent = isKeyframe ? "0,0" : this.sent;
    this.update();
  }

  private press(event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.code];
    const isInField = event.target instanceof Element && event.target.matches("input, select");
    if (direction && !isInField && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      this.held.set(event.code, direction);
      this.destination = undefined;
      this.update();
    }
  }

  private release(codes: string[]): void {
    for (const code of codes) {
      this.held.delete(code);
    }
    this.update();
  }

  private move(): number[] {
    if (this.destination) {
      const left = [this.destination.x - this.player.x, this.destination.y - this.player.y];
      const distance = Math.hypot(...left);
      if (distance > ARRIVED_METRES) {
        return left.map((part) => part / Math.max(distance, SLOWING_METRES));
      }
      this.destination = undefined;
    }
    return [...this.held.values()].reduce(([x, y], key) => [x + key.x, y + key.y], [0, 0]);
  }

  private update(): void {
    const move = this.move();
    if (String(move) !== this.sent) {
      this.sent = String(move);
      this.send({ move });
    }
  }
}
