// Players for tests, and a search of all that a service has stored.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { query } from "./postgres.mjs";
import { startService, temporaryFolder, until } from "./service.mjs";

export const KEY = "the-operator-key-for-these-tests";

/** The three services on one folder, each of which can be stopped alone. */
export async function startThree(t, options = {}) {
  const shared = { key: KEY, data: temporaryFolder(), ...options };
  const [match, ai, trainer] = await Promise.all(
    ["match", "ai", "trainer"].map((name) => startService(t, name, shared)),
  );
  return { match, ai, trainer };
}

export async function newGuest(match, name) {
  return (await match.as(null).post("/v1/players", { name }, { status: 201 })).body;
}

export async function issueToken(match, id, body = {}) {
  const path = `/v1/players/${encodeURIComponent(id)}/tokens`;
  return (await match.post(path, body, { status: 200 })).body;
}

export function refresh(match, { refresh_token }, options) {
  return match.as(null).post("/v1/players/refresh", { refresh_token }, options);
}

export async function accepts(service, token) {
  return (await service.get("/service", { token })).status === 200;
}

export function untilRevoked(service, token) {
  return until("a token to be revoked", async () => !(await accepts(service, token)));
}

/** Each row of every table, as `[table, text]`. */
async function readRows({ name, data, database }) {
  if (database) {
    const schema = `fracas_${name}`;
    const tables = await query(
      database,
      `SELECT tablename FROM pg_tables WHERE schemaname = '${schema}'`,
    );
    const selects = tables.map(
      ([table]) => `SELECT '${table}', to_json(t::text)::text FROM ${schema}.${table} AS t`,
    );
    return query(database, selects.join(" UNION ALL "));
  }
  const words = [
    "-readonly",
    "-cmd",
    ".timeout 60000",
    join(data, `${name}.db`),
    ".dump --data-only",
  ];
  const dump = execFileSync("sqlite3", words, { encoding: "utf8", maxBuffer: 1 << 28 });
  return dump.split(/^INSERT INTO /m).map((row) => [row.split(" ", 1)[0], row]);
}

/** The tables that have any of these texts anywhere, within blobs too, in UTF-8 or UTF-16. */
export async function tablesHolding(service, ...texts) {
  const forms = texts.flatMap((text) => [
    text.toLowerCase(),
    Buffer.from(text).toString("hex"),
    Buffer.from(text, "utf16le").toString("hex"),
  ]);
  const rows = await readRows(service);
  const holding = rows.filter(([, row]) => forms.some((form) => row.toLowerCase().includes(form)));
  return [...new Set(holding.map(([table]) => table))].sort();
}
