// nginx at its quickest: one process that gives a fixed reply, and logs nothing.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "../../api/support/client.mjs";
import { freePorts, temporaryFolder, until } from "../../api/support/service.mjs";
import { giveOneCore } from "./machine.mjs";

const PROGRAM = existsSync("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
const TEMPORARY_PATHS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

// `fracas load` loads only what introduces itself as a service.
const configuration = (folder, port) => `
  daemon off;
  master_process off;
  pid ${folder}/pid;
  events {}
  http {
    access_log off;
    keepalive_requests 10000000;
    default_type application/json;
    ${TEMPORARY_PATHS.map((name) => `${name}_temp_path ${folder}/${name};`).join("\n")}
    server {
      listen 127.0.0.1:${port};
      location = /service { return 200 '{"name": "match", "role": "operator"}'; }
      location / { return 200 '{"ok": true}'; }
    }
  }`;

/** Gives `use` its `url` and `pid`, and gives what that gives. */
export async function withNginx(use) {
  const [folder, port] = [temporaryFolder(), await freePorts(1)];
  const file = join(folder, "nginx.conf");
  writeFileSync(file, configuration(folder, port));
  const child = spawn(PROGRAM, ["-e", "stderr", "-c", file], { stdio: "inherit" });
  await once(child, "spawn").catch((error) => {
    throw new Error(`This benchmark needs nginx (Debian's nginx-light): ${error.message}`);
  });
  process.on("exit", () => child.kill());
  const client = new Client({ url: `http://127.0.0.1:${port}` });
  await until("nginx to answer", () => client.get("/").catch(() => null));
  giveOneCore(child.pid);
  const result = await use({ url: client.url, pid: child.pid });
  child.kill();
  await once(child, "exit");
  return result;
}
