/** The fields of one team, of one round and of the playlist in the form for a new match. */

import { humanize } from "../format";
import { Fold } from "../ui/Fold";
import { SelectField, TextField } from "../ui/fields";
import { type Binding, part } from "../ui/form";
import { Notice } from "../ui/states";
import { type Catalog, type Playlist, type RoundType, roundTypeChoices } from "./catalog";
import type { MatchDraft, RoundDraft, TeamDraft } from "./draft";

/** The arena has no rules for it. */
const REPORTED_ONLY = "custom";

const SKILLS = Array.from({ length: 10 }, (_, index) => String(index + 1)).map((skill) => ({
  value: skill,
  label: skill,
}));

export function TeamFields({ team, catalog }: { team: Binding<TeamDraft>; catalog: Catalog }) {
  return (
    <div class="form-fields form-team">
      <TextField label="Name" {...part(team, "name")} />
      <TextField label="Bots" inputMode="numeric" placeholder="4" {...part(team, "bots")} />
      <TextField
        label="Open seats"
        inputMode="numeric"
        placeholder="0"
        {...part(team, "open_seats")}
      />
      <SelectField label="Skill" choices={SKILLS} {...part(team, "skill")} />
      <SelectField label="Kit" choices={catalog.kits} {...part(team, "kit")} />
      {team.error && <Notice>{team.error}</Notice>}
    </div>
  );
}

function Rules({ round, type }: { round: Binding<RoundDraft>; type: RoundType }) {
  const settings = part(round, "settings");
  return (
    <Fold class="form-rules" title="Rules and settings">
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
    </Fold>
  );
}

interface LevelProps {
  level: Binding<string>;
  /** Of the rounds that may be played on it. */
  types: string[];
  catalog: Catalog;
}

function titlesOf(types: string[], catalog: Catalog): string {
  const titleOf = (type: string) => catalog.roundTypes.find(({ name }) => name === type)?.title;
  return [...new Set(types)].map((type) => titleOf(type) ?? type).join(" · ");
}

function LevelField({ level, types, catalog }: LevelProps) {
  const chosen = catalog.levels.find(({ value }) => value === level.value);
  const misfits = types.filter((type) => chosen && !chosen.fits.includes(type));
  return (
    <SelectField
      label="Level"
      choices={[{ value: "", label: "In turn" }, ...catalog.levels]}
      hint={
        misfits.length > 0 ? `It lacks the sites for: ${titlesOf(misfits, catalog)}` : undefined
      }
      {...level}
    />
  );
}

function describePlaylist({ count, round_types, shuffle }: Playlist, catalog: Catalog): string {
  const share = count < round_types.length ? `${count} of these` : "These";
  return `${share}, ${shuffle ? "shuffled" : "in order"}: ${titlesOf(round_types, catalog)}`;
}

export function PlaylistFields({
  draft,
  catalog,
}: {
  draft: Binding<MatchDraft>;
  catalog: Catalog;
}) {
  const chosen = catalog.playlists.find(({ name }) => name === draft.value.playlist);
  const choices = catalog.playlists.map(({ name }) => ({ value: name, label: humanize(name) }));
  return (
    <div class="form-playlist">
      <SelectField
        label="Playlist"
        choices={[{ value: "", label: "None: choose each round" }, ...choices]}
        hint={chosen && describePlaylist(chosen, catalog)}
        {...part(draft, "playlist")}
      />
      {chosen && (
        <LevelField level={part(draft, "level")} types={chosen.round_types} catalog={catalog} />
      )}
    </div>
  );
}

export function RoundFields({ round, catalog }: { round: Binding<RoundDraft>; catalog: Catalog }) {
  const type = catalog.roundTypes.find(({ name }) => name === round.value.type);
  return (
    <div class="form-fields form-round">
      <SelectField
        label="Type"
        choices={roundTypeChoices(catalog).filter(({ value }) => value !== REPORTED_ONLY)}
        {...part(round, "type")}
        onChange={(name) => round.onChange({ ...round.value, type: name, settings: {} })}
      />
      <LevelField level={part(round, "level")} types={[round.value.type]} catalog={catalog} />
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
