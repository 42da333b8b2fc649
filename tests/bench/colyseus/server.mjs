// The rival: a Colyseus room of 8 moving entities, at 30 ticks and 10 patches a second. It listens
// on loopback, at the port that is its argument.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const ENTITIES = 8;
const TICK_SECONDS = 1 / 30;
const TICKS_IN_PATCH = 3;
const HALF_SIDE = 32;
const SPEED = 6;

function roomOf(name, fields) {
  const Entity = schema(fields, `${name}Entity`);
  const State = schema({ entities: t.array(Entity) }, `${name}State`);
  return class extends Room {
    maxClients = 8;
    ticks = 0;

    onCreate() {
      this.state = new State();
      for (let i = 0; i < ENTITIES; i++) {
        this.state.entities.push(new Entity({ x: i, y: -i, heading: i / 2 }));
      }
      this.setTimestep(() => this.tick(), 1000 * TICK_SECONDS);
      // Patching from the tick spares each room a second timer.
      this.patchRate = null;
    }

    tick() {
      for (const entity of this.state.entities) {
        entity.heading = (entity.heading + 0.05) % (2 * Math.PI);
        entity.x += Math.cos(entity.heading) * SPEED * TICK_SECONDS;
        entity.y += Math.sin(entity.heading) * SPEED * TICK_SECONDS;
      }
      if (++this.ticks % TICKS_IN_PATCH === 0) {
        this.broadcastPatch();
      }
    }
  };
}

const metres = () => t.quantized({ min: -HALF_SIDE, max: HALF_SIDE });
const server = new Server({
  transport: new WebSocketTransport({ perMessageDeflate: false, pingInterval: 0 }),
  greet: false,
});
server.define("quantized", roomOf("Quantized", { x: metres(), y: metres(), heading: t.angle() }));
server.define("floats", roomOf("Floats", { x: t.float32(), y: t.float32(), heading: t.float32() }));
await server.listen(Number(process.argv[2]), "127.0.0.1");
process.send("listening");
