// Flocking against npm's Yuka. Yuka steps the very scenes that bench_boids passed through, so both
// have the same neighbours to find. It is warmed up, and tried with several sizes of its spatial
// index, of which the fastest counts. The argument is the path of the built bench_boids.

import { execFileSync } from "node:child_process";
import * as yuka from "yuka";

const STEP_SECONDS = 1 / 30;
const CELLS_ACROSS = [4, 6, 8, 10, 12, 16, 24];
const ROUNDS = 3;

const run = execFileSync(process.argv[2], { maxBuffer: 1 << 26 });
const { scenes, size, sight, ...ours } = JSON.parse(run);

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function createFlock(cellsAcross) {
  const [width, depth] = size;
  const cellsDown = Math.round((cellsAcross * depth) / width);
  const manager = new yuka.EntityManager();
  manager.spatialIndex = new yuka.CellSpacePartitioning(width, 1, depth, cellsAcross, 1, cellsDown);
  const rules = [yuka.SeparationBehavior, yuka.CohesionBehavior, yuka.AlignmentBehavior].map(
    (Rule) => new Rule(),
  );
  for (const _ of scenes[0]) {
    const boid = new yuka.Vehicle();
    // `updateOrientation` stays on, since Yuka's alignment reads it.
    Object.assign(boid, { updateNeighborhood: true, neighborhoodRadius: sight, maxSpeed: 7 });
    for (const rule of rules) {
      boid.steering.add(rule);
    }
    manager.add(boid);
  }
  return { manager, cells: `${cellsAcross} by ${cellsDown}` };
}

/** The step of no length, which is not timed, brings the index up to date. */
function stage(manager, scene) {
  manager.entities.forEach((boid, index) => {
    const { position, velocity } = scene[index];
    boid.position.set(position[0], 0, position[1]);
    boid.velocity.set(velocity[0], 0, velocity[1]);
  });
  manager.update(0);
}

function measure({ manager, cells }) {
  let seconds = 0;
  let neighbours = 0;
  for (const scene of scenes) {
    manager.spatialIndex.makeEmpty();
    manager._indexMap.clear();
    stage(manager, scene);
    const start = cpuSeconds();
    manager.update(STEP_SECONDS);
    seconds += (cpuSeconds() - start) / scenes.length;
    const found = manager.entities.reduce((sum, boid) => sum + boid.neighbors.length, 0);
    neighbours += found / scene.length / scenes.length;
  }
  return { seconds, neighbours, cells };
}

const trials = CELLS_ACROSS.map(createFlock).flatMap((flock) =>
  Array.from({ length: ROUNDS }, () => measure(flock)),
);
const [theirs] = trials.sort((a, b) => a.seconds - b.seconds);

const describe = ({ seconds, neighbours }) =>
  `${(seconds * 1000).toFixed(3)} ms a step, ${neighbours.toFixed(1)} neighbours each`;
console.log(`Flocking of ${scenes[0].length} boids against Yuka (the target is 20 times as fast)`);
console.log(`  Fracas: ${describe(ours)}`);
console.log(`  Yuka:   ${describe(theirs)}, at its best with ${theirs.cells} cells`);
console.log(`  ${(theirs.seconds / ours.seconds).toFixed(1)} times as fast`);
