// The sets in tests/fixtures: what earlier versions stored, and what they answered about it.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { temporaryFolder } from "./program.mjs";

export const FIXTURES = "tests/fixtures";
export const SERVICES = ["match", "ai", "trainer"];

/** Each has its `version`, its `replay`, and what tests/fixtures/write-set.mjs noted. */
export function oldSets() {
  const folders = readdirSync(FIXTURES, { withFileTypes: true }).filter((at) => at.isDirectory());
  return folders.map(({ name: version }) => {
    const file = (name) => readFileSync(join(FIXTURES, version, name));
    const notes = JSON.parse(gunzipSync(file("notes.json.gz")));
    return { ...notes, version, file, replay: file("match.fracas") };
  });
}

/** Options for the services, with a data folder of their own that holds a copy of the set. */
export function unpack(set) {
  const data = temporaryFolder();
  for (const name of SERVICES) {
    writeFileSync(join(data, `${name}.db`), gunzipSync(set.file(`${name}.db.gz`)));
  }
  return { data, database: "" };
}

/** The JSON at a path, or the digest of a file. */
export async function contentsOf(service, path) {
  const { body, bytes } = await service.get(path, { status: 200 });
  return body ?? createHash("sha256").update(bytes).digest("hex");
}
