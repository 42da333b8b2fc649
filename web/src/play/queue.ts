/** Where the player stands with the queue and their party, kept up to date by the service. */

import { useEffect, useRef, useState } from "preact/hooks";
import { playerApi, playerStreamUrl } from "../api/client";
import { useResource } from "../api/hooks";
import { player } from "../api/player";
import type { MatchSchema } from "../api/types";
import { navigate } from "../app/router";
import { seatAddress } from "../match/summary";
import { useStore } from "../store";
import { StreamConnection } from "../stream/connection";

export type Queue = MatchSchema<"Queue">;
export type QueueStatus = MatchSchema<"QueueStatus">;

export const DEFAULT_QUEUE = "default";

const NOBODY: QueueStatus = {
  state: "idle",
  reason: null,
  queue: null,
  waited_seconds: null,
  bots_in_seconds: null,
  match: null,
  party: null,
};

/** Whether a match, once it is found, is news to the player, who should then be taken to it. */
let expectsMatch = false;
let lastQueue = DEFAULT_QUEUE;

export function expectMatch(): void {
  expectsMatch = true;
}

/** With no name, enters the queue that was entered last. */
export async function enterQueue(name = lastQueue): Promise<QueueStatus> {
  const status = await playerApi.post("/v1/queues/{name}/entries", { params: { name } });
  lastQueue = name;
  expectMatch();
  return status;
}

export interface QueuePlace {
  /** Undefined until it is known. */
  status?: QueueStatus;
  error?: Error;
  reload(): void;
  /** Shows the reply to a request, unless the stream has told of something newer meanwhile. */
  apply(reply: Promise<QueueStatus>): Promise<void>;
}

/** Looking does not make the browser a guest. */
export function useQueuePlace(): QueuePlace {
  const id = useStore(player)?.id;
  const [told, setTold] = useState<QueueStatus>();
  const messages = useRef(0);
  // One who has only just become a guest is in no queue, so the page need not wait to hear it.
  const [atFirst] = useState(id ? undefined : NOBODY);
  const first = useResource(
    async (signal) => (id ? playerApi.get("/v1/queues/me", { signal }) : NOBODY),
    [id],
  );
  const isWelcome = Boolean(id && first.data && !first.error);
  useEffect(() => {
    if (!isWelcome) {
      return;
    }
    const connection = new StreamConnection({
      url: () => playerStreamUrl("/v1/queues/me/stream"),
      onMessage(message) {
        if ("status" in message) {
          messages.current++;
          setTold(message.status as QueueStatus);
        }
      },
      // A stream does not say why it was refused, and a request does.
      onStatus: ({ state }) => (state === "reconnecting" || state === "ended") && first.reload(),
    });
    return () => {
      connection.close();
      setTold(undefined);
    };
  }, [id, isWelcome]);

  async function apply(reply: Promise<QueueStatus>) {
    const before = messages.current;
    const status = await reply;
    if (messages.current === before) {
      setTold(status);
    }
  }

  return { status: told ?? first.data ?? atFirst, error: first.error, reload: first.reload, apply };
}

/** Goes to a hosted match as it is found. One that the player walked away from is only offered. */
export function useMatchCall(status: QueueStatus | undefined): void {
  useEffect(() => {
    if (status?.match?.source === "hosted" && status.state === "matched" && expectsMatch) {
      navigate(seatAddress(status.match.id));
    } else if (status) {
      expectsMatch = status.state !== "matched";
    }
  }, [status]);
  useEffect(
    () => () => {
      expectsMatch = false;
    },
    [],
  );
}
