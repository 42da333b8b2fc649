import "./form.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { navigate } from "../app/router";
import { matchAddress, seatAddress } from "../match/summary";
import { teamColors } from "../theme/teams";
import { Button } from "../ui/Button";
import { Checkbox, SelectField, TextField } from "../ui/fields";
import { type Binding, part, submitting, useDraft } from "../ui/form";
import { Notice } from "../ui/states";
import type { Catalog } from "./catalog";
import {
  type MatchDraft,
  MOST_ROUNDS,
  MOST_TEAMS,
  matchRequest,
  newMatch,
  newRound,
  newTeam,
} from "./draft";
import { PlaylistFields, RoundFields, TeamFields } from "./rows";

const PACES = [
  { value: "realtime", label: "Real time: watch it live" },
  { value: "instant", label: "Instant: results at once" },
];

interface ListProps<Item> {
  noun: "Team" | "Round";
  list: Binding<Item[]>;
  most: number;
  create(): Item;
  marker(index: number): ComponentChildren;
  children(item: Binding<Item>): ComponentChildren;
}

function EditableList<Item>({ noun, list, most, create, marker, children }: ListProps<Item>) {
  const items = list.value;
  const lower = noun.toLowerCase();
  return (
    <section class="form-list" aria-label={`${noun}s`}>
      <header class="row">
        <h3>{noun}s</h3>
        <Button
          small
          icon="plus"
          disabled={items.length >= most}
          onClick={() => list.onChange([...items, create()])}
        >
          Add a {lower}
        </Button>
      </header>
      {list.error && <Notice>{list.error}</Notice>}
      {items.map((_, index) => (
        <fieldset key={index} class="form-item" aria-label={`${noun} ${index + 1}`}>
          <span class="form-marker">{marker(index)}</span>
          {children(part(list, index))}
          <Button
            variant="quiet"
            icon="close"
            aria-label={`Remove ${lower} ${index + 1}`}
            disabled={items.length === 1}
            onClick={() => list.onChange(items.filter((_, other) => other !== index))}
          />
        </fieldset>
      ))}
    </section>
  );
}

/** Brings the service's complaint into view, and the keyboard to its field. */
function revealError(form: HTMLFormElement | null): void {
  const place = form?.querySelector<HTMLElement>("[aria-invalid=true], [role=alert]");
  place?.closest("details")?.setAttribute("open", "");
  place?.focus({ preventScroll: true });
  place?.scrollIntoView({ block: "center" });
}

export function MatchForm({ catalog }: { catalog: Catalog }) {
  const start = useAction(async (draft: MatchDraft) => {
    const match = await api.match.post("/v1/matches", { body: matchRequest(draft) });
    navigate(match.state === "lobby" ? seatAddress(match.id) : matchAddress(match.id));
  });
  const draft = useDraft(newMatch, start.error);
  const { teams, playlist, rounds, rated } = draft.value;
  const colors = teamColors(teams.map((team) => team.name));
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => revealError(form.current), [start.error]);

  return (
    <form ref={form} class="match-form" onSubmit={submitting(() => start.run(draft.value))}>
      <EditableList
        noun="Team"
        list={part(draft, "teams")}
        most={MOST_TEAMS}
        create={() => newTeam(teams)}
        marker={(index) => <i class="team-swatch" style={{ background: colors[index] }} />}
      >
        {(team) => <TeamFields team={team} catalog={catalog} />}
      </EditableList>
      <div class="form-list form-rounds">
        <PlaylistFields draft={draft} catalog={catalog} />
        {!playlist && (
          <EditableList
            noun="Round"
            list={part(draft, "rounds")}
            most={MOST_ROUNDS}
            create={() => newRound(rounds[0].type)}
            marker={(index) => index + 1}
          >
            {(round) => <RoundFields round={round} catalog={catalog} />}
          </EditableList>
        )}
      </div>
      <div class="form-footer">
        <TextField label="Title" placeholder="Optional" {...part(draft, "name")} />
        <TextField label="Seed" placeholder="Random" inputMode="numeric" {...part(draft, "seed")} />
        <SelectField label="Pace" choices={PACES} {...part(draft, "pace")} />
        <Checkbox label="Rated" checked={rated} onChange={part(draft, "rated").onChange} />
        <TextField
          label="Rating pool"
          placeholder="default"
          disabled={!rated}
          {...part(draft, "rating_pool")}
        />
        <Button type="submit" variant="primary" icon="play" busy={start.busy}>
          Start the match
        </Button>
      </div>
      {draft.error && <Notice>{draft.error}</Notice>}
    </form>
  );
}
