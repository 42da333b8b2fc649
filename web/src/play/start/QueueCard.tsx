/** The Play button, and what takes its place until the match begins. */

import type { ComponentChildren } from "preact";
import { playerApi } from "../../api/client";
import { useAction } from "../../api/hooks";
import { player } from "../../api/player";
import { setQuery, useAddress } from "../../app/router";
import { formatCount, formatDuration, humanize } from "../../format";
import { matchAddress, seatAddress } from "../../match/summary";
import { TEAM_COLORS } from "../../theme/teams";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";
import { CopyLine } from "../../ui/CopyButton";
import { Pills } from "../../ui/Pills";
import { Failure, Notice } from "../../ui/states";
import { leaveSeat } from "../leave";
import { DEFAULT_QUEUE, enterQueue, type Queue, type QueueStatus } from "../queue";
import { useSecondsSince } from "../seconds";
import type { Doing } from "./doing";

const MOST_SEATS_DRAWN = 16;

const REASONS = new Map([
  ["vanished", "You were out of touch for too long, and left the queue."],
  ["party_changed", "Your party changed, so it left the queue."],
  ["party_too_large", "Your party no longer fits a team of this queue."],
  ["queue_closed", "The queue was closed while you waited."],
  ["no_address", "No game server took the match, so you are back in the queue."],
  ["no_match", "The match could not be started, so you are back in the queue."],
]);

interface Props {
  queues: Queue[];
  status: QueueStatus;
  doing: Doing;
}

/** The teams as rows of seats, of which the party's are filled. */
function Seats({ queue, taken }: { queue: Queue; taken: number }) {
  const size = Math.min(queue.team_size, MOST_SEATS_DRAWN / 2);
  const teams = TEAM_COLORS.slice(0, Math.min(queue.team_count, MOST_SEATS_DRAWN / size));
  return (
    <div class="play-seats" aria-hidden="true">
      {teams.map((color, team) => (
        <span key={color} style={{ "--side": color }}>
          {Array.from({ length: size }, (_, seat) => (
            <i
              key={seat}
              data-taken={team === 0 && seat < taken}
              style={{ "--turn": team * size + seat }}
            />
          ))}
        </span>
      ))}
    </div>
  );
}

function Words({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="play-words">
      <h2 aria-live="polite">{title}</h2>
      <p class="muted">{children}</p>
    </div>
  );
}

function formatOf({ team_count: teams, team_size: size }: Queue): string {
  return teams === 2 ? `${size} against ${size}` : `${teams} teams of ${size}`;
}

function Idle({ queues, queue, status: { party }, doing }: Props & { queue: Queue }) {
  const play = useAction(() => doing.change(() => enterQueue(queue.name)));
  const leader = party?.members.find(({ id }) => id === party.leader && id !== player.value?.id);
  return (
    <>
      <Words title={formatOf(queue)}>
        {queue.description}{" "}
        {queue.waiting > 0 && `${formatCount(queue.waiting, "player")} waiting.`}
      </Words>
      {queues.length > 1 && (
        <Pills
          label="Queue"
          choices={queues.map(({ name }) => ({ value: name, label: humanize(name) }))}
          value={queue.name}
          onChange={(name) => setQuery({ queue: name })}
        />
      )}
      {leader ? (
        <p class="play-waiting" role="status">
          <span class="spinner" /> Waiting for <bdi>{leader.name}</bdi> to press Play
        </p>
      ) : (
        <Button
          large
          variant="primary"
          icon="play"
          disabled={!queue.open}
          busy={play.busy}
          onClick={() => play.run()}
        >
          {queue.open ? "Play" : "Closed"}
        </Button>
      )}
      <Failure error={play.error} />
    </>
  );
}

function Waiting({ status, doing }: Props) {
  const leave = useAction(() => doing.change(() => playerApi.delete("/v1/queues/me")));
  const since = useSecondsSince(status);
  const botsIn = status.bots_in_seconds === null ? null : Math.ceil(status.bots_in_seconds - since);
  return (
    <>
      <Words title="Finding a match">
        <span role="timer">{formatDuration((status.waited_seconds ?? 0) + since)}</span> ·{" "}
        {botsIn === null && "Looking for players of your skill"}
        {botsIn !== null && (botsIn > 0 ? `Bots fill up in ${botsIn} s` : "Calling in the bots")}
      </Words>
      <Button large busy={leave.busy} onClick={() => leave.run()}>
        Cancel
      </Button>
      <Failure error={leave.error} />
    </>
  );
}

function Matched({ match }: { match: NonNullable<QueueStatus["match"]> }) {
  if (match.source === "reported") {
    return (
      <>
        <Words title="Your match is ready">
          It is on a game server. Join it from the game, or{" "}
          <a href={matchAddress(match.id)}>follow the score</a>.
        </Words>
        <CopyLine label="Address" text={match.address ?? ""} />
        <CopyLine label="Ticket" text={match.ticket ?? ""} />
      </>
    );
  }
  return (
    <>
      <Words title="You are in a match">A bot plays for you until you are back.</Words>
      <a class="button button-primary button-large" href={seatAddress(match.id)}>
        Return to it
      </a>
      <Confirm
        label="Leave the match"
        confirmation="Leave, and come last"
        act={() => leaveSeat(match.id)}
      />
    </>
  );
}

export function QueueCard(props: Props) {
  const { queues, status } = props;
  const chosen = useAddress().searchParams.get("queue");
  const named = (wanted: string | null) => queues.find(({ name }) => name === wanted);
  const entered = status.state === "idle" ? undefined : named(status.queue);
  const queue = entered ?? named(chosen) ?? named(DEFAULT_QUEUE) ?? queues[0];
  const reason = REASONS.get(status.reason ?? "");
  return (
    <section class="card play-queue" data-state={status.state} aria-label="Queue">
      <Seats queue={queue} taken={status.party?.members.length ?? 1} />
      {status.state === "idle" && <Idle {...props} queue={queue} />}
      {status.state === "waiting" && <Waiting {...props} />}
      {status.state === "starting" && <Words title="Match found">Setting it up…</Words>}
      {status.state === "matched" && status.match && <Matched match={status.match} />}
      {reason && <Notice tone="warning">{reason}</Notice>}
    </section>
  );
}
