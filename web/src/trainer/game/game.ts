/** One session on one canvas: joins its stream, the player's mouse, the picture and the sound. */

import { api } from "../../api/client";
import { Store } from "../../store";
import { beatsOf, pulseAt } from "./beats";
import { RangeView } from "./draw/view";
import { Feed } from "./feed";
import type { Session, SessionEvent } from "./model";
import { Pacer } from "./pacer";
import { Pilot } from "./pilot";
import { Soundtrack } from "./soundtrack";
import { type Target, targetUnder } from "./targets";

const BEAM_TICK = 0.07;

export type SongState = "none" | "loading" | "ready" | "unavailable";

export class Game {
  /** Counts the shots that were seen to land, which the crosshair marks at once. */
  readonly strikes = new Store(0);
  /** The server's word on the latest shot that landed. */
  readonly verdict = new Store<SessionEvent | undefined>(undefined);
  readonly song = new Store<SongState>("none");
  readonly view: RangeView;
  readonly feed: Feed;
  readonly sound: Soundtrack;
  /** A spectator has none. */
  readonly pilot: Pilot | undefined;
  private readonly beats: number[];
  private readonly life = new AbortController();
  private readonly pacer = new Pacer();
  private animation = 0;
  private beamTickedAt = -Infinity;

  /** May throw NoWebGl. */
  constructor(
    readonly session: Session,
    canvas: HTMLCanvasElement,
    isPlayer: boolean,
  ) {
    this.view = new RangeView(canvas, session.setup);
    this.beats = beatsOf(session);
    this.sound = new Soundtrack(this.beats);
    this.feed = new Feed(session, isPlayer);
    if (isPlayer) {
      const onShot = (time: number) => this.foresee(time);
      this.pilot = new Pilot(session, this.feed, canvas, onShot, this.life.signal);
    }
    this.feed.standing.follow(() => this.keepTime());
    if (session.song) {
      this.loadSong(session.song);
    }
    this.draw();
  }

  close(): void {
    cancelAnimationFrame(this.animation);
    this.life.abort();
    this.feed.close();
    this.sound.close();
    this.view.close();
  }

  private async loadSong(id: string): Promise<void> {
    this.song.set("loading");
    try {
      const options = { params: { id }, signal: this.life.signal };
      const file: unknown = await api.trainer.get("/v1/songs/{id}/audio", options);
      await this.sound.loadSong(file as ArrayBuffer);
      this.song.set("ready");
    } catch {
      this.song.set("unavailable");
    }
  }

  /** Runs for each frame of the stream, so that input and sound do not wait for a slow picture. */
  private keepTime(): void {
    const { clock, uplink } = this.feed;
    const now = performance.now();
    if (clock.running) {
      this.sound.follow(clock.flowingAt(now), now);
      this.pilot?.sample(clock.at(now));
      uplink.flush();
    } else {
      this.sound.stop();
    }
  }

  private draw(): void {
    this.animation = requestAnimationFrame(() => this.draw());
    const { clock, trail } = this.feed;
    const time = clock.at(performance.now());
    const aim = this.pilot ? { ...this.pilot.mouse.aim, beam: this.pilot.beam } : trail.at(time);
    const targets = this.feed.targets.visibleAt(time);
    this.pilot?.sample(time);
    for (const event of this.feed.eventsDueAt(time)) {
      this.show(event, time);
    }
    if (aim.beam && clock.running) {
      this.burn(targetUnder(aim, targets, this.session.setup.layout), time);
    }
    if (this.pacer.mayDraw(performance.now())) {
      this.view.draw({ time, aim, targets, pulse: pulseAt(this.beats, time) });
    }
  }

  /** Answers the player's shot at once. Its points wait for the server. */
  private foresee(time: number): void {
    const targets = this.feed.targets.visibleAt(time);
    const aim = this.pilot?.mouse.aim;
    const target = aim && targetUnder(aim, targets, this.session.setup.layout);
    this.sound.effect("shot");
    if (target && !target.course.immune) {
      this.strike(target.course.id, time);
    }
  }

  private strike(target: number, time: number): void {
    this.sound.hit(this.feed.standing.value?.streak ?? 0);
    this.view.spheres.flash(target, time);
    this.strikes.set(this.strikes.value + 1);
  }

  private burn(target: Target | undefined, time: number): void {
    if (target && time - this.beamTickedAt >= BEAM_TICK) {
      this.beamTickedAt = time;
      this.sound.effect("beam");
      this.view.spheres.flash(target.course.id, time);
    }
  }

  private show(event: SessionEvent, time: number): void {
    if (event.name === "shot") {
      this.showShot(event, time);
    } else if (event.name === "exploded") {
      this.view.bursts.add(event, time);
      this.sound.effect("burst");
    } else if (event.name === "missed") {
      this.sound.effect("missed");
    }
  }

  private showShot(shot: SessionEvent, time: number): void {
    if (!this.pilot) {
      this.sound.effect("shot");
    }
    if (shot.target !== null) {
      this.verdict.set(shot);
      if (!this.pilot) {
        this.strike(shot.target, time);
      }
    }
  }
}
