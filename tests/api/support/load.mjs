// Runs `fracas load`, and stands in for a service that misbehaves on request.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Program, temporaryFolder } from "./program.mjs";

/** A scenario is the path of one, or an object to save. */
export function scenarioFile(scenario) {
  if (typeof scenario === "string") {
    return scenario;
  }
  const path = join(temporaryFolder(), "scenario.json");
  writeFileSync(path, JSON.stringify(scenario));
  return path;
}

/** Starts a run. `finished()` gives its exit code and output, and the reports if it wrote them. */
export function startLoad(url, scenario, { args = [], env } = {}) {
  const folder = temporaryFolder();
  const [json, html] = ["report.json", "report.html"].map((name) => join(folder, name));
  const words = ["load", scenarioFile(scenario), "--url", url, "--json", json, "--html", html];
  const program = new Program("fracas", [...words, ...args], env);
  async function finished() {
    const { code } = await program.ended();
    const reports = code !== 2 && {
      report: JSON.parse(readFileSync(json, "utf8")),
      html: readFileSync(html, "utf8"),
    };
    return { code, stdout: program.stdout, stderr: program.stderr, ...reports };
  }
  return { program, finished };
}

export const runLoad = (url, scenario, options) => startLoad(url, scenario, options).finished();

function acceptStream(request, socket) {
  const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  socket.write(
    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
      `Sec-WebSocket-Accept: ${createHash("sha1").update(key).digest("base64")}\r\n` +
      `Sec-WebSocket-Protocol: ${request.headers["sec-websocket-protocol"]}\r\n\r\n`,
  );
  socket.resume().on("end", () => socket.destroy());
  return {
    /** A binary message of under 126 bytes, whose first byte is its kind. */
    send: (kind, rest = "") =>
      socket.write(Buffer.from([0x82, rest.length + 1, kind, ...Buffer.from(rest)])),
    drop: () => socket.destroy(),
  };
}

/**
 * A match service on loopback, until the end of the test. `answer(request)` gives `[status, body]`,
 * in its own time; `stream({ send, drop })` drives each WebSocket; `metrics()` gives metrics by
 * name; `service` is laid over the reply to GET /service. `requests` lists what `answer` got. It
 * listens on `bind`.
 */
export async function startMock(t, { answer, stream, metrics, service, bind = "127.0.0.1" } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (url === "/service") {
      response.end(JSON.stringify({ name: "match", role: "operator", ...service }));
    } else if (url === "/metrics") {
      const all = { fracas_connections: 1, process_cpu_seconds_total: 1, ...metrics?.() };
      const lines = Object.entries(all).map((pair) => pair.join(" "));
      response.end(`# Metrics\n${lines.join("\n")}\n`);
    } else {
      const body = await text(request);
      const seen = { method, url, token: headers.authorization, body: body && JSON.parse(body) };
      requests.push(seen);
      const [status, reply = {}] = (await answer?.(seen)) ?? [200];
      response.writeHead(status).end(JSON.stringify(reply));
    }
  });
  server.on("upgrade", (request, socket) => {
    socket.on("error", () => socket.destroy());
    t.after(() => socket.destroy());
    stream(acceptStream(request, socket));
  });
  await once(server.listen(0, bind), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, requests };
}
