/** A trainee's record: the visitor's own, or that of `?trainee=`. `?mode=` narrows it. */

import "./progress.css";
import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { isNotFound } from "../../api/http";
import type { TrainerSchema } from "../../api/types";
import { setQuery, useAddress, useTitle } from "../../app/router";
import { formatDuration, formatPoints } from "../../format";
import { Fact, Facts } from "../../ui/Facts";
import { Found } from "../../ui/Found";
import { Icon } from "../../ui/Icon";
import { PageHeading } from "../../ui/PageHeading";
import { Pills } from "../../ui/Pills";
import { EmptyState, Loaded } from "../../ui/states";
import { playAddress } from "../addresses";
import { useModeLabels } from "../modes";
import { HeatMap } from "../results/HeatMap";
import { formatMilliseconds, formatShare } from "../results/measures";
import { mayChange, useVisitor, type Visitor } from "../visitor";
import { Learning } from "./Learning";
import { Bests, History } from "./lists";
import { RunChart, useRuns } from "./RunChart";

type Trainee = TrainerSchema<"Trainee">;

const START = (
  <a class="button button-primary" href={playAddress()}>
    Start training
  </a>
);

function NotStarted() {
  return (
    <EmptyState isPage icon="target" title="You have not trained yet">
      <p>Your bests, charts and weak spots start with your first run.</p>
      {START}
    </EmptyState>
  );
}

function Heading({ trainee: { name, sessions, seconds, stats } }: { trainee: Trainee }) {
  return (
    <PageHeading title={name} lead="Progress in the aim trainer.">
      <Facts>
        <Fact label="Runs">{formatPoints(sessions)}</Fact>
        <Fact label="Time played">{formatDuration(seconds)}</Fact>
        <Fact label="Accuracy">{formatShare(stats.accuracy)}</Fact>
        <Fact label="Reaction time">{formatMilliseconds(stats.reaction_time)}</Fact>
        <Fact label="Best streak">{formatPoints(stats.best_streak)}</Fact>
      </Facts>
    </PageHeading>
  );
}

function InMode({
  totals: { id, stats },
  mode,
  visitor,
}: {
  totals: Trainee;
  mode: string;
  visitor: Visitor;
}) {
  return (
    <>
      <RunChart runs={useRuns(id, { mode })} />
      <div class="progress-maps">
        <HeatMap map={stats.heat_map} />
        <Learning trainee={id} mode={mode} mayReset={mayChange(visitor, id)} />
      </div>
    </>
  );
}

function TraineeRecord({
  trainee,
  latest,
  visitor,
}: {
  trainee: Trainee;
  latest?: string;
  visitor: Visitor;
}) {
  const { id, modes } = trainee;
  const wanted = useAddress().searchParams.get("mode");
  const mode = modes.find((name) => name === wanted);
  const totals = useResource(
    async (signal) =>
      mode
        ? api.trainer.get("/v1/trainees/{id}", { params: { id }, query: { mode }, signal })
        : trainee,
    [trainee, mode],
  );
  const labelOf = useModeLabels();
  const charted = mode ?? latest;
  const choices = modes.map((name) => ({ value: name, label: labelOf(name) }));
  return (
    <div class="page-stack">
      <Heading trainee={totals.data ?? trainee} />
      <div class="progress-bar">
        <Pills
          label="Modes"
          choices={[{ value: "", label: "Overview" }, ...choices]}
          value={mode ?? ""}
          onChange={(mode) => setQuery({ mode, bests: "", history: "" })}
        />
        <a class="button button-primary" href={playAddress(charted)}>
          <Icon name="play" />
          Play {charted && labelOf(charted)}
        </a>
      </div>
      {mode && (
        <Loaded resource={totals}>
          {(sums) => <InMode totals={sums} mode={mode} visitor={visitor} />}
        </Loaded>
      )}
      {!mode && latest && <Overview trainee={trainee} latest={latest} title={labelOf(latest)} />}
      <Bests trainee={id} mode={mode} labelOf={labelOf} />
      <History trainee={id} mode={mode} labelOf={labelOf} />
    </div>
  );
}

/** Scores of different modes do not compare, so the chart is of the mode that was played last. */
function Overview({ trainee, latest, title }: { trainee: Trainee; latest: string; title: string }) {
  return (
    <div class="progress-maps">
      <HeatMap map={trainee.stats.heat_map} />
      <RunChart title={`Lately: ${title}`} runs={useRuns(trainee.id, { mode: latest })} />
    </div>
  );
}

function KnownId({ id, visitor }: { id: string; visitor: Visitor }) {
  const found = useResource(
    async (signal) => {
      const params = { id };
      const trainee = await api.trainer.get("/v1/trainees/{id}", { params, signal });
      const query = { limit: 1 };
      const { items } = await api.trainer.get("/v1/trainees/{id}/history", {
        params,
        query,
        signal,
      });
      return { trainee, latest: items.at(0)?.mode };
    },
    [id],
  );
  useTitle(found.data && `${found.data.trainee.name}'s progress`);
  if (isNotFound(found.error) && id === visitor.trainee) {
    return <NotStarted />;
  }
  return (
    <Found
      noun="trainee"
      reason="Nobody with this id has started a run."
      way={START}
      resource={found}
    >
      {(record) => <TraineeRecord {...record} visitor={visitor} />}
    </Found>
  );
}

export function ProgressPage() {
  const named = useAddress().searchParams.get("trainee");
  return (
    <Loaded isPage resource={useVisitor()}>
      {(visitor) => {
        const id = named || visitor.trainee;
        return id ? <KnownId id={id} visitor={visitor} /> : <NotStarted />;
      }}
    </Loaded>
  );
}
