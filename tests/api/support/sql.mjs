// A look into a service's own database, of either kind.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { query } from "./postgres.mjs";

/** Runs one statement, and gives the first value of its result as text. */
export async function runSql({ name, data, database }, sql) {
  if (database) {
    return (await query(database, `SET search_path = fracas_${name}; ${sql}`))[0]?.[0];
  }
  const words = ["-cmd", ".timeout 60000", join(data, `${name}.db`), sql];
  return execFileSync("sqlite3", words, { encoding: "utf8" }).split(/[|\n]/)[0];
}
