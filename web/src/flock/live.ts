/** A flock's stream: frames in, and the player's input out. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { streamUrl, ticketedStreamUrl } from "../api/client";
import { StreamConnection, type StreamStatus } from "../stream/connection";
import { JitterBuffer } from "../stream/jitter";
import { type Flock, type FlockFrame, frameOf, type Input } from "./model";
import { Steering } from "./steering";

const SILENCE_MS = 8000;

/** `onLost` is called when the flock may be gone. */
export function useLiveFlock({ id, yours }: Flock, onLost: () => void) {
  const connection = useRef<StreamConnection>();
  const [status, setStatus] = useState<StreamStatus>({ state: "connecting" });
  const live = useMemo(() => {
    const send = (input: Input) => connection.current?.send(input);
    return { send, steering: new Steering(send), playback: new JitterBuffer<FlockFrame>() };
  }, []);

  useEffect(() => {
    const path = `/v1/flocks/${encodeURIComponent(id)}/stream`;
    connection.current = new StreamConnection({
      url: yours ? () => ticketedStreamUrl("ai", path) : streamUrl("ai", path),
      silenceMs: SILENCE_MS,
      onSnapshot(snapshot) {
        const frame = frameOf(snapshot);
        live.playback.push(frame, snapshot.isKeyframe, performance.now());
        live.steering.see(frame.player, snapshot.isKeyframe);
      },
      onStatus(next) {
        setStatus(next);
        if (next.state === "reconnecting" || next.state === "ended") {
          onLost();
        }
      },
    });
    return () => connection.current?.close();
  }, [id, yours]);

  useEffect(() => (yours ? live.steering.listen() : undefined), [yours]);
  return { ...live, status };
}

export type LiveFlock = ReturnType<typeof useLiveFlock>;
