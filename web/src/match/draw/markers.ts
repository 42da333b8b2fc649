/**
 * The objective's markers. A look that has a painter here uses it, and any other is drawn by its
 * kind, so a new round type shows sensibly before the viewer has heard of it.
 */

import { disc, fill, line, outline, oval, paintText, placed, ring, slab } from "../../canvas/paint";
import { angleTo, distance, fraction, type Point, TURN, toward } from "../../math";
import { blend, fade, GOLD, INK, WHITE } from "../../theme/colors";
import { paintEmblem } from "./emblems";
import {
  badgeOf,
  carried,
  carry,
  colorOf,
  freeze,
  GAUGE,
  GAUGE_MIDDLE,
  go,
  hold,
  hunt,
  type MarkerLayer,
  type MarkerLook,
  NEUTRAL,
  paintArea,
  paintGaugeFrame,
  perform,
  STOP,
} from "./marker-kinds";
import { paintPig } from "./pig";
import { figureAt, type Marker, type Scene } from "./scene";

const CROWN = new Path2D("M-.8.25-1-.85-.42-.42 0-1.1.42-.42 1-.85.8.25Z");

/** Metres between the arrows along a course. */
const ARROW_PITCH = 1.6;

function paintArrow({ ctx }: Scene, tip: Point, angle: number, size: number, color: string) {
  for (const wing of [-0.38, 0.38]) {
    line(ctx, tip, toward(tip, angle + wing * TURN, size), color, size * 0.35);
  }
}

/** Its progress is the press while it is live, and the rest that is left while it is not. */
const button: MarkerLook = {
  floor(scene, marker) {
    const { ctx } = scene;
    const { radius, active } = marker.row;
    const color = blend(colorOf(scene, marker), INK, active ? 0 : 0.55);
    const size = (radius || 1) * 0.8;
    const rise = active ? 0.2 : 0.04;
    go.floor?.(scene, { ...marker, row: { ...marker.row, progress: 0 } });
    disc(ctx, marker.x, marker.y, size, blend(color, INK, 0.5));
    outline(ctx, INK, 0.08);
    disc(ctx, marker.x, marker.y - rise, size, color);
    oval(ctx, marker.x - 0.12, marker.y - rise - 0.3, size / 2, 0.14, fade(WHITE, 0.45));
  },
  air({ ctx }, marker) {
    const { radius, active, progress } = marker.row;
    const reach = (radius || 1) + 0.7;
    const color = active ? GOLD : NEUTRAL;
    const state = progress > 0 ? "PRESSING" : "BUTTON";
    if (progress > 0) {
      ring(ctx, marker, reach, fade(INK, 0.6), 0.42);
      ring(ctx, marker, reach, color, active ? 0.3 : 0.14, progress);
    }
    paintText(ctx, active ? state : "RESTING", toward(marker, TURN / 4, reach + 0.65), 0.6, color);
  },
};

function paintLeg(scene: Scene, from: Marker, to: Marker) {
  const angle = angleTo(from, to);
  const end = distance(from, to) - to.row.radius;
  const start = from.row.radius + fraction(scene.idle) * ARROW_PITCH;
  for (let along = start; along < end; along += ARROW_PITCH) {
    paintArrow(scene, toward(from, angle, along), angle, 0.4, fade(WHITE, 0.3));
  }
}

