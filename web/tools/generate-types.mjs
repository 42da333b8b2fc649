// generate-types.mjs FOLDER: writes TypeScript types for the services and the streams in api/.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import generate, { astToString } from "openapi-typescript";

const folder = process.argv[2];
const apiFile = (name) => pathToFileURL(`api/${name}.json`);

// AsyncAPI keeps its schemas where OpenAPI does, so they pass as a document with no paths.
const streams = JSON.parse(await readFile(apiFile("streams"), "utf8"));
const sources = {
  match: apiFile("match"),
  ai: apiFile("ai"),
  trainer: apiFile("trainer"),
  streams: {
    openapi: "3.1.0",
    info: streams.info,
    components: { schemas: streams.components.schemas },
  },
};

await mkdir(folder, { recursive: true });
let index = "";
for (const [name, source] of Object.entries(sources)) {
  const types = await generate(source, {
    cwd: apiFile(name),
    defaultNonNullable: false,
    emptyObjectsUnknown: true,
  });
  await writeFile(path.join(folder, `${name}.ts`), astToString(types));
  index += `export type * as ${name} from "./${name}";\n`;
}
await writeFile(path.join(folder, "index.ts"), index);
