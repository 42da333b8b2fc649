// Runs the `sh` blocks of a guide under docs/ as they are written: in order, in one shell, in an
// empty folder. Where an `output` block follows one, that is exactly what it must print.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { temporaryFolder } from "./program.mjs";

const SEPARATOR = "\x1e";

function stepsOf(markdown) {
  const steps = [];
  for (const [, language, text] of markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
    if (language === "sh") {
      steps.push({ commands: text });
    } else if (language === "output") {
      steps.at(-1).expected = text;
    }
  }
  return steps;
}

/** `env` holds the variables that point the guide at a test's service. Gives each block's output. */
export async function runGuide(path, env) {
  const steps = stepsOf(readFileSync(path, "utf8"));
  assert.ok(steps.length > 0, `${path} has no commands.`);
  const script = steps.map((step) => step.commands).join(`printf '${SEPARATOR}'\n`);
  const { stdout } = await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], {
    cwd: temporaryFolder(),
    env: { PATH: process.env.PATH, ...env },
  });
  const outputs = stdout.split(SEPARATOR);
  for (const [index, { commands, expected }] of steps.entries()) {
    if (expected !== undefined) {
      assert.equal(outputs[index], expected, `${commands}printed\n${outputs[index]}`);
    }
  }
  return outputs;
}
