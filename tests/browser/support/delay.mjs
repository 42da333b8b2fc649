// A proxy on loopback that holds back everything that passes, as a long way to the server would.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { freePorts } from "../../api/support/service.mjs";

/** Timers of one length fire in the order that they were set, so the bytes keep theirs. */
function relay(from, to, milliseconds) {
  from.setNoDelay(true);
  from.on("data", (bytes) => setTimeout(() => to.writable && to.write(bytes), milliseconds));
  from.on("close", () => setTimeout(() => to.end(), milliseconds));
  from.on("error", () => from.destroy());
}

/**
 * Leads to services that the test started, until the test ends. Their ports stay in a row, since
 * that is how a page finds the others. `url` is the first's, and `cut` drops every connection.
 */
export async function startDelay(t, services, roundTripMilliseconds) {
  const firstPort = await freePorts(services.length);
  const sockets = new Set();
  const cut = () => {
    for (const socket of sockets) {
      socket.destroy();
    }
  };
  for (const [index, service] of services.entries()) {
    const { hostname, port } = new URL(service.url);
    const server = createServer((near) => {
      const far = connect(Number(port), hostname);
      relay(near, far, roundTripMilliseconds / 2);
      relay(far, near, roundTripMilliseconds / 2);
      for (const socket of [near, far]) {
        sockets.add(socket);
        socket.on("close", () => sockets.delete(socket));
      }
    });
    await once(server.listen(firstPort + index, "127.0.0.1"), "listening");
    t.after(() => server.close());
  }
  t.after(cut);
  return { url: `http://127.0.0.1:${firstPort}`, cut };
}
