// Fills rooms of the rival with its own clients. The arguments are the port, the type of room, and
// how many rooms and spectators of each. It answers any message with what they have received.

import { Client } from "@colyseus/sdk";

const [port, type, rooms, spectatorsEach] = process.argv.slice(2);
const client = new Client(`http://127.0.0.1:${port}`);
const received = { frames: 0, bytes: 0 };

/** Only one client of each room goes on decoding, which leaves the processor to the servers. */
function count(room, decodes) {
  const { events } = room.connection.transport;
  const decode = events.onmessage;
  let hasState = false;
  room.onStateChange.once(() => {
    hasState = true;
  });
  events.onmessage = (event) => {
    received.frames++;
    received.bytes += event.data.byteLength;
    if (decodes || !hasState) {
      decode(event);
    }
  };
}

for (let i = 0; i < Number(rooms); i++) {
  const first = await client.create(type);
  count(first, true);
  const join = async () => count(await client.joinById(first.roomId), false);
  await Promise.all(Array.from({ length: spectatorsEach - 1 }, join));
}
process.on("message", () => process.send(received));
process.send("joined");
