/** The song, or else a metronome, held to the session's clock; and the sounds of play. */

import { settings } from "../setup/settings";
import { CLICK, gainOf, Speaker, type Tone } from "./speaker";

const LOOKAHEAD = 0.2;
/** A song that is this far from the clock, for so many frames in a row, is started afresh. */
const DRIFT_SECONDS = 0.015;
const DRIFT_FRAMES = 10;

const COUNT: Tone = { hertz: 520, seconds: 0.25, level: 0.4 };
const EFFECTS = {
  shot: { hertz: 190, slide: 0.35, seconds: 0.08, level: 0.5, wave: "triangle" },
  beam: { hertz: 1500, seconds: 0.03, level: 0.2 },
  burst: { hertz: 130, slide: 0.4, seconds: 0.22, level: 0.5 },
  missed: { hertz: 150, slide: 0.7, seconds: 0.18, level: 0.12, wave: "sawtooth" },
} satisfies Record<string, Tone>;
/** Semitones of a pentatonic scale, which a streak climbs. */
const HIT_STEPS = [0, 2, 4, 7, 9, 12];

export class Soundtrack {
  private readonly speaker = new Speaker();
  private readonly songGain = new GainNode(this.speaker.context);
  private song: AudioBuffer | undefined;
  private playing: { source: AudioBufferSourceNode; origin: number } | undefined;
  private driftingFrames = 0;
  private scheduledUntil = -Infinity;

  constructor(private readonly beats: readonly number[]) {
    this.songGain.connect(this.speaker.context.destination);
    this.speaker.muted = true;
  }

  async loadSong(file: ArrayBuffer): Promise<void> {
    this.song = await this.speaker.context.decodeAudioData(file);
  }

  /** Turning it on takes a user's gesture. */
  setAudible(isAudible: boolean): void {
    this.speaker.muted = !isAudible;
    if (isAudible) {
      this.speaker.context.resume();
    } else {
      this.stop();
      this.speaker.context.suspend();
    }
  }

  /** To be called for each frame while the clock runs, with the clock's time at `localMs`. */
  follow(time: number, localMs: number): void {
    if (!this.speaker.awake) {
      return;
    }
    // When the session's time 0 is played, on the context's clock.
    const origin = this.speaker.heardAt(localMs) - time - settings.value.audioOffset / 1000;
    const playhead = this.speaker.context.currentTime - origin;
    this.scheduleClicks(origin, Math.max(playhead, this.scheduledUntil), playhead + LOOKAHEAD);
    if (this.song) {
      this.holdSong(this.song, origin);
    }
  }

  stop(): void {
    this.playing?.source.stop();
    this.playing = undefined;
  }

  effect(name: keyof typeof EFFECTS): void {
    this.speaker.play(EFFECTS[name], settings.value.effectsVolume);
  }

  hit(streak: number): void {
    const hertz = 660 * 2 ** (HIT_STEPS[Math.min(streak >> 1, HIT_STEPS.length - 1)] / 12);
    const volume = settings.value.effectsVolume;
    this.speaker.play({ hertz, seconds: 0.22, level: 0.55 }, volume);
    this.speaker.play({ hertz: hertz * 3, seconds: 0.07, level: 0.2 }, volume);
  }

  close(): void {
    this.speaker.context.close();
  }

  private scheduleClicks(origin: number, from: number, until: number): void {
    const schedule = (tone: Tone, times: readonly number[]) => {
      for (const time of times.filter((time) => time > from && time <= until)) {
        this.speaker.play(tone, settings.value.musicVolume, origin + time);
      }
    };
    schedule(COUNT, [-3, -2, -1]);
    schedule(CLICK, this.song ? [] : this.beats);
    this.scheduledUntil = Math.max(from, until);
  }

  private holdSong(buffer: AudioBuffer, origin: number): void {
    this.songGain.gain.value = gainOf(settings.value.musicVolume);
    const isDrifting = this.playing && Math.abs(this.playing.origin - origin) > DRIFT_SECONDS;
    this.driftingFrames = isDrifting ? this.driftingFrames + 1 : 0;
    if (this.playing && this.driftingFrames < DRIFT_FRAMES) {
      return;
    }
    const { context } = this.speaker;
    // A start that has passed by the time the sound card hears of it would play late.
    const start = Math.max(origin, context.currentTime + 0.03);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.songGain);
    source.start(start, start - origin);
    this.playing?.source.stop(start);
    this.playing = { source, origin };
    this.driftingFrames = 0;
  }
}
