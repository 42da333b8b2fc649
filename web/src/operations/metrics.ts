/** Reads a service's /metrics, and works out what happened between two readings. */

/** The routes that watching a service calls, which would otherwise be all that a quiet one shows. */
const WATCHING_ROUTES = new Set(["/metrics", "/healthz", "/readyz"]);

/** For each upper bound in seconds, rising, how many durations were within it. */
type Histogram = Map<number, number>;

interface RouteCounts {
  requests: number;
  failures: number;
  latency: Histogram;
}

export interface Reading {
  /** Seconds, by the page's clock. */
  time: number;
  /** The sum of each metric over its labels. */
  totals: Map<string, number>;
  rooms: Map<string, number>;
  routes: Map<string, RouteCounts>;
  lateness: Histogram;
}

function add<Key>(counts: Map<Key, number>, key: Key, value: number): void {
  counts.set(key, (counts.get(key) ?? 0) + value);
}

function routeOf({ routes }: Reading, { method, route }: Record<string, string>): RouteCounts {
  const name =
    route === "none"
      ? "Unknown routes"
      : route === "viewer"
        ? "The viewer's files"
        : `${method} ${route}`;
  const counts = routes.get(name) ?? { requests: 0, failures: 0, latency: new Map() };
  routes.set(name, counts);
  return counts;
}

export function parseReading(text: string, time: number): Reading {
  const reading: Reading = {
    time,
    totals: new Map(),
    rooms: new Map(),
    routes: new Map(),
    lateness: new Map(),
  };
  for (const [, name, labelText = "", number] of text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm)) {
    const pairs = [...labelText.matchAll(/(\w+)="([^"]*)"/g)].map((pair) => pair.slice(1));
    const labels: Record<string, string> = Object.fromEntries(pairs);
    const value = Number(number);
    const bound = labels.le === "+Inf" ? Infinity : Number(labels.le);
    if (WATCHING_ROUTES.has(labels.route)) {
      continue;
    }
    add(reading.totals, name, value);
    if (name === "fracas_rooms") {
      add(reading.rooms, labels.kind, value);
    } else if (name === "fracas_tick_lateness_seconds_bucket") {
      add(reading.lateness, bound, value);
    } else if (name === "fracas_request_seconds_bucket") {
      add(routeOf(reading, labels).latency, bound, value);
    } else if (name === "fracas_requests_total") {
      const route = routeOf(reading, labels);
      route.requests += value;
      route.failures += Number(labels.status) >= 500 ? value : 0;
    }
  }
  return reading;
}

export function total(reading: Reading, name: string): number {
  return reading.totals.get(name) ?? 0;
}

/** Whether the counters carry on from the earlier reading, as they do not after a restart. */
export function follows(later: Reading, earlier: Reading): boolean {
  const counters = ["process_cpu_seconds_total", "fracas_requests_total"];
  return counters.every((name) => total(later, name) >= total(earlier, name));
}

/** Each is the top of a bucket, and undefined when nothing was timed. */
export interface Percentiles {
  p50?: number;
  p99?: number;
}

function percentilesOf(histogram: Histogram): Percentiles {
  const count = histogram.get(Infinity) ?? 0;
  const at = (share: number) => [...histogram].find(([, within]) => within >= share * count)?.[0];
  return count > 0 ? { p50: at(0.5), p99: at(0.99) } : {};
}

function growth(later: Histogram, earlier?: Histogram): Histogram {
  return new Map([...later].map(([bound, count]) => [bound, count - (earlier?.get(bound) ?? 0)]));
}

export interface RouteActivity {
  name: string;
  rate: number;
  failures: number;
  latency: Percentiles;
}

export interface Activity {
  rate: number;
  failures: number;
  latency: Percentiles;
  lateness: Percentiles;
  droppedTicks: number;
  /** As a share of one core. */
  cpu: number;
  /** Those that were called, the busiest first. */
  routes: RouteActivity[];
}

export function activityBetween(earlier: Reading, later: Reading): Activity {
  const seconds = later.time - earlier.time;
  const rise = (name: string) => total(later, name) - total(earlier, name);
  const latency: Histogram = new Map();
  const routes = [...later.routes].map(([name, counts]) => {
    const before = earlier.routes.get(name);
    const histogram = growth(counts.latency, before?.latency);
    for (const [bound, count] of histogram) {
      add(latency, bound, count);
    }
    return {
      name,
      rate: (counts.requests - (before?.requests ?? 0)) / seconds,
      failures: counts.failures - (before?.failures ?? 0),
      latency: percentilesOf(histogram),
    };
  });
  return {
    rate: rise("fracas_requests_total") / seconds,
    failures: routes.reduce((sum, { failures }) => sum + failures, 0),
    latency: percentilesOf(latency),
    lateness: percentilesOf(growth(later.lateness, earlier.lateness)),
    droppedTicks: rise("fracas_ticks_dropped_total"),
    cpu: rise("process_cpu_seconds_total") / seconds,
    routes: routes.filter(({ rate }) => rate > 0).sort((a, b) => b.rate - a.rate),
  };
}
