/** How one run went, and where it stands among the trainee's others. */

import "./results.css";
import { useEffect } from "preact/hooks";
import { api } from "../../api/client";
import { useAction, useResource } from "../../api/hooks";
import type { TrainerSchema } from "../../api/types";
import { navigate, useTitle } from "../../app/router";
import { formatDuration, formatPoints } from "../../format";
import { Age } from "../../ui/Age";
import { Badge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { Found } from "../../ui/Found";
import { Icon } from "../../ui/Icon";
import { EmptyState, Failure, Notice } from "../../ui/states";
import { highScoresAddress, playAddress, progressAddress } from "../addresses";
import { describeTerms, INLINE, useModeLabels } from "../modes";
import { type Run, RunChart, useRuns } from "../progress/RunChart";
import { repeatSession } from "../setup/plan";
import { Figures } from "./Figures";
import { HeatMap } from "./HeatMap";

type Session = TrainerSchema<"Session">;

const POLL_MS = 2000;

const ENDINGS = {
  request: "It was ended",
  abandoned: "It was left idle",
  shutdown: "The service stopped",
  crash: "The service crashed, and lost the score,",
  banned: "Its player was banned",
  erased: "Its player was erased",
};

/**
 * Against the best ranked run before it. `runs` are only the latest, so nothing is said where they
 * contradict the service.
 */
function compare(session: Session, runs: Run[]): string | undefined {
  const index = runs.findIndex(({ id }) => id === session.id);
  const earlier = runs.slice(0, Math.max(index, 0)).filter(({ ranked }) => ranked);
  const gain = session.stats.score - Math.max(...earlier.map(({ stats }) => stats.score));
  if (earlier.length === 0 || !session.ranked || session.personal_best !== gain > 0) {
    return undefined;
  }
  if (gain === 0) {
    return "Level with the best before it";
  }
  return `${formatPoints(Math.abs(gain))} ${gain > 0 ? "above" : "below"} the best before it`;
}

function Headline({ session, title, runs }: { session: Session; title: string; runs: Run[] }) {
  const { mode, trainee, rank, personal_best } = session;
  const again = useAction(async () => navigate(await repeatSession(session)));
  return (
    <header class="card results-headline" data-best={personal_best || undefined}>
      <div>
        <h1>{title}</h1>
        <p class="muted">
          <a class="quiet-link" href={progressAddress(trainee)}>
            <bdi>{session.name}</bdi>
          </a>{" "}
          · {describeTerms(session)} · <Age at={session.created_at} />
        </p>
        <p class="results-score">
          <b>{formatPoints(session.stats.score)}</b> <span class="eyebrow">points</span>
        </p>
        <p class="row">
          {personal_best && (
            <Badge tone="good">
              <Icon name="trophy" />
              Personal best
            </Badge>
          )}
          {rank !== null && (
            <a href={highScoresAddress(mode, session.board, trainee)}>Rank #{formatPoints(rank)}</a>
          )}
          <span class="muted">{compare(session, runs)}</span>
        </p>
      </div>
      <div class="row">
        {mode !== INLINE && (
          <Button variant="primary" icon="play" busy={again.busy} onClick={() => again.run()}>
            Play again
          </Button>
        )}
        <a class="button" href={playAddress(mode)}>
          Set up a run
        </a>
        <a class="button" href={progressAddress(trainee, mode)}>
          All progress
        </a>
      </div>
      <Failure error={again.error} />
    </header>
  );
}

function Result({ session, title }: { session: Session; title: string }) {
  const { unranked, abort_reason, stats } = session;
  const runs = useRuns(session.trainee, { board: session.board });
  return (
    <div class="results">
      <Headline session={session} title={title} runs={runs.data ?? []} />
      {unranked && (
        <Notice tone="warning">
          <b>Unranked.</b> {unranked.detail}{" "}
          {abort_reason &&
            `${ENDINGS[abort_reason]} at ${formatDuration(Math.max(session.time, 0))}.`}
        </Notice>
      )}
      <Figures stats={stats} window={session.setup.window} />
      <div class="results-charts">
        <HeatMap map={stats.heat_map} />
        <RunChart runs={runs} current={session.id} />
      </div>
    </div>
  );
}

/** Asks again after each answer, so that a slow one is not cut off by the next. */
function StillLive({ session, reload }: { session: Session; reload(): void }) {
  useEffect(() => {
    const timer = setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [session]);
  return (
    <EmptyState isPage icon="target" title="This run is not over yet">
      <p>Its result appears here when it ends.</p>
      <a class="button" href={`/trainer/sessions/${encodeURIComponent(session.id)}`}>
        Go to the run
      </a>
    </EmptyState>
  );
}

export function ResultsPage({ id }: { id: string }) {
  const found = useResource(
    (signal) => api.trainer.get("/v1/sessions/{id}", { params: { id }, signal }),
    [id],
  );
  const labelOf = useModeLabels();
  useTitle(found.data && `${labelOf(found.data.mode)} result`);
  return (
    <Found noun="run" resource={found}>
      {(session) =>
        session.ended_at ? (
          <Result session={session} title={labelOf(session.mode)} />
        ) : (
          <StillLive session={session} reload={found.reload} />
        )
      }
    </Found>
  );
}
