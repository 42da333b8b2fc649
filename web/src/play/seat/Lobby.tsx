/** The seats of a match: before it starts, and for anyone who would take one while it runs. */

import { api, playerApi } from "../../api/client";
import { useAction, useResource } from "../../api/hooks";
import { player, Refusal } from "../../api/player";
import { useIsOperator } from "../../api/session";
import { useAddress } from "../../app/router";
import { formatDuration } from "../../format";
import { Name, tinted } from "../../match/hud/parts";
import type { Match } from "../../match/model";
import { matchTitle, seatAddress } from "../../match/summary";
import { Badge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { Card } from "../../ui/Card";
import { CopyLine } from "../../ui/CopyButton";
import { PageHeading } from "../../ui/PageHeading";
import { Failure } from "../../ui/states";
import { ControlsHelp } from "../ControlsHelp";
import { leaveMatchPage } from "../leave";
import { NameForm, useNaming } from "../naming";
import { Refused } from "../Refused";
import { useSecondsSince } from "../seconds";
import type { Sitting } from "./sitting";

type Props = Omit<Sitting, "seat"> & { seat?: number };
type Occupant = Match["players"][number];

/** Runs a request about the match, and then shows what came of it. */
type Run = (request: () => Promise<unknown>) => void;

const isFree = ({ open, bot }: Occupant) => open && bot;

function SeatLine({ match, occupant }: { match: Match; occupant: Occupant }) {
  const { id, name, bot, ready } = occupant;
  if (isFree(occupant)) {
    return <li data-free>Free seat</li>;
  }
  return (
    <li aria-current={id === player.value?.id || undefined}>
      <bdi class="truncate">{name}</bdi>
      {id === match.host && <Badge tone="info">Host</Badge>}
      {bot && <Badge>Bot</Badge>}
      {!bot && match.state === "lobby" && (
        <Badge tone={ready ? "good" : "warning"}>{ready ? "Ready" : "Not ready"}</Badge>
      )}
    </li>
  );
}

function Team(props: Props & { team: number; onJoin(team: number): void }) {
  const { match, cast, seat, team, onJoin } = props;
  const { name } = match.teams[team];
  const seats = match.players.filter((each) => each.team === team);
  const mayJoin = seats.some(isFree) && match.players[seat ?? -1]?.team !== team;
  return (
    <section class="card play-team" style={tinted(cast.teamBadges[team])} aria-label={name}>
      <header class="section-heading">
        <h2>
          <Name badge={cast.teamBadges[team]}>{name}</Name>
        </h2>
        {mayJoin && (
          <Button small aria-label={`Join ${name}`} onClick={() => onJoin(team)}>
            Join
          </Button>
        )}
      </header>
      <ul class="play-members">
        {seats.map((occupant, index) => (
          <SeatLine key={index} match={match} occupant={occupant} />
        ))}
      </ul>
    </section>
  );
}

function Clock({ match }: { match: Match }) {
  const since = useSecondsSince(match);
  if (typeof match.lobby_seconds_left !== "number") {
    return <>It is under way. Take over from a bot.</>;
  }
  const left = formatDuration(Math.ceil(Math.max(match.lobby_seconds_left - since, 0)));
  return (
    <>
      Starts in <b role="timer">{left}</b>, or when every seat is taken and ready. Bots play the
      free seats.
    </>
  );
}

function InvitationCard({ match: { id } }: { match: Match }) {
  const params = { id };
  const { data, error } = useResource(
    (signal) => playerApi.get("/v1/matches/{id}/invitation", { params, signal }),
    [id],
  );
  const query = new URLSearchParams({ invitation: data?.invitation ?? "" });
  return (
    <Card title="Invite friends">
      <div class="stack">
        <p class="muted">Anyone with this link can take a free seat.</p>
        {data && (
          <CopyLine
            label="Invitation link"
            text={`${location.origin}${seatAddress(id)}?${query}`}
          />
        )}
        <Failure error={error} />
      </div>
    </Card>
  );
}

function SeatedActions({ match, seat, run }: { match: Match; seat: number; run: Run }) {
  const params = { id: match.id, seat: "mine" };
  const { ready } = match.players[seat];
  const setReady = () =>
    playerApi.patch("/v1/matches/{id}/seats/{seat}", { params, body: { ready: !ready } });
  const leave = () => leaveMatchPage(match.id);
  return (
    <>
      <Button variant={ready ? undefined : "primary"} icon="check" onClick={() => run(setReady)}>
        {ready ? "I am not ready" : "I am ready"}
      </Button>
      <Button variant="quiet" onClick={() => run(leave)}>
        Leave
      </Button>
    </>
  );
}

export function Lobby(props: Props) {
  const { match, cast, seat, reload } = props;
  const { id } = match;
  const invitation = useAddress().searchParams.get("invitation") ?? undefined;
  const naming = useNaming();
  const action = useAction((request: () => Promise<unknown>) => request().finally(reload));
  const isHost = Boolean(match.host) && match.host === player.value?.id;
  const mayStart = (useIsOperator() && !match.host) || isHost;
  const start = () =>
    (isHost ? playerApi : api.match).post("/v1/matches/{id}/start", { params: { id } });

  async function join(team?: number) {
    await naming.commit();
    await (seat === undefined
      ? playerApi.post("/v1/matches/{id}/seats", { params: { id }, body: { team, invitation } })
      : playerApi.patch("/v1/matches/{id}/seats/{seat}", {
          params: { id, seat: "mine" },
          body: { team },
        }));
  }

  if (action.error instanceof Refusal) {
    return <Refused refusal={action.error} />;
  }
  const lead = (
    <>
      {cast.rounds.map(({ title }) => title).join(" · ")}
      <br />
      <Clock match={match} />
    </>
  );
  return (
    <div class="page play-lobby">
      <PageHeading title={matchTitle(match)} lead={lead}>
        <div class="row play-lobby-actions">
          {seat === undefined ? (
            <>
              <NameForm naming={naming} />
              <Button variant="primary" icon="play" onClick={() => action.run(() => join())}>
                Take a seat
              </Button>
            </>
          ) : (
            <SeatedActions match={match} seat={seat} run={action.run} />
          )}
          {mayStart && match.state === "lobby" && (
            <Button onClick={() => action.run(start)}>Start now</Button>
          )}
        </div>
      </PageHeading>
      <Failure error={action.error} />
      <div class="play-columns">
        {match.teams.map((_, team) => (
          <Team key={team} {...props} team={team} onJoin={(to) => action.run(() => join(to))} />
        ))}
      </div>
      <div class="play-columns">
        <Card title="Controls">
          <ControlsHelp slots={cast.kitOf(seat ?? match.players.findIndex(isFree))?.slots ?? []} />
        </Card>
        {seat !== undefined && <InvitationCard match={match} />}
      </div>
    </div>
  );
}