/** The markers are the course, in order, and a side's score is how many it has passed. */
const checkpoint: MarkerLook = {
  floor(scene, marker) {
    const next = (marker.row.id + 1) % scene.markers.length;
    paintLeg(scene, marker, scene.markers[next]);
    paintArea(scene, marker, 0.08);
    if (next === 0) {
      scene.ctx.setLineDash([0.4, 0.8]);
      ring(scene.ctx, marker, marker.row.radius, WHITE, 0.4);
      scene.ctx.setLineDash([]);
    }
  },
  air(scene, marker) {
    const { ctx, cast, frame } = scene;
    const { id, label, radius } = marker.row;
    const sign = toward(marker, -TURN / 8, radius);
    disc(ctx, sign.x, sign.y, 0.65, INK);
    outline(ctx, NEUTRAL, 0.08);
    paintText(ctx, label ?? String(id + 1), sign, 0.85, WHITE);
    const lap = scene.markers.length;
    const finish = lap * cast.rounds[frame.round?.index ?? 0].laps;
    const heading = frame.sides.filter(({ score }) => score < finish && score % lap === id);
    heading.forEach((side, place) => {
      const badge = cast.sideBadge(frame, side.id);
      ring(ctx, marker, radius + 0.25 * (place + 1), badge.color, 0.16);
      paintEmblem(ctx, badge, toward(sign, 0, 1.2 + place * 0.9), 0.4, badge.color);
    });
  },
};

/** The two sides' shares of the score, with an arrow for each dancer who pulls. */
function paintRope(scene: Scene) {
  const { ctx, frame } = scene;
  const whole = frame.sides.reduce((sum, side) => sum + side.score, 0);
  const share = GAUGE.width * (frame.sides[0].score / whole);
  const knot = { x: GAUGE.x + share, y: GAUGE_MIDDLE.y };
  const [left, right] = [0, 1].map((side) => scene.cast.sideBadge(frame, side));
  paintGaugeFrame(ctx);
  slab(ctx, GAUGE, share, GAUGE.height, left.color);
  slab(ctx, { x: knot.x, y: GAUGE.y }, GAUGE.width - share, GAUGE.height, right.color);
  line(ctx, { x: 0, y: GAUGE.y }, { x: 0, y: GAUGE.y + GAUGE.height }, INK, 2);
  for (const [badge, angle] of [
    [left, 0],
    [right, TURN / 2],
  ] as const) {
    const dancers = scene.figures.filter((each) => each.row.performing && each.badge === badge);
    dancers.forEach((_, index) => {
      paintArrow(scene, toward(knot, angle, 20 + index * 8), angle, 7, WHITE);
    });
  }
  disc(ctx, knot.x, knot.y, 10, WHITE);
  outline(ctx, INK, 2);
}

const dance_floor: MarkerLook = {
  floor(scene, marker) {
    const pulse = fraction(scene.idle * 1.5);
    perform.floor?.(scene, marker);
    for (const dancer of scene.figures) {
      if (dancer.row.performing && dancer.badge !== badgeOf(scene, marker.row.owner)) {
        disc(scene.ctx, dancer.x, dancer.y, 1.5, fade(dancer.badge.color, 0.35));
        ring(scene.ctx, dancer, 1.5 + pulse, fade(GOLD, 1 - pulse), 0.16);
      }
    }
  },
  screen(scene, { row }) {
    if (row.id === 0) {
      paintRope(scene);
    }
  },
};

const crown: MarkerLook = {
  ...hunt,
  air(scene, marker) {
    const { ctx } = scene;
    const wearer = figureAt(scene, marker.row.carrier);
    if (wearer?.row.alive) {
      placed(ctx, { x: wearer.x, y: wearer.y - wearer.radius }, wearer.radius * 0.6, () => {
        outline(ctx, INK, 0.25, CROWN);
        fill(ctx, GOLD, CROWN);
        disc(ctx, 0, -0.15, 0.17, STOP);
      });
    }
  },
};

const pig = carried(({ ctx, idle }, velocity) => paintPig(ctx, velocity, idle));

const KINDS = new Map(Object.entries({ go, hold, perform, carry, hunt, freeze }));
const LOOKS = new Map(Object.entries({ pig, button, checkpoint, dance_floor, crown }));

export function drawMarkers(scene: Scene, layer: MarkerLayer) {
  for (const marker of scene.markers) {
    const { look, kind } = marker.row;
    (LOOKS.get(look ?? "") ?? KINDS.get(kind ?? "") ?? go)[layer]?.(scene, marker);
  }
}
