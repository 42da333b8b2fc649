// What the kernel knows of a process, and where processes run.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const statusOf = (pid, name) =>
  readFileSync(`/proc/${pid}/status`, "utf8").match(new RegExp(`^${name}:\\s*(.*)$`, "m"))[1];

/** Of all its threads, in the kernel too. */
export function cpuSeconds(pid) {
  const tasks = `/proc/${pid}/task`;
  const nanoseconds = (task) => Number.parseInt(readFileSync(`${tasks}/${task}/schedstat`), 10);
  return readdirSync(tasks).reduce((sum, task) => sum + nanoseconds(task) / 1e9, 0);
}

export const residentBytes = (pid) => 1024 * Number.parseInt(statusOf(pid, "VmRSS"), 10);

const CORES = statusOf("self", "Cpus_allowed_list")
  .split(",")
  .flatMap((span) => {
    const [first, last = first] = span.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });

function pin(pid, cores) {
  execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", cores.join(), String(pid)]);
}

/** Holds all the threads of a server to one core, and from then on its clients to the others. */
export function giveOneCore(pid) {
  assert.ok(
    CORES.length > 1,
    "This benchmark needs a core for the server and one for its clients.",
  );
  pin(pid, CORES.slice(-1));
  pin(process.pid, CORES.slice(0, -1));
}
