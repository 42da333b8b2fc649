/** The fields of one team and of one round in the form for a new match. */

import { humanize } from "../format";
import { SelectField, TextField } from "../ui/fields";
import { type Binding, part } from "../ui/form";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/states";
import { type Catalog, type RoundType, roundTypeChoices } from "./catalog";
import type { RoundDraft, TeamDraft } from "./draft";

const SKILLS = Array.from({ length: 10 }, (_, index) => String(index + 1)).map((skill) => ({
  value: skill,
  label: skill,
}));

export function TeamFields({ team, catalog }: { team: Binding<TeamDraft>; catalog: Catalog }) {
  return (
    <div class="form-fields form-team">
      <TextField label="Name" {...part(team, "name")} />
      <TextField label="Bots" inputMode="numeric" placeholder="4" {...part(team, "bots")} />
      <SelectField label="Skill" choices={SKILLS} {...part(team, "skill")} />
      <SelectField label="Kit" choices={catalog.kits} {...part(team, "kit")} />
      {team.error && <Notice>{team.error}</Notice>}
    </div>
  );
}

function Rules({ round, type }: { round: Binding<RoundDraft>; type: RoundType }) {
  const settings = part(round, "settings");
  return (
    <details class="fold form-rules">
      <summary>
        <Icon name="right" />
        Rules and settings
      </summary>
      <p class="muted">{type.summary}</p>
      <div class="form-settings">
        {type.settings.map((setting) => (
          <TextField
            key={setting.name}
            label={humanize(setting.name)}
            hint={setting.description}
            inputMode={setting.integer ? "numeric" : "decimal"}
            placeholder={String(setting.default)}
            {...part(settings, setting.name)}
            value={settings.value[setting.name] ?? ""}
          />
        ))}
        <TextField
          label="Respawn seconds"
          hint="How long the dead wait."
          inputMode="decimal"
          placeholder={String(type.respawn_seconds)}
          {...part(round, "respawn_seconds")}
        />
      </div>
      {settings.error && <Notice>{settings.error}</Notice>}
    </details>
  );
}

export function RoundFields({ round, catalog }: { round: Binding<RoundDraft>; catalog: Catalog }) {
  const type = catalog.roundTypes.find(({ name }) => name === round.value.type);
  return (
    <div class="form-fields form-round">
      <SelectField
        label="Type"
        choices={roundTypeChoices(catalog)}
        {...part(round, "type")}
        onChange={(name) => round.onChange({ ...round.value, type: name, settings: {} })}
      />
      <SelectField
        label="Level"
        choices={[{ value: "", label: "In turn" }, ...catalog.levels]}
        {...part(round, "level")}
      />
      <TextField
        label="Seconds"
        inputMode="decimal"
        placeholder={type && String(type.seconds)}
        {...part(round, "seconds")}
      />
      {type && <Rules round={round} type={type} />}
      {round.error && <Notice>{round.error}</Notice>}
    </div>
  );
}
