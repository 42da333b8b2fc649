// Many matches, and many spectators of one, on one core.

import { fixed, mebibytes, percent, row, verdict } from "./support/figures.mjs";
import { residentBytes } from "./support/machine.mjs";
import { describeTicks, observe, pause, withCrowd, withService } from "./support/services.mjs";

const SECONDS = 8;

async function measure(title, crowd) {
  const [seen, report] = await withService("match", async (service) => {
    const empty = residentBytes(service.pid);
    return withCrowd(service, crowd, async () => {
      await pause(1);
      return { empty, ...(await observe(service, () => pause(SECONDS))) };
    });
  });
  const jobs = Object.values(report.jobs).filter((job) => job.type === "spectators");
  const gap = Math.max(...jobs.map((job) => job.figures.gap_p99));
  console.log(title);
  row(
    "Spectators held",
    `${fixed(seen.streams)} (${verdict("all", seen.streams >= crowd.spectators)})`,
  );
  row("Ticks", describeTicks(seen));
  row(
    "Frames for a spectator",
    `${fixed(seen.frames / seen.seconds / seen.streams, 1)} a second`,
    `99% within ${fixed(gap * 1000)} ms of the last`,
  );
  row(
    "CPU and memory",
    `${percent(seen.cpu)} of a core`,
    `${percent(seen.tickLoad)} in ticks`,
    mebibytes(seen.memory),
  );
  return (seen.memory - seen.empty) / seen.streams;
}

await measure("500 live matches and 2,000 spectators", { matches: 500, spectators: 2000 });
const each = await measure("5,000 spectators of one match", { matches: 1, spectators: 5000 });
row("Memory for a spectator", `${fixed(each / 1000, 1)} kB (${verdict("10 kB", each < 10_000)})`);
