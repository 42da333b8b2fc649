/** The picture of the range, from the player's eye. */

import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { pixelDensity, prefersCalm } from "../../../canvas/screen";
import { settings } from "../../setup/settings";
import { type Aim, type Debug, RADIANS_A_DEGREE, type Session } from "../model";
import type { Target } from "../targets";
import { Areas } from "./areas";
import { Bursts } from "./bursts";
import { Hall } from "./hall";
import { Spheres } from "./spheres";

interface Moment {
  time: number;
  aim: Aim;
  targets: Target[];
  pulse: number;
}

/** The setting is the horizontal angle on a 16:9 screen. A wider window sees more at its sides. */
function verticalAngle(horizontal: number): number {
  return (
    (2 * Math.atan((Math.tan((horizontal * RADIANS_A_DEGREE) / 2) * 9) / 16)) / RADIANS_A_DEGREE
  );
}

export class NoWebGl extends Error {}

export class RangeView {
  readonly spheres: Spheres;
  readonly bursts = new Bursts();
  private readonly areas: Areas;
  private readonly hall = new Hall();
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(70, 1, 100, 10000);
  private readonly renderer: WebGLRenderer;
  private readonly sizes = new ResizeObserver(() => this.resize());
  private readonly stopFollowing: () => void;
  /** The time and aim of the picture on the canvas, which need not be drawn twice. */
  private drawn = "";

  /** May throw NoWebGl. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    setup: Session["setup"],
  ) {
    const context = canvas.getContext("webgl2", {
      alpha: false,
      powerPreference: "high-performance",
    });
    if (!context) {
      throw new NoWebGl();
    }
    this.renderer = new WebGLRenderer({ canvas, context });
    this.spheres = new Spheres(setup);
    this.areas = new Areas(setup.layout);
    this.scene.add(this.hall, this.spheres, this.areas, ...this.bursts.all);
    this.camera.position.fromArray(setup.layout.eye);
    // Now, so that the first target and the first hit do not stall the picture.
    this.renderer.compile(this.scene, this.camera);
    this.sizes.observe(canvas);
    this.stopFollowing = settings.follow(() => this.resize());
    canvas.addEventListener("webglcontextrestored", () => this.resize());
  }

  showDebug(debug: Debug | undefined): void {
    this.areas.show(debug);
    this.drawn = "";
  }

  draw({ time, aim, targets, pulse }: Moment): void {
    const picture = `${time} ${aim.yaw} ${aim.pitch} ${targets.length}`;
    if (picture === this.drawn) {
      return;
    }
    this.drawn = picture;
    this.camera.rotation.set(aim.pitch * RADIANS_A_DEGREE, -aim.yaw * RADIANS_A_DEGREE, 0, "YXZ");
    this.hall.light(prefersCalm() ? 0.5 : pulse);
    this.spheres.show(targets, time);
    this.bursts.show(time);
    this.renderer.render(this.scene, this.camera);
  }

  close(): void {
    this.stopFollowing();
    this.sizes.disconnect();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private resize(): void {
    const width = Math.max(this.canvas.clientWidth, 1);
    const height = Math.max(this.canvas.clientHeight, 1);
    this.renderer.setDrawingBufferSize(width, height, pixelDensity());
    this.camera.aspect = width / height;
    this.camera.fov = verticalAngle(settings.value.fieldOfView);
    this.camera.updateProjectionMatrix();
    this.drawn = "";
  }
}
