/** The targets: a ball, its glow, a ring that closes on its beat, and an arc for its health. */

import {
  Color,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshMatcapMaterial,
  PlaneGeometry,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { ACCENT } from "../../../theme/colors";
import type { Session } from "../model";
import type { Target } from "../targets";
import { FLOOR } from "./hall";
import { ballTexture, GLOWING, glowTexture } from "./textures";

const APPROACH_SECONDS = 0.7;
const APPROACH_RADII = 1.8;
const FLASH_SECONDS = 0.12;
const ARC_STEPS = 48;
const INDICES_A_STEP = 6;
const FLASH = new Color(ACCENT);

function sharedParts() {
  return {
    ball: new SphereGeometry(1, 32, 20),
    ring: new RingGeometry(0.94, 1, 48),
    square: new PlaneGeometry(2, 2),
    matcap: ballTexture(),
    glow: glowTexture(),
  };
}

class Sphere extends Group {
  /** What faces the eye, in radii. */
  private readonly face = new Group();
  private readonly ball;
  private readonly halo;
  private readonly ring;
  private readonly arc;
  /** Light on the floor, which shows how deep in the hall it is. */
  private readonly pool;

  constructor({ ball, ring, square, matcap, glow }: ReturnType<typeof sharedParts>) {
    super();
    this.ball = new Mesh(ball, new MeshMatcapMaterial({ matcap }));
    this.halo = new Mesh(square, new MeshBasicMaterial({ ...GLOWING, map: glow }));
    this.ring = new Mesh(ring, new MeshBasicMaterial(GLOWING));
    this.arc = new Mesh(
      new RingGeometry(1.22, 1.38, ARC_STEPS, 1, Math.PI / 2),
      new MeshBasicMaterial({ color: FLASH }),
    );
    this.pool = new Mesh(square, this.halo.material).rotateX(-Math.PI / 2);
    this.halo.scale.setScalar(2.4);
    this.add(this.face.add(this.ball, this.halo, this.ring, this.arc), this.pool);
  }

  place({ centre, radius }: Target, eye: Vector3): void {
    this.face.position.fromArray(centre);
    this.face.scale.setScalar(radius);
    this.face.lookAt(eye);
    this.pool.position.set(centre[0], FLOOR + 4, centre[2]);
    this.pool.scale.setScalar(radius * 3);
  }

  dress({ course, color }: Target, setup: Session["setup"], time: number, flash: number): void {
    const early = (course.beat - time) / APPROACH_SECONDS;
    const health = course.health / setup.health;
    this.ball.material.color.setHex(color).lerp(FLASH, flash);
    this.halo.material.color.copy(this.ball.material.color);
    this.halo.material.opacity = course.active ? 0.5 : 0.12;
    this.ring.visible = setup.shoots && course.active && early > 0 && early < 1;
    this.ring.scale.setScalar(1 + APPROACH_RADII * early);
    this.ring.material.opacity = 0.85 * (1 - early);
    this.arc.visible = course.active && health < 1;
    this.arc.geometry.setDrawRange(0, Math.ceil(health * ARC_STEPS) * INDICES_A_STEP);
  }
}

export class Spheres extends Group {
  private readonly parts = sharedParts();
  private readonly pool: Sphere[] = [];
  private readonly eye: Vector3;
  private flashed = { target: 0, at: -Infinity };

  constructor(private readonly setup: Session["setup"]) {
    super();
    this.eye = new Vector3().fromArray(setup.layout.eye);
    this.grow(1);
  }

  flash(target: number, at: number): void {
    this.flashed = { target, at };
  }

  show(targets: Target[], time: number): void {
    this.grow(targets.length);
    const flash = Math.max(1 - Math.abs(time - this.flashed.at) / FLASH_SECONDS, 0);
    for (const [index, sphere] of this.pool.entries()) {
      const target = targets.at(index);
      sphere.visible = target !== undefined;
      if (target) {
        sphere.place(target, this.eye);
        sphere.dress(
          target,
          this.setup,
          time,
          target.course.id === this.flashed.target ? flash : 0,
        );
      }
    }
  }

  private grow(count: number): void {
    while (this.pool.length < count) {
      const sphere = new Sphere(this.parts);
      this.pool.push(sphere);
      this.add(sphere);
    }
  }
}
