// The package is unpacked into a temporary folder, and never installed.

import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { freePorts, temporaryFolder } from "../api/support/service.mjs";
import {
  assertServing,
  attempt,
  buildExample,
  make,
  run,
  startInstalled,
  whenReady,
} from "./support.mjs";

const SERVICES = ["match", "ai", "trainer"];
const [deb] = make(["deb"]).match(/\S+\.deb$/m);
const root = temporaryFolder();
run("dpkg-deb", ["--raw-extract", deb, root]);

const unitOf = (name) => readFileSync(`${root}/lib/systemd/system/fracas-${name}.service`, "utf8");

test("it depends on what the programs link, and on the plugin that they load", () => {
  const depends = run("dpkg-deb", ["--field", deb, "Depends"]);
  for (const library of ["libjansson", "libmicrohttpd", "libpq", "libwebsockets-evlib-uv"]) {
    assert.ok(depends.includes(library), `${library} is not in ${depends}`);
  }
});

test("root owns every file, and only root reads the settings, which an upgrade keeps", () => {
  for (const line of run("dpkg-deb", ["--contents", deb]).trim().split("\n")) {
    assert.match(line, /^(l\S+|....[r-]-.[r-]-.) root\/root /);
  }
  assert.equal(statSync(`${root}/etc/fracas/fracas.env`).mode & 0o777, 0o600);
  assert.equal(readFileSync(`${root}/DEBIAN/conffiles`, "utf8"), "/etc/fracas/fracas.env\n");
  assert.ok(existsSync(`${root}/usr/share/man/man1/fracas-match.1.gz`));
  run("md5sum", ["--check", "DEBIAN/md5sums"], { cwd: root });
});

test("the commands of its units serve, and keep their data where the units say", async (t) => {
  const port = await freePorts(SERVICES.length);
  const clients = {};
  for (const [index, name] of SERVICES.entries()) {
    const [, command] = unitOf(name).match(/^ExecStart=(.*)/m);
    const [, variable, data] = unitOf(name).match(/^Environment=(\w+)=(.*)/m);
    const env = { [variable]: root + data, FRACAS_PORT: String(port + index) };
    clients[name] = await whenReady(startInstalled(t, root + command, [], env), port + index);
    assert.ok(existsSync(`${root}/var/lib/fracas/${name}.db`));
  }
  await assertServing(clients);
});

test("systemd accepts the units, and finds them well confined", () => {
  const folder = temporaryFolder();
  for (const name of SERVICES) {
    const unit = `${folder}/fracas-${name}.service`;
    writeFileSync(unit, unitOf(name).replace("ExecStart=", `ExecStart=${root}`));
    const { status, stderr } = attempt("systemd-analyze", ["verify", "--man=no", unit]);
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /fracas/);
    run("systemd-analyze", ["security", "--offline=yes", "--threshold=20", unit]);
  }
});

test("its example builds against its library", () => {
  const multiarch = run("dpkg-architecture", ["--query", "DEB_HOST_MULTIARCH"]).trim();
  const game = buildExample({
    examples: `${root}/usr/share/doc/fracas/examples`,
    compile: "cc game.c",
    libdir: `${root}/usr/lib/${multiarch}`,
    sysroot: root,
  });
  assert.match(game("guard.json", "ambush.json").stdout, /the brute starts a slam/);
});
