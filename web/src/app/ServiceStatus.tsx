import { type Health, health } from "../api/health";
import { SERVICE_TITLES, SERVICES, session } from "../api/session";
import type { ServiceName } from "../api/types";
import { useStore } from "../store";
import { Badge, type Tone } from "../ui/Badge";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";

const LOOKS: Record<Health, { word: string; tone: Tone }> = {
  unknown: { word: "Checking", tone: "neutral" },
  up: { word: "Up", tone: "good" },
  down: { word: "Down", tone: "bad" },
};

function summarize(states: Record<ServiceName, Health>): string {
  const down = SERVICES.filter((service) => states[service] === "down");
  if (down.length > 1) {
    return `${down.length} services down`;
  }
  if (down.length === 1) {
    return `${SERVICE_TITLES[down[0]]} down`;
  }
  return SERVICES.every((service) => states[service] === "up") ? "All services up" : "Checking";
}

export function ServiceStatus() {
  const states = useStore(health);
  const version = useStore(session)?.version;
  const label = (
    <>
      <span class="status-lights" aria-hidden="true">
        {SERVICES.map((service) => (
          <i key={service} class={`status-light status-${states[service]}`} />
        ))}
      </span>
      <span class="status-summary">{summarize(states)}</span>
    </>
  );
  return (
    <Menu label={label}>
      {SERVICES.map((service) => (
        <div key={service} class="status-row">
          {SERVICE_TITLES[service]} service
          <Badge tone={LOOKS[states[service]].tone}>{LOOKS[states[service]].word}</Badge>
        </div>
      ))}
      {version && <div class="status-row hint">Fracas {version}</div>}
    </Menu>
  );
}

/** Announces that the service which the page needs is down. */
export function OutageBanner({ service }: { service?: ServiceName }) {
  const states = useStore(health);
  if (!service || states[service] !== "down") {
    return null;
  }
  return (
    <div class="outage" role="alert">
      <Icon name="warning" />
      <p>
        <strong>{SERVICE_TITLES[service]} service is down.</strong> This page carries on by itself
        when it is back.
      </p>
    </div>
  );
}
