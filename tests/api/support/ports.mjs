import assert from "node:assert/strict";
import { createServer } from "node:net";

function isFree(port) {
  return new Promise((resolve) => {
    const server = createServer();
    server.once("error", () => resolve(false));
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
}

/** The first of `count` free ports in a row, below those that the system hands out itself. */
export async function freePorts(count) {
  for (let attempt = 0; attempt < 100; attempt++) {
    const first = 12000 + Math.floor(Math.random() * 20000);
    const ports = Array.from({ length: count }, (_, index) => first + index);
    if ((await Promise.all(ports.map(isFree))).every(Boolean)) {
      return first;
    }
  }
  assert.fail(`Found no ${count} free ports in a row.`);
}
