/** The player that this browser has become. Every page and tab shares them, the trainer's too. */

import { Store } from "../store";
import { ApiError, exchange, isUnauthorized } from "./http";
import { serviceUrl, session } from "./session";

const ITEM = "fracas.player";
const VERSION = 1;

export interface Player {
  id: string;
  name: string;
  /** Absent once the service has refused to renew it. */
  token?: string;
  refresh_token: string;
}

/** The service will not have this player: they are banned, or it takes no guests. */
export class Refusal extends ApiError {}

function read(): Player | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(ITEM) ?? "null");
    return stored?.version === VERSION ? stored : undefined;
  } catch {
    return undefined;
  }
}

export const player = new Store(read());

addEventListener("storage", ({ key }) => {
  if (key === ITEM || key === null) {
    player.set(read());
  }
});

function keep(next: Player | undefined): void {
  if (next) {
    const { id, name, token, refresh_token } = next;
    localStorage.setItem(
      ITEM,
      JSON.stringify({ version: VERSION, id, name, token, refresh_token }),
    );
  } else {
    localStorage.removeItem(ITEM);
  }
  player.set(read());
}

/** Takes note of a name that the service has given or confirmed. */
export function noteName({ id, name }: { id: string; name: string }): void {
  const known = read();
  if (known?.id === id && known.name !== name) {
    keep({ ...known, name });
  }
}

/** The player's token, while the services ask for one. With no key, everyone is the operator. */
export function guestToken(): string | undefined {
  return session.value?.key_required ? read()?.token : undefined;
}

async function askForGrant(path: string, body: object): Promise<Player> {
  try {
    return await exchange<Player>(serviceUrl("match", path), { method: "POST", body });
  } catch (error) {
    throw error instanceof ApiError && error.status === 403
      ? new Refusal(error.message, error.status)
      : error;
  }
}

/** Only a service that no longer knows the player makes this browser forget them. */
async function refresh(known: Player): Promise<void> {
  try {
    const { refresh_token } = known;
    keep({ ...known, ...(await askForGrant("/v1/players/refresh", { refresh_token })) });
  } catch (error) {
    if (isUnauthorized(error)) {
      keep(undefined);
      return;
    }
    if (error instanceof Refusal) {
      keep({ ...known, token: undefined });
    }
    throw error;
  }
}

/** Numbered, so that friends who give no names can still be told apart. */
function guestName(): string {
  return `Guest ${1000 + Math.floor(Math.random() * 9000)}`;
}

let turn: Promise<unknown> = Promise.resolve();

/** Requests that find a token missing together must not each make a guest of their own. */
function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const result = turn.then(job, job);
  turn = result;
  return result;
}

/** A token other than `stale`, or undefined when this browser is nobody. May throw a Refusal. */
export function renewedToken(stale?: string): Promise<string | undefined> {
  return inTurn(async () => {
    const known = read();
    if (known && (!known.token || known.token === stale)) {
      await refresh(known);
    }
    return read()?.token;
  });
}

/** The same, but a browser that is nobody becomes a guest, under `name` if that is given. */
export async function playerToken(stale?: string, name?: string): Promise<string | undefined> {
  return (
    (await renewedToken(stale)) ??
    inTurn(async () => {
      const guest = read() ?? (await askForGrant("/v1/players", { name: name ?? guestName() }));
      // Another tab may have been quicker.
      keep(read() ?? guest);
      return read()?.token;
    })
  );
}
