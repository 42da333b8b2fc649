import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { examplesOf, runGuide } from "./support/guide.mjs";
import { startAll } from "./support/service.mjs";

const pagesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const PAGES = ["README.md", ...pagesIn("docs"), ...pagesIn("docs/guides")];

const proseOf = (page) => readFileSync(page, "utf8").replaceAll(/^```.*?^```$/gms, "");

function linksOf(page) {
  const targets = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  return targets.map(([, path, anchor]) => ({
    path: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads to a file, and to a heading in it", () => {
  const isDead = ({ path, anchor }) =>
    !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
  for (const page of PAGES) {
    assert.deepEqual(linksOf(page).filter(isDead), [], page);
  }
});

test("the README leads to every page", () => {
  const linked = linksOf("README.md").map(({ path }) => path);
  const unlisted = PAGES.filter((page) => !linked.includes(page));
  assert.deepEqual(unlisted, ["README.md"]);
});

test("the manual's examples run as they are written", { concurrency: 3 }, async (t) => {
  const all = await startAll(t);
  const pages = PAGES.filter((page) => examplesOf(page).length > 0);
  assert.ok(pages.includes("README.md"));
  await Promise.all(pages.map((page) => t.test(page, () => runGuide(page, all))));
});
