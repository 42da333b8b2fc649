/** The picture at the head of the home page: a fight over a zone. */

import { TEAM_COLORS } from "../theme/teams";

const [RED, BLUE] = TEAM_COLORS;

const WALLS = [
  { x: 176, y: 72, width: 20, height: 78, angle: 18 },
  { x: 424, y: 228, width: 20, height: 78, angle: 18 },
  { x: 204, y: 250, width: 76, height: 20, angle: 0 },
  { x: 396, y: 50, width: 76, height: 20, angle: 0 },
  { x: 84, y: 196, width: 34, height: 34, angle: 45 },
  { x: 520, y: 104, width: 34, height: 34, angle: 45 },
];

/** `shots` are how far the player's bolts have flown. */
const PLAYERS = [
  { x: 272, y: 162, aim: -17, color: RED, shots: [44, 104] },
  { x: 138, y: 92, aim: 62, color: RED, shots: [] },
  { x: 190, y: 214, aim: -1, color: RED, shots: [70] },
  { x: 436, y: 112, aim: 172, color: BLUE, shots: [92] },
  { x: 376, y: 214, aim: 207, color: BLUE, shots: [52] },
  { x: 484, y: 196, aim: 196, color: BLUE, shots: [] },
];

export function ArenaArt() {
  return (
    <svg class="arena-art" viewBox="0 0 600 300" aria-hidden="true">
      <circle class="arena-art-zone" cx="300" cy="150" r="66" />
      <circle
        class="arena-art-claim"
        cx="300"
        cy="150"
        r="66"
        pathLength="100"
        stroke={RED}
        transform="rotate(-90 300 150)"
      />
      {WALLS.map(({ x, y, width, height, angle }) => (
        <rect
          key={x}
          class="arena-art-wall"
          transform={`translate(${x} ${y}) rotate(${angle})`}
          x={-width / 2}
          y={-height / 2}
          width={width}
          height={height}
          rx="5"
        />
      ))}
      {PLAYERS.map(({ x, y, aim, color, shots }) => (
        <g key={x} transform={`translate(${x} ${y}) rotate(${aim})`} fill={color} stroke={color}>
          {shots.map((distance) => (
            <g key={distance}>
              <path d={`M${distance - 26} 0h26`} stroke-width="2" opacity="0.3" />
              <path d={`M${distance} 0h11`} stroke-width="4" />
            </g>
          ))}
          <circle r="21" stroke="none" opacity="0.13" />
          <path d="M0 0h20" stroke-width="6" />
          <circle class="arena-art-body" r="12" />
        </g>
      ))}
    </svg>
  );
}
