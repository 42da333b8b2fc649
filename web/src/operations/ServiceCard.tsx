/** One service, read each second. */

import { useRef } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { SERVICE_TITLES } from "../api/session";
import type { ServiceName } from "../api/types";
import { formatCount } from "../format";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Fold } from "../ui/Fold";
import { Loaded, Notice } from "../ui/states";
import { type Column, Table } from "../ui/Table";
import { formatBound, formatNumber, NOTHING } from "./figures";
import { extend, type History, RECENT_SECONDS, recentActivity } from "./history";
import { type Activity, parseReading, type RouteActivity, total } from "./metrics";
import { Trend } from "./Trend";

const POLL_MS = 1000;
const PATIENCE_MS = 10000;
const SHOWN_ROUTES = 5;
/** The first bucket that lies wholly beyond a tick of 1/30 s ends here. */
const LATE_SECONDS = 0.1;

const routeColumns: Column<RouteActivity>[] = [
  { heading: "Route", cell: ({ name }) => <code>{name}</code> },
  { heading: "A second", numeric: true, cell: ({ rate }) => formatNumber(rate) },
  {
    heading: "p50",
    numeric: true,
    secondary: true,
    cell: ({ latency }) => formatBound(latency.p50),
  },
  { heading: "p99", numeric: true, cell: ({ latency }) => formatBound(latency.p99) },
  { heading: "Failed", numeric: true, secondary: true, cell: ({ failures }) => failures },
];

function useHistory(service: ServiceName) {
  const history = useRef<History>({ moments: [], readings: [] });
  async function read(leaving: AbortSignal) {
    const signal = AbortSignal.any([leaving, AbortSignal.timeout(PATIENCE_MS)]);
    const text = await api[service as "match"].get("/metrics", { signal });
    history.current = extend(history.current, parseReading(text, performance.now() / 1000));
    return history.current;
  }
  return useResource(read, [service], POLL_MS);
}

function describeTicks(recent: Activity | undefined): string {
  if (recent?.droppedTicks) {
    return `${formatCount(recent.droppedTicks, "tick")} dropped`;
  }
  return recent?.lateness.p50 ? `p50 ${formatBound(recent.lateness.p50)}` : "No ticks";
}

function Trends({ history, recent }: { history: History; recent?: Activity }) {
  const { moments, readings } = history;
  const now = moments[moments.length - 1];
  const reading = readings[readings.length - 1];
  const kinds = [...reading.rooms].filter(([, count]) => count > 0);
  const counted = { moments, format: formatNumber };
  const timed = { moments, format: formatBound };
  return (
    <dl class="operations-trends">
      <Trend {...counted} label="Rooms" value={formatNumber(now.rooms)} pick={(at) => at.rooms}>
        {kinds.map(([kind, count]) => `${kind} ${formatNumber(count)}`).join(", ") || "None live"}
      </Trend>
      <Trend
        {...counted}
        label="Connections"
        value={formatNumber(now.connections)}
        pick={(at) => at.connections}
      >
        {formatCount(total(reading, "fracas_streams"), "stream")}
      </Trend>
      <Trend
        {...counted}
        label="Requests a second"
        value={recent ? formatNumber(recent.rate) : NOTHING}
        alarming={Boolean(recent?.failures)}
        pick={(at) => at.activity?.rate}
      >
        {recent?.failures ? `${formatNumber(recent.failures)} failed with 5xx` : "None failed"}
      </Trend>
      <Trend
        {...timed}
        label="Latency, p99"
        value={formatBound(recent?.latency.p99)}
        pick={(at) => at.activity?.latency.p99}
      >
        {recent?.latency.p50 ? `p50 ${formatBound(recent.latency.p50)}` : "No requests"}
      </Trend>
      <Trend
        {...timed}
        label="Tick lateness, p99"
        value={formatBound(recent?.lateness.p99)}
        alarming={Boolean(recent?.droppedTicks) || (recent?.lateness.p99 ?? 0) >= LATE_SECONDS}
        pick={(at) => at.activity?.lateness.p99}
      >
        {describeTicks(recent)}
      </Trend>
    </dl>
  );
}

function Figures({ history, stale }: { history: History; stale: boolean }) {
  const recent = recentActivity(history);
  const reading = history.readings[history.readings.length - 1];
  const resources = [
    recent && `${formatNumber(recent.cpu * 100)}% of a core`,
    `${formatNumber(total(reading, "process_resident_memory_bytes") / 2 ** 20)} MiB`,
    formatCount(total(reading, "process_open_fds"), "descriptor"),
    `${formatCount(total(reading, "fracas_jobs"), "job")} waiting or running`,
  ];
  return (
    <div class={stale ? "stack operations-stale" : "stack"}>
      <Trends history={history} recent={recent} />
      <p class="hint">{resources.filter(Boolean).join(" · ")}</p>
      <Fold class="operations-routes" title="Busiest routes">
        {recent?.routes.length ? (
          <Table
            label="Busiest routes"
            columns={routeColumns}
            rows={recent.routes.slice(0, SHOWN_ROUTES)}
            rowKey={({ name }) => name}
          />
        ) : (
          <p class="hint">No requests in the last {RECENT_SECONDS} seconds.</p>
        )}
      </Fold>
    </div>
  );
}

export function ServiceCard({ service }: { service: ServiceName }) {
  const resource = useHistory(service);
  const { data, error } = resource;
  const badge = error ? (
    <Badge tone="bad">No readings</Badge>
  ) : (
    data && <Badge tone="live">Live</Badge>
  );
  return (
    <Card title={`${SERVICE_TITLES[service]} service`} actions={badge}>
      <Loaded resource={resource}>
        {(history) => (
          <div class="stack">
            {error && <Notice tone="warning">{error.message} These are its last figures.</Notice>}
            <Figures history={history} stale={Boolean(error)} />
          </div>
        )}
      </Loaded>
    </Card>
  );
}
