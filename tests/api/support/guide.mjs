// Runs the examples of a page of the manual as they are written: in order, in one shell, and with a
// test's services in place of the default ports. Where an `output` block follows one, that is
// exactly what it must print. In any other, no request may be refused.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "./program.mjs";
import { groove, wav } from "./songs.mjs";

const SEPARATOR = "\x1e";
const SERVICE_AT = { 8080: "match", 8081: "ai", 8082: "trainer" };
const BIN = resolve(process.env.FRACAS_TEST_BIN ?? "build/bin");

/** The `sh` blocks that call a running service, or write a file for such a call. */
export function examplesOf(path) {
  const blocks = [];
  for (const [, language, text] of readFileSync(path, "utf8").matchAll(
    /^```(\w*)\n(.*?)^```$/gms,
  )) {
    if (language === "sh") {
      blocks.push({ commands: text });
    } else if (language === "output") {
      blocks.at(-1).expected = text;
    }
  }
  const calls = /\bcurl |^cat >|^node /m;
  const starts = /&$/m;
  return blocks.filter(({ commands }) => calls.test(commands) && !starts.test(commands));
}

/** Has what the manual takes a reader's folder to have. */
function readersFolder() {
  const folder = temporaryFolder();
  symlinkSync(resolve("examples"), join(folder, "examples"));
  writeFileSync(join(folder, "song.ogg"), wav(4, groove));
  return folder;
}

function scriptOf({ commands, expected }, services) {
  const hostOf = (_, port) => new URL(services[SERVICE_AT[port]].url).host;
  const flag = expected === undefined ? "--fail" : "";
  return `curl() { command curl ${flag} --show-error "$@"; }
${commands.replaceAll(/localhost:(\d+)/g, hostOf)}`;
}

/** `services` has those of `match`, `ai` and `trainer` that the page calls. */
export async function runGuide(path, services) {
  const examples = examplesOf(path);
  assert.ok(examples.length > 0, `${path} has no examples.`);
  const script = examples.map((each) => scriptOf(each, services)).join(`printf '${SEPARATOR}'\n`);
  const { stdout } = await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], {
    cwd: readersFolder(),
    env: { PATH: `${BIN}:${process.env.PATH}` },
    // An example may wait in a loop.
    timeout: 300_000,
  });
  const outputs = stdout.split(SEPARATOR);
  for (const [index, { commands, expected }] of examples.entries()) {
    if (expected !== undefined) {
      assert.equal(outputs[index], expected, `${commands}printed\n${outputs[index]}`);
    }
  }
}
