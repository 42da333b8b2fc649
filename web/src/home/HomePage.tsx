import "./home.css";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction, useResource } from "../api/hooks";
import { useIsOperator } from "../api/session";
import { navigate, setQuery, useAddress } from "../app/router";
import { matchAddress } from "../match/summary";
import { PlayButton } from "../play/PlayButton";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Icon, type IconName } from "../ui/Icon";
import { OperatorOnly } from "../ui/OperatorOnly";
import { Failure, Loaded } from "../ui/states";
import { ArenaArt } from "./ArenaArt";
import { loadCatalog } from "./catalog";
import { LiveMatches } from "./LiveMatches";
import { MatchForm } from "./MatchForm";
import { PastMatches } from "./PastMatches";
import { VerifyReplay } from "./VerifyReplay";

function usePanel(): string | null {
  return useAddress().searchParams.get("panel");
}

function PanelButton({ panel, icon, label }: { panel: string; icon: IconName; label: string }) {
  const open = usePanel() === panel;
  return (
    <Button icon={icon} aria-expanded={open} onClick={() => setQuery({ panel: open ? "" : panel })}>
      {label}
    </Button>
  );
}

function Actions() {
  const quickMatch = useAction(async () => {
    const match = await api.match.post("/v1/matches", { body: {} });
    navigate(matchAddress(match.id));
  });
  return (
    <>
      <div class="row home-actions">
        <Button icon="camera" busy={quickMatch.busy} onClick={quickMatch.run}>
          Quick match
        </Button>
        <PanelButton panel="new" icon="sliders" label="Custom match" />
        <PanelButton panel="verify" icon="shield" label="Verify a replay" />
      </div>
      <Failure error={quickMatch.error} />
    </>
  );
}

export function HomePage() {
  const catalog = useResource(loadCatalog, []);
  const chosenPanel = usePanel();
  const isOperator = useIsOperator();
  const panel = isOperator ? chosenPanel : null;
  const [liveIds, setLiveIds] = useState("");
  const close = (
    <Button
      small
      variant="quiet"
      icon="close"
      aria-label="Close"
      onClick={() => setQuery({ panel: "" })}
    />
  );
  return (
    <div class="home">
      <section class="home-hero">
        <div class="stack">
          <h1>Join the fracas.</h1>
          <p class="muted">
            Two teams, a few short rounds, one winner. Play with friends and bots, watch live, or
            replay any moment.
          </p>
          <div class="row">
            <PlayButton large label="Play" />
            <a class="button button-quiet" href="/play">
              <Icon name="people" />
              With friends
            </a>
          </div>
          <OperatorOnly to="start matches and verify replays">
            <Actions />
          </OperatorOnly>
        </div>
        <ArenaArt />
      </section>
      {panel === "new" && (
        <Card title="Custom match" actions={close}>
          <Loaded resource={catalog}>{(data) => <MatchForm catalog={data} />}</Loaded>
        </Card>
      )}
      {panel === "verify" && (
        <Card title="Verify a replay" actions={close}>
          <VerifyReplay />
        </Card>
      )}
      <LiveMatches onChange={setLiveIds} />
      <PastMatches catalog={catalog.data} liveIds={liveIds} />
    </div>
  );
}
