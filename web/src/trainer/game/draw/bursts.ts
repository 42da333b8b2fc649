/** A target that explodes: shards that fly apart, and a ring. Both are gone before the next flick. */

import {
  Group,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  RingGeometry,
  TetrahedronGeometry,
} from "three";
import type { SessionEvent } from "../model";
import { GLOWING } from "./textures";

const BURSTS = 12;
const SHARDS = 22;
const SECONDS = 0.38;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Shards spread evenly over a ball of radius 1. */
function shards(material: MeshBasicMaterial): InstancedMesh {
  const mesh = new InstancedMesh(new TetrahedronGeometry(0.11), material, SHARDS);
  const shard = new Object3D();
  for (let index = 0; index < SHARDS; index++) {
    const latitude = Math.acos(1 - (2 * index + 1) / SHARDS);
    shard.position.setFromSphericalCoords(0.6 + 0.2 * (index % 3), latitude, index * GOLDEN_ANGLE);
    shard.rotation.set(index, index * 2, 0);
    shard.updateMatrix();
    mesh.setMatrixAt(index, shard.matrix);
  }
  return mesh;
}

class Burst extends Group {
  private readonly material = new MeshBasicMaterial(GLOWING);
  private startedAt = -Infinity;
  private radius = 0;

  constructor() {
    super();
    this.add(shards(this.material), new Mesh(new RingGeometry(0.68, 0.7, 40), this.material));
  }

  start({ x, y, z, radius, color, id }: SessionEvent, time: number): void {
    this.position.set(x, y, z);
    this.rotation.z = id + time;
    this.material.color.setHex(color);
    this.radius = radius;
    this.startedAt = time;
  }

  show(time: number): void {
    const left = 1 - (time - this.startedAt) / SECONDS;
    // A pause sets the clock back when the page hears of it late.
    this.visible = left > 0 && left <= 1;
    if (this.visible) {
      this.scale.setScalar(this.radius * (3.6 - 2.4 * left ** 3));
      this.material.opacity = left;
    }
  }
}

export class Bursts {
  readonly all = Array.from({ length: BURSTS }, () => new Burst());
  private count = 0;

  /** Takes the place of the oldest. */
  add(explosion: SessionEvent, time: number): void {
    this.all[this.count++ % BURSTS].start(explosion, time);
  }

  show(time: number): void {
    for (const burst of this.all) {
      burst.show(time);
    }
  }
}
