/** The stream of a town or an encounter: the whole of it comes in, and commands go out. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { streamUrl, ticketedStreamUrl } from "../api/client";
import { ApiError } from "../api/http";
import { guestToken } from "../api/player";
import { useIsOperator } from "../api/session";
import type { StreamSchema } from "../api/types";
import { StreamConnection, type StreamStatus } from "../stream/connection";

export type DeskKind = "town" | "encounter";

type Answer = StreamSchema<"DeskResult"> | StreamSchema<"DeskProblem">;

/** Gives the result's body, or throws an ApiError as the command's route would. */
export type Command = <Result>(name: string, body?: object, resident?: number) => Promise<Result>;

interface Waiter {
  resolve(body: unknown): void;
  reject(error: ApiError): void;
}

function settle(waiter: Waiter | undefined, answer: Answer, kind: DeskKind): void {
  if (answer.type === "result") {
    waiter?.resolve(answer.body);
  } else {
    const detail = answer.status === 403 ? `Only the ${kind}'s owner may do that.` : answer.detail;
    waiter?.reject(new ApiError(detail, answer.status, answer.pointer));
  }
}

function openDesk<View>(
  kind: DeskKind,
  url: () => Promise<string>,
  onView: (view: View) => void,
  onStatus: (status: StreamStatus) => void,
) {
  // Answers come in the order of their commands.
  const waiters: Waiter[] = [];
  const lostLink = () => new ApiError("There is no connection to the service just now.", 0);
  const abandon = () => {
    for (const waiter of waiters.splice(0)) {
      waiter.reject(lostLink());
    }
  };
  let isLive = false;
  const connection = new StreamConnection({
    url,
    onMessage(data) {
      const message = data as Answer | StreamSchema<"DeskKeyframe">;
      if (message.type === "keyframe") {
        onView(message[kind] as View);
      } else {
        settle(waiters.shift(), message, kind);
      }
    },
    onStatus(status) {
      isLive = status.state === "live";
      abandon();
      onStatus(status);
    },
  });
  const command = (name: string, body?: object, resident?: number) =>
    new Promise((resolve, reject) => {
      if (isLive) {
        waiters.push({ resolve, reject });
        connection.send({ command: name, body, resident });
      } else {
        reject(lostLink());
      }
    });
  const close = () => {
    isLive = false;
    connection.close();
    abandon();
  };
  return { command, close };
}

/** `onLost` is called when the town or the encounter may be gone. */
export function useDesk<View extends { id: string }>(
  kind: DeskKind,
  first: View,
  onLost: () => void,
) {
  const [view, setView] = useState(first);
  const [status, setStatus] = useState<StreamStatus>({ state: "connecting" });
  const desk = useRef<ReturnType<typeof openDesk>>();
  const isOperator = useIsOperator();

  useEffect(() => {
    const path = `/v1/${kind}s/${encodeURIComponent(first.id)}/stream`;
    const url = async () =>
      isOperator || guestToken() ? ticketedStreamUrl("ai", path) : streamUrl("ai", path);
    desk.current = openDesk<View>(kind, url, setView, (next) => {
      setStatus(next);
      if (next.state === "reconnecting" || next.state === "ended") {
        onLost();
      }
    });
    return desk.current.close;
  }, [first.id, isOperator]);

  const command = useMemo(
    () => ((name, body, resident) => desk.current?.command(name, body, resident)) as Command,
    [],
  );
  return { view, status, command };
}
