/** Friends who queue together and share a team. */

import { playerApi } from "../../api/client";
import { useAction } from "../../api/hooks";
import { isNotFound } from "../../api/http";
import { player } from "../../api/player";
import { setQuery } from "../../app/router";
import { Badge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { Card } from "../../ui/Card";
import { CopyLine } from "../../ui/CopyButton";
import { EmptyState, Failure, Notice } from "../../ui/states";
import type { QueueStatus } from "../queue";
import type { Doing } from "./doing";

export function Invitation({ code, doing }: { code: string; doing: Doing }) {
  const dismiss = () => setQuery({ party: "" });
  const join = useAction(async () => {
    await doing.change(() => playerApi.post("/v1/queues/me/party", { body: { code } }));
    dismiss();
  });
  const isGone = isNotFound(join.error);
  return (
    <section class="card play-queue" aria-label="Invitation">
      <EmptyState
        icon="people"
        title={isGone ? "That party is over" : "You are invited to a party"}
      >
        <p>
          {isGone
            ? "Ask for a new link, or play on your own."
            : "You will share a team, and go in together when its leader presses Play."}
        </p>
        <div class="row">
          {!isGone && (
            <Button variant="primary" busy={join.busy} onClick={() => join.run()}>
              Join the party
            </Button>
          )}
          <Button onClick={dismiss}>Play on my own</Button>
        </div>
      </EmptyState>
      {join.error && !isGone && <Notice>{join.error.message}</Notice>}
    </section>
  );
}

export function PartyCard({ party, doing }: { party: QueueStatus["party"]; doing: Doing }) {
  const change = useAction(doing.change);
  const me = player.value?.id;
  const found = () => playerApi.post("/v1/queues/me/party");
  const leave = () => playerApi.delete("/v1/queues/me/party");
  const remove = (id: string) => () =>
    playerApi.delete("/v1/queues/me/party/{player}", { params: { player: id } });
  const leaveButton = party && (
    <Button small variant="quiet" onClick={() => change.run(leave)}>
      Leave
    </Button>
  );
  return (
    <Card title="Party" actions={leaveButton}>
      <div class="stack">
        {party ? (
          <>
            <ul class="play-members">
              {party.members.map(({ id, name }) => (
                <li key={id}>
                  <bdi class="truncate">{name}</bdi>
                  {id === party.leader && <Badge tone="info">Leader</Badge>}
                  {me === party.leader && id !== me && (
                    <Button
                      small
                      variant="quiet"
                      icon="close"
                      aria-label={`Remove ${name}`}
                      onClick={() => change.run(remove(id))}
                    />
                  )}
                </li>
              ))}
            </ul>
            <CopyLine
              label="Invitation link"
              text={`${location.origin}/play?${new URLSearchParams({ party: party.code })}`}
            />
          </>
        ) : (
          <>
            <p class="muted">Send friends a link, and queue as one team.</p>
            <Button icon="people" busy={change.busy} onClick={() => change.run(found)}>
              Invite friends
            </Button>
          </>
        )}
        <Failure error={change.error} />
      </div>
    </Card>
  );
}
