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

async function readTables({ name, data, database }) {
  const sqlite = (command) =>
    execFileSync("sqlite3", ["-readonly", join(data, `${name}.db`), command], {
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  const schema = `fracas_${name}`;
  const names = database
    ? (
        await query(database, `SELECT tablename FROM pg_tables WHERE schemaname = '${schema}'`)
      ).flat()
    : sqlite("SELECT name FROM sqlite_schema WHERE type = 'table'").trim().split("\n");
  const tables = [];
  for (const table of names) {
    const rows = database
      ? String(await query(database, `SELECT t::text FROM ${schema}.${table} AS t`))
      : sqlite(`.dump --data-only ${table}`);
    tables.push([table, rows.toLowerCase()]);
  }
  return tables;
}

/** The tables that have any of these texts anywhere, within blobs too, in UTF-8 or UTF-16. */
export async function tablesHolding(service, ...texts) {
  const forms = texts.flatMap((text) => [
    text.toLowerCase(),
    Buffer.from(text).toString("hex"),
    Buffer.from(text, "utf16le").toString("hex"),
  ]);
  const tables = await readTables(service);
  const holding = tables.filter(([, rows]) => forms.some((form) => rows.includes(form)));
  return holding.map(([table]) => table).sort();
}
