/** A map with its zones, a query's points, a chase, and three figures that can be moved. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { AiSchema } from "../api/types";
import { TEAM_COLORS } from "../theme/teams";
import {
  ACTORS,
  type Actor,
  type GameMap,
  type Point,
  type QueryResult,
  type Scene,
} from "./scene";

const KEY_STEPS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const factionColor = (map: GameMap, faction: string) =>
  TEAM_COLORS[map.factions.indexOf(faction) % TEAM_COLORS.length];

/** Cells of one zone side by side in a row, from the centre of the first. */
interface Run {
  x: number;
  y: number;
  count: number;
}

function runsOfZones({ grid, cell_size: cell, zones }: GameMap): Run[][] {
  const runs = zones.map((): Run[] => []);
  for (let pair = 0, start = 0; pair < grid.runs.length; start += grid.runs[pair + 1], pair += 2) {
    const [zone, count] = grid.runs.slice(pair, pair + 2);
    const x = grid.first_center[0] + (start % grid.columns) * cell;
    const y = grid.first_center[1] + Math.floor(start / grid.columns) * cell;
    runs[zone]?.push({ x, y, count });
  }
  return runs;
}

/** A zone's outline, and a place for its name that is inside it and away from its ends. */
function drawZone(runs: Run[], cell: number): { outline: string; label: Point } {
  const rectangle = ({ x, y, count }: Run) =>
    `M${x - cell / 2} ${y - cell / 2}h${count * cell}v${cell}h${-count * cell}z`;
  const room = (index: number) => runs[index].count * Math.min(index + 1, runs.length - index);
  const { x, y, count } =
    runs[runs.reduce((best, _, at) => (room(at) > room(best) ? at : best), 0)];
  return { outline: runs.map(rectangle).join(""), label: [x + ((count - 1) * cell) / 2, y] };
}

function Obstacle({ position = [0, 0], angle = 0, radius, size, points }: AiSchema<"Obstacle">) {
  const transform = `translate(${position}) rotate(${angle})`;
  if (size) {
    return (
      <rect
        transform={transform}
        x={-size[0] / 2}
        y={-size[1] / 2}
        width={size[0]}
        height={size[1]}
      />
    );
  }
  return radius ? (
    <circle transform={transform} r={radius} />
  ) : (
    <polygon transform={transform} points={points?.join(" ")} />
  );
}

function Ground({ map, unit }: { map: GameMap; unit: number }) {
  const drawn = useMemo(() => runsOfZones(map).map((runs) => drawZone(runs, map.cell_size)), [map]);
  return (
    <g>
      {map.zones.map(({ zone, faction }) => (
        <g key={zone} fill={factionColor(map, faction)}>
          <path class="map-zone" d={drawn[zone].outline} />
          <text x={drawn[zone].label[0]} y={drawn[zone].label[1]} font-size={1.7 * unit}>
            {faction} {zone}
          </text>
        </g>
      ))}
      <g class="map-obstacles">
        {map.obstacles.map((obstacle, index) => (
          <Obstacle key={index} {...obstacle} />
        ))}
      </g>
    </g>
  );
}

function Points({ result, unit }: { result: QueryResult; unit: number }) {
  return (
    <g class="map-points">
      {result.all?.map(({ position: [x, y], score }, index) => (
        <circle
          key={index}
          cx={x}
          cy={y}
          r={unit * (0.14 + 0.55 * (score ?? 0) ** 2)}
          opacity={score === undefined ? 0.15 : 0.3 + 0.7 * score}
        />
      ))}
      {result.points.slice(0, 1).map(({ position: [x, y] }) => (
        <circle key="best" class="map-best" cx={x} cy={y} r={1.3 * unit} />
      ))}
    </g>
  );
}

interface MapPictureProps {
  map: GameMap;
  scene: Scene;
  result?: QueryResult;
  chase?: AiSchema<"Chase">;
  onMove(actor: Actor, to: Point): void;
}

export function MapPicture({ map, scene, result, chase, onMove }: MapPictureProps) {
  const [width, height] = map.size;
  const unit = Math.max(width, height) / 100;
  const move = (actor: Actor, to: Point) =>
    onMove(
      actor,
      to.map((value, axis) =>
        Math.max(-0.49 * map.size[axis], Math.min(0.49 * map.size[axis], value)),
      ),
    );

  function drag(actor: Actor, event: JSX.TargetedPointerEvent<SVGGElement>) {
    const toMap = event.currentTarget.ownerSVGElement?.getScreenCTM()?.inverse();
    if (event.currentTarget.hasPointerCapture(event.pointerId)) {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
      move(actor, [x, y]);
    }
  }

  function nudge(actor: Actor, event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (step) {
      event.preventDefault();
      move(
        actor,
        scene[actor].map((value, axis) => value + 2 * unit * step[axis]),
      );
    }
  }

  return (
    <svg
      class="map-picture"
      viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
      aria-label="The map"
    >
      <Ground map={map} unit={unit} />
      {result && <Points result={result} unit={unit} />}
      {chase && <polyline class="map-chase" points={chase.points.join(" ")} />}
      {ACTORS.map((actor) => (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
        <g
          key={actor}
          class={`map-actor map-${actor}`}
          role="button"
          tabindex={0}
          aria-label={`Move the ${actor} with the arrow keys`}
          transform={`translate(${scene[actor]}) scale(${unit})`}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => drag(actor, event)}
          onKeyDown={(event) => nudge(actor, event)}
        >
          <circle r={2} />
          <text font-size={2.2}>{actor[0].toUpperCase()}</text>
        </g>
      ))}
    </svg>
  );
}
