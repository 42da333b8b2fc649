/** The sound card: short synthesised tones, and when what it plays is heard. */

export interface Tone {
  hertz: number;
  /** The pitch at its end, as a share of that at its start. */
  slide?: number;
  seconds: number;
  level: number;
  wave?: OscillatorType;
}

export const CLICK: Tone = { hertz: 1000, slide: 0.6, seconds: 0.05, level: 0.6, wave: "triangle" };

const SILENCE = 0.0001;

export class Speaker {
  readonly context = new AudioContext({ latencyHint: "interactive" });
  /** Takes effect at once, where suspending the context takes a while. */
  muted = false;

  /** A browser keeps a page silent until a user's gesture. */
  get awake(): boolean {
    return !this.muted && this.context.state === "running";
  }

  /** The time on the context's clock of what leaves the speakers at this local time. */
  heardAt(localMs: number): number {
    const latency = this.context.outputLatency ?? this.context.baseLatency;
    const estimated = this.context.currentTime - latency + (localMs - performance.now()) / 1000;
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    if (!contextTime || !performanceTime) {
      return estimated;
    }
    const stamped = contextTime + (localMs - performanceTime) / 1000;
    // Firefox takes the latency off both of the timestamp's times, where it cancels out.
    return stamped - estimated > latency / 2 ? estimated : stamped;
  }

  /** `volume` is from 0 to 100, and `at` on the context's clock. */
  play(tone: Tone, volume: number, at = this.context.currentTime): void {
    if (!this.awake || volume === 0) {
      return;
    }
    const end = at + tone.seconds;
    const oscillator = new OscillatorNode(this.context, { type: tone.wave ?? "sine" });
    oscillator.frequency.setValueAtTime(tone.hertz, at);
    oscillator.frequency.exponentialRampToValueAtTime(tone.hertz * (tone.slide ?? 1), end);
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain.setValueAtTime(tone.level * gainOf(volume), at);
    envelope.gain.exponentialRampToValueAtTime(SILENCE, end);
    oscillator.connect(envelope).connect(this.context.destination);
    oscillator.start(at);
    oscillator.stop(end);
  }
}

/** Loudness is heard on a curve, so a slider that is linear in gain does little at its top. */
export function gainOf(volume: number): number {
  return (volume / 100) ** 2;
}
