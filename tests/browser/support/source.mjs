// Loads modules of the viewer that need no document, for a test to call directly.

import { buildSync } from "esbuild";

/** Gives the exports of these files of web/src, as one object. */
export function importSource(...files) {
  const contents = files.map((file) => `export * from "./${file}";`).join("\n");
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "web/src" },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
