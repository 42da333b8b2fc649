/** The way in: a name, the queue, a party, and the matches that have a seat free. */

import "../play.css";
import { useState } from "preact/hooks";
import { allPages, api, playerApi } from "../../api/client";
import { useAction, useResource } from "../../api/hooks";
import { player, Refusal } from "../../api/player";
import { navigate, useAddress } from "../../app/router";
import { seatAddress } from "../../match/summary";
import { playerAddress } from "../../player/PlayerLink";
import { useStore } from "../../store";
import { Button } from "../../ui/Button";
import { Card } from "../../ui/Card";
import { PageHeading } from "../../ui/PageHeading";
import { ErrorState, Failure, Loaded, LoadingState } from "../../ui/states";
import { ControlsHelp } from "../ControlsHelp";
import { NameForm, useNaming } from "../naming";
import { useMatchCall, useQueuePlace } from "../queue";
import { Refused } from "../Refused";
import type { Doing } from "./doing";
import { OpenMatches } from "./OpenMatches";
import { Invitation, PartyCard } from "./Party";
import { QueueCard } from "./QueueCard";

const POLL_MS = 3000;

function PrivateMatch({ doing }: { doing: Doing }) {
  const open = useAction(() =>
    doing.asNamed(async () => {
      navigate(seatAddress((await playerApi.post("/v1/lobbies", { body: {} })).match_id));
    }),
  );
  return (
    <Card title="Private match">
      <div class="stack">
        <p class="muted">
          Pick sides among friends, with bots in the empty seats. It is not rated.
        </p>
        <Button icon="lock" busy={open.busy} onClick={() => open.run()}>
          Open a lobby
        </Button>
        <Failure error={open.error} />
      </div>
    </Card>
  );
}

function Controls() {
  const kit = useResource(
    (signal) => api.match.get("/v1/kits/{name}", { params: { name: "default" }, signal }),
    [],
  );
  return (
    <Card title="Controls">
      <ControlsHelp slots={kit.data?.slots ?? []} />
    </Card>
  );
}

export function PlayPage() {
  const me = useStore(player);
  const naming = useNaming();
  const place = useQueuePlace();
  const [refusal, setRefusal] = useState<Refusal>();
  const code = useAddress().searchParams.get("party");
  const queues = useResource(
    (signal) => allPages((cursor) => api.match.get("/v1/queues", { query: { cursor }, signal })),
    [],
    POLL_MS,
  );
  const { status, error } = place;
  useMatchCall(status);

  const doing: Doing = {
    asNamed: (act) =>
      naming
        .commit()
        .then(act)
        .catch((cause) => (cause instanceof Refusal ? setRefusal(cause) : Promise.reject(cause))),
    change: (request) => doing.asNamed(() => place.apply(request())),
  };
  const refused = error instanceof Refusal ? error : refusal;
  if (refused) {
    return <Refused refusal={refused} />;
  }
  if (!status) {
    return error ? <ErrorState isPage error={error} onRetry={place.reload} /> : <LoadingState />;
  }
  const record = me ? <a href={playerAddress(me.id)}>your record</a> : "your record";
  const isInvited = code !== null && code !== status.party?.code;
  return (
    <div class="play-start">
      <PageHeading title="Play" lead={<>No account needed. This browser keeps {record}.</>}>
        <NameForm naming={naming} />
      </PageHeading>
      {isInvited ? (
        <Invitation code={code} doing={doing} />
      ) : (
        <Loaded resource={queues}>
          {(items) => <QueueCard queues={items} status={status} doing={doing} />}
        </Loaded>
      )}
      <div class="stack">
        <PartyCard party={status.party} doing={doing} />
        {status.state === "idle" && <PrivateMatch doing={doing} />}
      </div>
      <Controls />
      <OpenMatches />
    </div>
  );
}
