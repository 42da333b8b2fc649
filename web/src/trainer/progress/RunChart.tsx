/** One measure over a trainee's finished runs, with its recent average. */

import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import type { TrainerSchema } from "../../api/types";
import { formatCount } from "../../format";
import { Age } from "../../ui/Age";
import { Card } from "../../ui/Card";
import { Chart, type Look } from "../../ui/Chart";
import { Pills } from "../../ui/Pills";
import { EmptyState, Loaded } from "../../ui/states";
import { MEASURES, type Measure } from "../results/measures";

export type Run = TrainerSchema<"SessionSummary">;

const MOST_RUNS = 200;
const AVERAGED = 5;

/** The latest finished runs, oldest first. */
export function useRuns(id: string, filter: { mode: string } | { board: string }) {
  return useResource(
    async (signal) => {
      const query = { ...filter, limit: MOST_RUNS };
      const page = await api.trainer.get("/v1/trainees/{id}/history", {
        params: { id },
        query,
        signal,
      });
      return page.items
        .filter(({ state, unranked }) => state === "finished" && unranked?.reason !== "not_played")
        .reverse();
    },
    [id, JSON.stringify(filter)],
  );
}

const look: Look = (token) => ({
  series: [
    {},
    {
      stroke: token("accent"),
      width: 2,
      points: { show: true, size: 6, fill: token("accent") },
    },
    { stroke: token("info"), width: 1.5, dash: [5, 4], points: { show: false } },
  ],
});

function trailingMeans(values: number[]): number[] {
  return values.map((_, index) => {
    const recent = values.slice(Math.max(index + 1 - AVERAGED, 0), index + 1);
    return recent.reduce((sum, value) => sum + value) / recent.length;
  });
}

function MeasureChart({
  runs,
  measure,
  current,
}: {
  runs: Run[];
  measure: Measure;
  current?: string;
}) {
  const { format } = measure;
  const isRate = measure.key === "score" && runs.some(({ seconds }) => seconds !== runs[0].seconds);
  const label = isRate ? "Score a minute" : measure.label;
  const values = runs.map(
    (run) => (run.stats[measure.key] as number) * (isRate ? 60 / run.seconds : 1),
  );
  const means = trailingMeans(values);
  const rest = runs.findIndex(({ id }) => id === current);
  return (
    <Chart
      label={`${label} over ${formatCount(runs.length, "run")}`}
      columns={[runs.map((_, index) => index + 1), values, means]}
      look={look}
      format={format}
      rest={rest < 0 ? undefined : rest}
      readout={(index) => (
        <>
          <span class="chart-key chart-key-line">
            {label} <b>{format(values[index])}</b>
          </span>
          <span class="chart-key chart-key-dashes">
            Average <b>{format(means[index])}</b>
          </span>
          <span class="hint">
            {index === rest ? "This run" : `Run ${index + 1}`} · <Age at={runs[index].created_at} />
          </span>
        </>
      )}
    >
      Each point is a finished run, from the oldest. The average is of the last {AVERAGED}.
    </Chart>
  );
}

interface RunChartProps {
  title?: string;
  runs: ReturnType<typeof useRuns>;
  /** The id of a run to single out. */
  current?: string;
}

export function RunChart({ title = "Progress", runs, current }: RunChartProps) {
  const [key, setKey] = useState("score");
  const having = ({ key }: Measure) => runs.data?.filter(({ stats }) => stats[key] !== null) ?? [];
  const measures = MEASURES.filter((measure) => having(measure).length > 1);
  const measure = measures.find((one) => one.key === key) ?? measures.at(0);
  const choices = measures.map(({ key, label }) => ({ value: key, label }));
  return (
    <Card
      title={title}
      actions={
        measure && <Pills label="Measure" choices={choices} value={measure.key} onChange={setKey} />
      }
    >
      <Loaded resource={runs}>
        {() =>
          measure ? (
            <MeasureChart runs={having(measure)} measure={measure} current={current} />
          ) : (
            <EmptyState icon="flag" title="No trend yet">
              <p>The chart starts with the second finished run.</p>
            </EmptyState>
          )
        }
      </Loaded>
    </Card>
  );
}
