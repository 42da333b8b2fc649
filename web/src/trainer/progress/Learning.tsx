/** A Q-table, as a map of the next step for each region that the last target may have been in. */

import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { isNotFound } from "../../api/http";
import { formatCount } from "../../format";
import { Card } from "../../ui/Card";
import { Confirm } from "../../ui/Confirm";
import { EmptyState, Loaded } from "../../ui/states";
import { heatStyle, RegionMap, regionName } from "../results/RegionMap";

function Table({ values, sessions }: { values: number[][]; sessions: number }) {
  const peaks = values.map((row) => Math.max(...row));
  const most = Math.max(...peaks);
  const [chosen, setChosen] = useState(peaks.indexOf(most));
  const heat = (value: number) => (most > 0 ? Math.max(value, 0) / most : 0);
  return (
    <div class="progress-learning">
      <fieldset>
        <legend class="hint">After a target here…</legend>
        <div class="progress-origins">
          {values.map((row, region) => (
            <label key={region}>
              <input
                class="visually-hidden"
                type="radio"
                name="previous-region"
                aria-label={regionName(region)}
                checked={region === chosen}
                onChange={() => setChosen(region)}
              />
              {row.map((value, next) => (
                <i key={next} style={heatStyle(heat(value))} />
              ))}
            </label>
          ))}
        </div>
      </fieldset>
      <div>
        <p class="hint">…a miss is likeliest here</p>
        <RegionMap
          label={`Q-values after ${regionName(chosen).toLowerCase()}`}
          cells={values[chosen].map((value) => ({ heat: heat(value), figure: value.toFixed(2) }))}
        />
      </div>
      <p class="hint">
        Learnt from {formatCount(sessions, "run")}. With steering on, targets go to the bright
        regions more often.
      </p>
    </div>
  );
}

interface LearningProps {
  trainee: string;
  mode: string;
  mayReset: boolean;
}

export function Learning({ trainee, mode, mayReset }: LearningProps) {
  const params = { id: trainee, mode };
  const table = useResource(
    (signal) => api.trainer.get("/v1/trainees/{id}/learning/{mode}", { params, signal }),
    [trainee, mode],
  );

  async function reset() {
    await api.trainer.delete("/v1/trainees/{id}/learning/{mode}", { params });
    table.reload();
  }

  const canReset = mayReset && Boolean(table.data?.sessions);
  return (
    <Card
      title="What the trainer has learnt"
      actions={canReset && <Confirm label="Reset" confirmation="Forget it all" act={reset} />}
    >
      {/* A mode that is no longer stored may have no table at all. */}
      {isNotFound(table.error) || table.data?.sessions === 0 ? (
        <EmptyState icon="target" title="Nothing learnt yet">
          <p>Each run teaches it which moves end in a miss.</p>
        </EmptyState>
      ) : (
        <Loaded resource={table}>{(learnt) => <Table {...learnt} />}</Loaded>
      )}
    </Card>
  );
}
