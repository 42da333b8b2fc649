/**
 * The room: a long hall whose lights pulse on the beat. Its shading is in its vertices, so it takes
 * no lamps, and the wall behind the targets stays plain and still.
 */

import {
  BoxGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  type Texture,
  Vector3,
} from "three";
import { ACCENT } from "../../../theme/colors";
import { GLOWING, glowTexture, panelTexture } from "./textures";

export const FLOOR = -1000;
const CEILING = 1200;
const HALF_WIDTH = 2400;
const FRONT = -400;
const BACK = 4000;
const PANEL = 400;
const RIB_PITCH = 800;

const WIDTH = 2 * HALF_WIDTH;
const HEIGHT = CEILING - FLOOR;
const LENGTH = BACK - FRONT;
const MIDDLE_Y = (CEILING + FLOOR) / 2;
const MIDDLE_Z = (BACK + FRONT) / 2;
const QUARTER = Math.PI / 2;

const LIME = new Color(ACCENT);
const COOL = new Color("#6fb4ff");
const LAMP = new Vector3(0, -100, 500);

type Triple = [number, number, number];

/** Brightest near the targets, and falling away towards the corners and the player. */
function surface(geometry: PlaneGeometry, color: string, map: Texture): Mesh {
  const { position, uv } = geometry.attributes;
  const { width, height } = geometry.parameters;
  const shades: number[] = [];
  const point = new Vector3();
  for (let index = 0; index < position.count; index++) {
    const distance = point.fromBufferAttribute(position, index).distanceTo(LAMP);
    const shade = 0.16 + 1.25 * Math.exp(-((distance / 2000) ** 2));
    shades.push(shade, shade, shade);
    uv.setXY(index, (uv.getX(index) * width) / PANEL, (uv.getY(index) * height) / PANEL);
  }
  geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
  return new Mesh(geometry, new MeshBasicMaterial({ color, map, vertexColors: true }));
}

function shell(): Mesh[] {
  const map = panelTexture();
  const plane = (width: number, height: number) => new PlaneGeometry(width, height, 16, 16);
  const side = (sign: number) =>
    plane(LENGTH, HEIGHT)
      .rotateY(-sign * QUARTER)
      .translate(sign * HALF_WIDTH, MIDDLE_Y, MIDDLE_Z);
  const level = (sign: number, y: number) =>
    plane(WIDTH, LENGTH)
      .rotateX(sign * QUARTER)
      .translate(0, y, MIDDLE_Z);
  return [
    surface(plane(WIDTH, HEIGHT).translate(0, MIDDLE_Y, FRONT), "#27314a", map),
    surface(plane(WIDTH, HEIGHT).rotateY(Math.PI).translate(0, MIDDLE_Y, BACK), "#46557a", map),
    surface(side(-1), "#3a4a6e", map),
    surface(side(1), "#3a4a6e", map),
    surface(level(-1, FLOOR), "#333f5c", map),
    surface(level(1, CEILING), "#1f273b", map),
  ];
}

export class Hall extends Group {
  private readonly steel = new MeshBasicMaterial({ color: "#0d111b" });
  private readonly accent = new MeshBasicMaterial();
  private readonly cool = new MeshBasicMaterial();
  private readonly spill = new MeshBasicMaterial({ ...GLOWING, map: glowTexture(), color: COOL });

  constructor() {
    super();
    this.add(...shell());
    this.addBar([WIDTH, 14, 14], [0, FLOOR + 7, FRONT + 7], this.accent);
    for (const sign of [-1, 1]) {
      this.addBar([14, 6, LENGTH], [sign * (HALF_WIDTH - 400), FLOOR + 3, MIDDLE_Z], this.accent);
    }
    for (let z = FRONT + 60; z < BACK; z += RIB_PITCH) {
      this.addRib(z);
    }
  }

  /** `pulse` is 1 on a beat. */
  light(pulse: number): void {
    this.accent.color.copy(LIME).multiplyScalar(0.35 + 0.65 * pulse);
    this.cool.color.copy(COOL).multiplyScalar(0.7 + 0.6 * pulse);
    this.spill.opacity = 0.16 + 0.1 * pulse;
  }

  private addBar(size: Triple, at: Triple, material: MeshBasicMaterial): void {
    this.add(new Mesh(new BoxGeometry(...size).translate(...at), material));
  }

  /** A steel frame round the hall, with a tube of light on each of its three sides. */
  private addRib(z: number): void {
    this.addBar([WIDTH, 90, 120], [0, CEILING - 45, z], this.steel);
    this.addBar([WIDTH * 0.5, 12, 30], [0, CEILING - 96, z + 40], this.cool);
    for (const sign of [-1, 1]) {
      const x = sign * (HALF_WIDTH - 45);
      this.addBar([90, HEIGHT, 120], [x, MIDDLE_Y, z], this.steel);
      this.addBar([16, HEIGHT * 0.6, 24], [x - sign * 50, MIDDLE_Y - 100, z + 50], this.cool);
      const pool = new PlaneGeometry(1100, 900).rotateX(-QUARTER).translate(x, FLOOR + 2, z);
      const wash = new PlaneGeometry(900, HEIGHT)
        .rotateY(-sign * QUARTER)
        .translate(x + sign * 40, MIDDLE_Y - 100, z + 60);
      this.add(new Mesh(pool, this.spill), new Mesh(wash, this.spill));
    }
  }
}
