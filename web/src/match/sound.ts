/** The sounds of cues, synthesised. A browser lets them start only after a click or a key. */

import { clamp } from "../math";
import { type Moment, TICKS_PER_SECOND } from "../stream/moment";
import type { Cast } from "./cast";
import { byId, frameAhead, type MatchFrame } from "./frames";

const VOLUME = 0.3;
const HALF_STAGE_METRES = 30;
const SILENT = 0.001;

/** A longer step of the clock is a seek, and what it passes over is not played. */
const LONGEST_STEP_TICKS = TICKS_PER_SECOND / 2;

/** One sound starts at most this often, so that a crowd or a fast replay is no roar. */
const SPACING_SECONDS = 0.06;

interface Voice {
  wave: OscillatorType | "noise";
  /** Hertz at its start and its end; of the filter, for noise. */
  pitch: [number, number];
  seconds: number;
  gain: number;
  delay?: number;
}

function notes(pitches: number[], wave: OscillatorType, seconds: number): Voice[] {
  return pitches.map((pitch, index) => ({
    wave,
    pitch: [pitch, pitch],
    seconds,
    gain: 0.3,
    delay: index * 0.09,
  }));
}

const SOUNDS = new Map<string, Voice[]>([
  ["shot", [{ wave: "square", pitch: [880, 180], seconds: 0.11, gain: 0.12 }]],
  ["hit", [{ wave: "noise", pitch: [2200, 500], seconds: 0.08, gain: 0.5 }]],
  [
    "blast",
    [
      { wave: "noise", pitch: [900, 60], seconds: 0.7, gain: 1.6 },
      { wave: "sine", pitch: [130, 35], seconds: 0.5, gain: 0.9 },
    ],
  ],
  ["whoosh", [{ wave: "noise", pitch: [350, 2400], seconds: 0.28, gain: 0.6 }]],
  ["chime", notes([988, 1319], "sine", 0.4)],
  ["hum", [{ wave: "triangle", pitch: [140, 210], seconds: 0.6, gain: 0.4 }]],
  ["fanfare", notes([523, 659, 784, 1047], "triangle", 0.35)],
]);

export class Speaker {
  private readonly audio = new AudioContext();
  private readonly output = this.audio.createDynamicsCompressor();
  private readonly noise = this.audio.createBuffer(1, this.audio.sampleRate, this.audio.sampleRate);
  private readonly playedAt = new Map<string, number>();
  private heardUntil = Infinity;

  constructor(private readonly cast: Cast) {
    this.output.connect(this.audio.destination);
    const samples = this.noise.getChannelData(0);
    samples.set(samples.map(() => Math.random() * 2 - 1));
  }

  close(): void {
    this.audio.close();
  }

  /** Plays the cues that started since the last call. */
  hear(moment: Moment<MatchFrame>): void {
    const since = this.heardUntil;
    this.heardUntil = moment.tick;
    if (moment.tick - since > LONGEST_STEP_TICKS) {
      return;
    }
    const frame = frameAhead(moment);
    for (const cue of [...frame.bursts, ...frame.cues]) {
      if (cue.started !== null && cue.started > since && cue.started <= moment.tick) {
        const x = (cue.placed ? cue : byId(frame.players, cue.player))?.x ?? 0;
        this.play(this.cast.cueStyle(cue).sound, clamp(x / HALF_STAGE_METRES, -1, 1));
      }
    }
  }

  private play(name: string, pan: number): void {
    const now = this.audio.currentTime;
    const voices = SOUNDS.get(name);
    if (!voices || now - (this.playedAt.get(name) ?? -Infinity) < SPACING_SECONDS) {
      return;
    }
    this.playedAt.set(name, now);
    const panner = new StereoPannerNode(this.audio, { pan });
    panner.connect(this.output);
    for (const voice of voices) {
      this.sing(voice, now + (voice.delay ?? 0), panner);
    }
  }

  private sing({ wave, pitch, seconds, gain }: Voice, start: number, output: AudioNode): void {
    const { audio } = this;
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(audio, { buffer: this.noise })
        : new OscillatorNode(audio, { type: wave });
    const tuned =
      source instanceof OscillatorNode
        ? source
        : (source.connect(new BiquadFilterNode(audio, { type: "bandpass" })) as BiquadFilterNode);
    tuned.frequency.setValueAtTime(pitch[0], start);
    tuned.frequency.exponentialRampToValueAtTime(pitch[1], start + seconds);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(SILENT, start);
    envelope.gain.linearRampToValueAtTime(gain * VOLUME, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
    tuned.connect(envelope).connect(output);
    source.start(start);
    source.stop(start + seconds);
  }
}
