// A service under a cap on memory, as in a small container. One that passes the cap dies, which
// fails the test.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { KEY } from "./players.mjs";
import { startService } from "./service.mjs";

const CAP_MIB = 1024;
// ASan reserves terabytes of addresses, so its own limit on resident memory takes the place of the
// kernel's. That is higher, to allow for its red zones, its shadow and its quarantine.
const ASAN_CAP_MIB = 2 * CAP_MIB;

const program = join(process.env.FRACAS_TEST_BIN ?? "build/bin", "fracas-match");
const hasAsan = readFileSync(program).includes("__asan_init");

/** As `startService`, with a key, two workers and otherwise the default limits. */
export async function startCapped(t, name, args = []) {
  const ASAN_OPTIONS = `${process.env.ASAN_OPTIONS ?? ""}:hard_rss_limit_mb=${ASAN_CAP_MIB}`;
  const options = { key: KEY, args: ["--workers", 2, ...args], env: { ASAN_OPTIONS } };
  const service = await startService(t, name, options);
  if (!hasAsan) {
    execFileSync("prlimit", [`--pid=${service.program.child.pid}`, `--data=${CAP_MIB * 2 ** 20}`]);
  }
  return service;
}
