import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { freePorts, startService, temporaryFolder } from "../api/support/service.mjs";
import {
  assertServing,
  attempt,
  BUILD,
  buildExample,
  filesIn,
  make,
  run,
  startInstalled,
  whenReady,
} from "./support.mjs";

const stage = temporaryFolder();
const prefix = join(temporaryFolder(), "opt");
const root = stage + prefix;
const staged = { examples: "examples/library", libdir: `${root}/lib`, sysroot: stage };
make(["install", `DESTDIR=${stage}`, `PREFIX=${prefix}`]);

test("everything goes below DESTDIR and PREFIX, and DESTDIR into no file", () => {
  assert.deepEqual(filesIn(root), [
    "bin/fracas",
    "bin/fracas-ai",
    "bin/fracas-match",
    "bin/fracas-trainer",
    "include/fracas/combat.h",
    "include/fracas/common.h",
    "include/fracas/planner.h",
    "include/fracas/ranking.h",
    "lib/libfracas.so",
    "lib/libfracas.so.0",
    "lib/pkgconfig/fracas.pc",
    "share/man/man1/fracas-ai.1",
    "share/man/man1/fracas-match.1",
    "share/man/man1/fracas-trainer.1",
    "share/man/man1/fracas.1",
  ]);
  assert.equal(filesIn(stage).length, filesIn(root).length);
  assert.equal(existsSync(prefix), false);
  const description = readFileSync(`${root}/lib/pkgconfig/fracas.pc`, "utf8");
  assert.ok(description.startsWith(`prefix=${prefix}\n`) && !description.includes(stage));
  const [, version] = run(`${root}/bin/fracas`, ["--version"]).split(" ");
  assert.ok(description.includes(`Version: ${version}`));
});

test("make -j shares its jobs with the rules that it hands over to", () => {
  const { status, stderr } = attempt("make", ["-j2", `BUILD=${relative(".", BUILD)}`, "services"]);
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /jobserver/);
});

test("the installed programs serve away from the checkout", async (t) => {
  const port = await freePorts(3);
  const up = startInstalled(t, `${root}/bin/fracas`, ["up", "--port", port]);
  const [match, ai, trainer] = await Promise.all([0, 1, 2].map((n) => whenReady(up, port + n)));
  await assertServing({ match, ai, trainer });
});

test("the library exports what its headers declare and no more, and needs no server", () => {
  const library = `${root}/lib/libfracas.so`;
  const exported = run("nm", ["--dynamic", "--defined-only", library]).match(/\S+$/gm);
  const declared = filesIn(`${root}/include`).flatMap((header) =>
    readFileSync(`${root}/include/${header}`, "utf8").match(/\bfracas_\w+(?=\()/g),
  );
  assert.deepEqual(exported.sort(), declared.sort());
  const needed = run("readelf", ["--dynamic", library]).match(/(?<=NEEDED.*\[)lib\w+/g);
  assert.deepEqual(needed.sort(), ["libc", "libjansson", "libm"]);
});

test("each header stands alone, in C99 and in C++11", () => {
  for (const header of filesIn(`${root}/include`)) {
    const check = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "/dev/null"];
    const flags = [`-I${root}/include`, "-include", header, ...check];
    run("cc", ["-std=c99", "-xc", ...flags], { cwd: stage });
    run("c++", ["-std=c++11", "-xc++", ...flags], { cwd: stage });
  }
});

test("the C example prints what the docs show, and refuses JSON as the service does", async (t) => {
  const game = buildExample({ ...staged, compile: "cc -std=c99 game.c" });
  const { status, stdout } = game("guard.json", "ambush.json");
  assert.equal(status, 0);
  assert.equal(stdout, readFileSync("docs/library.md", "utf8").match(/```output\n(.*?)```/s)[1]);

  const ai = await startService(t, "ai");
  const file = join(temporaryFolder(), "mistaken.json");
  for (const [route, files, mistaken] of [
    ["/v1/plans", [file, "ambush.json"], { actions: [{ name: "eat", cots: 2 }], goal: { a: 1 } }],
    ["/v1/plans", [file, "ambush.json"], { actions: [{ name: "eat" }] }],
    ["/v1/encounters", ["guard.json", file], { types: { imp: { tokens: -1 } } }],
  ]) {
    writeFileSync(file, JSON.stringify(mistaken));
    const { body } = await ai.post(route, mistaken, { status: 422 });
    assert.equal(game(...files).stderr, `${file}#${body.pointer}: ${body.detail}\n`);
  }
});

test("the C++ example builds against a PREFIX under ~ with a space in it", () => {
  const home = temporaryFolder();
  make(["install", "PREFIX=~/my games"], { env: { HOME: home } });
  const libdir = `${home}/my games/lib`;
  const game = buildExample({ ...staged, libdir, sysroot: "", compile: "c++ -std=c++11 game.cpp" });
  const { status, stdout } = game("guard.json", "ambush.json");
  assert.equal(status, 0);
  assert.deepEqual(stdout.trimEnd().split("\n"), [
    "keep_watch: fetch_sword (run)",
    "keep_watch: strike (fight)",
    "grunt 0: waits",
    "grunt 1: slash",
    "grunt 2: slash",
    "runner 0: rank 2, mu 22.3646",
    "runner 1: rank 1, mu 27.6354",
  ]);
});

test("the man page has the commands of --help, each with exactly its flags", () => {
  const layout = ["-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n"];
  const { stdout: page, stderr } = attempt("groff", [...layout, `${root}/share/man/man1/fracas.1`]);
  assert.equal(stderr, "");
  const flagsIn = (text) =>
    (text.match(/(?<=^ {2,7})(--[a-z-]+|FRACAS_\w+(?==))/gm) ?? [])
      .filter((flag) => flag !== "--help" && flag !== "--version")
      .sort();
  const [, own, shared] = page.split(
    /^(?:COMMANDS AND SERVICES|FLAGS OF EVERY SERVICE|EXIT STATUS)$/m,
  );
  const sections = own.split(/^ {3}(?=fracas)/m).slice(1);

  const commands = run(`${root}/bin/fracas`, ["--help"]).match(/(?<=^ {2})\w+/gm);
  const names = [
    ...commands.map((command) => `fracas ${command}`),
    ...filesIn(`${root}/bin`).filter((program) => program !== "fracas"),
  ];
  assert.deepEqual(
    sections.map((section) => section.split(" [FLAGS]")[0]),
    names,
  );
  for (const [index, name] of names.entries()) {
    const [program, ...words] = name.split(" ");
    const help = run(`${root}/bin/${program}`, [...words, "--help"]);
    const described = sections[index] + (program === "fracas" ? "" : shared);
    assert.deepEqual(flagsIn(described), flagsIn(help), name);
  }
  assert.ok(flagsIn(shared).includes("--max-rooms") && flagsIn(shared).includes("FRACAS_KEY"));
});
