// bundle.mjs FOLDER: builds the viewer into FOLDER, replacing what was there.

import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const ENTRY = "web/src/main.tsx";
const folder = process.argv[2];
const assets = path.join(folder, "assets");

const { outputFiles, metafile } = await build({
  entryPoints: [ENTRY],
  outdir: assets,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  // The first with AbortSignal.any, the newest thing that the viewer needs.
  target: ["es2022", "chrome116", "firefox124", "safari17.4"],
  metafile: true,
  write: false,
}).catch(() => process.exit(1));

const [script, { cssBundle }] = Object.entries(metafile.outputs).find(
  ([, output]) => output.entryPoint === ENTRY,
);

// The entry's style sheet holds the styles of every page, so the pages' own sheets are copies.
const isCopy = (file) => file.path.endsWith(".css") && file.path !== path.resolve(cssBundle);

await rm(folder, { recursive: true, force: true });
await mkdir(assets, { recursive: true });
for (const file of outputFiles.filter((file) => !isCopy(file))) {
  await writeFile(file.path, file.contents);
}
await copyFile("web/static/favicon.svg", path.join(folder, "favicon.svg"));

const page = (await readFile("web/static/index.html", "utf8"))
  .replace("main.js", path.basename(script))
  .replace("main.css", path.basename(cssBundle));
await writeFile(path.join(folder, "index.html"), page);
