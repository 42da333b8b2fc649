/** The player's side of a session. Its clock runs while the pointer is locked, and only then. */

import { api } from "../../api/client";
import { Store } from "../../store";
import type { Feed } from "./feed";
import type { Session } from "./model";
import { Mouse } from "./mouse";

/** Time to find the crosshair again before a paused run goes on. */
const READY_MS = 1000;
/** The server fires no faster. */
const SHOT_GAP = 0.05;

export class Pilot {
  readonly locked = new Store(false);
  /** Why the last start, pause or resume failed. */
  readonly error = new Store<string | undefined>(undefined);
  readonly mouse: Mouse;
  /** Whether this page started the clock. Another may be playing the same session. */
  private steering = false;
  private requests: Promise<unknown> = Promise.resolve();
  private hasRun = false;
  private readyTimer: number | undefined;
  private shotAt = -Infinity;

  constructor(
    private readonly session: Session,
    private readonly feed: Feed,
    element: HTMLElement,
    private readonly onShot: (time: number) => void,
    signal: AbortSignal,
  ) {
    const onLock = (locked: boolean) => this.changeLock(locked);
    const onTrigger = (pressed: boolean, localMs: number) => this.pull(pressed, localMs);
    this.mouse = new Mouse(element, { onLock, onTrigger }, signal);
    feed.uplink.countFrom(session.seq);
    feed.status.follow(({ state }) => state !== "live" && this.mouse.unlock());
    feed.standing.follow(() => this.noticePause());
    signal.addEventListener("abort", () => {
      this.mouse.unlock();
      this.changeLock(false);
    });
  }

  get beam(): boolean {
    return this.session.setup.tracks && this.mouse.pressed;
  }

  /** Takes a user's gesture. */
  play(): void {
    this.error.set(undefined);
    this.mouse.lock().catch((error) => this.error.set(error.message));
  }

  sample(time: number, shot = false): void {
    if (this.steering && this.feed.clock.running) {
      this.feed.uplink.add(time, this.mouse.aim, this.beam, shot);
    }
  }

  private pull(pressed: boolean, localMs: number): void {
    const { clock, uplink } = this.feed;
    const time = clock.at(localMs);
    const isOn = this.steering && clock.running && time >= 0 && time < this.session.seconds;
    const fires = isOn && pressed && this.session.setup.shoots && time - this.shotAt >= SHOT_GAP;
    this.sample(time, fires);
    if (fires) {
      this.shotAt = time;
      uplink.flush();
      this.onShot(time);
    }
  }

  private changeLock(locked: boolean): void {
    clearTimeout(this.readyTimer);
    this.locked.set(locked);
    if (locked) {
      const { time, state } = this.feed.standing.value ?? this.session;
      const wait = state === "paused" && time >= 0 ? READY_MS : 0;
      this.readyTimer = setTimeout(() => this.resume(), wait);
    } else if (this.steering) {
      this.pause();
    }
  }

  /** The operator, or the player's other page, may also stop the clock. */
  private noticePause(): void {
    const { running } = this.feed.clock;
    if (this.hasRun && !running) {
      this.mouse.unlock();
    }
    this.hasRun = this.steering && running;
  }

  private resume(): void {
    this.steering = true;
    this.request("/v1/sessions/{id}/resume");
  }

  private pause(): void {
    this.sample(this.feed.clock.at(performance.now()));
    this.feed.uplink.flush();
    this.steering = false;
    if (!this.feed.isOver) {
      this.request("/v1/sessions/{id}/pause");
    }
  }

  /** One after another, so that a quick pause cannot overtake the resume before it. */
  private request(path: "/v1/sessions/{id}/pause" | "/v1/sessions/{id}/resume"): void {
    this.requests = this.requests
      .then(() => api.trainer.post(path, { params: { id: this.session.id } }))
      .then(({ seq }) => this.feed.uplink.countFrom(seq))
      .catch((error) => {
        this.error.set(error.message);
        this.steering = false;
        this.mouse.unlock();
      });
  }
}
