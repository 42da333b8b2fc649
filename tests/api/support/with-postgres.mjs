// Runs a command of tests with PostgreSQL in place of SQLite:
//
//   node tests/api/support/with-postgres.mjs node --test tests/api/matches.test.mjs
//
// It starts one server and names it in FRACAS_TEST_POSTGRES. The tests make their own databases.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Postgres } from "./postgres.mjs";

const [command, ...words] = process.argv.slice(2);
const server = await new Postgres().start();
const env = { ...process.env, FRACAS_TEST_POSTGRES: server.url };
const [code] = await once(spawn(command, words, { env, stdio: "inherit" }), "close");
await server.kill();
process.exit(code ?? 1);
