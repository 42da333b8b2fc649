/** Chooses or uploads a song, and which of its moments the targets follow. */

import { allPages, api, asPlayer } from "../../api/client";
import { useAction, useResource } from "../../api/hooks";
import type { TrainerSchema } from "../../api/types";
import { formatCount, formatDuration, humanize } from "../../format";
import { useStore } from "../../store";
import { Checkbox, SelectField } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { Failure, Notice } from "../../ui/states";
import { choicesOf, Segments, Slider } from "./controls";
import { BANDS, CUES, onsetFilterOf, plan, THRESHOLDS } from "./plan";

type Song = TrainerSchema<"SongSummary">;

/** A file's name may be longer than a song's. */
const NAME_LENGTH = 60;

function describe({ name, seconds, tempo }: Song): string {
  return `${name} · ${formatDuration(seconds)}${tempo ? ` · ${Math.round(tempo)} bpm` : ""}`;
}

function OnsetFilter() {
  const { bands, threshold } = onsetFilterOf(useStore(plan));
  function toggle(band: string, checked: boolean) {
    const kept = checked ? [...bands, band] : bands.filter((other) => other !== band);
    plan.change({ bands: (kept.length > 0 ? kept : bands).join(",") });
  }
  return (
    <>
      <div class="row setup-bands">
        {BANDS.map((band) => (
          <Checkbox
            key={band}
            label={humanize(band)}
            checked={bands.includes(band)}
            onChange={(checked) => toggle(band, checked)}
          />
        ))}
      </div>
      <Slider
        label="Threshold"
        step={0.05}
        limits={THRESHOLDS}
        value={threshold}
        onChange={(threshold) => plan.change({ threshold })}
      />
    </>
  );
}

/** The chosen moments, as marks along the song. */
function Moments({ song }: { song: Song }) {
  const chosen = useStore(plan);
  const moments = useResource(
    async (signal) => {
      const options = { params: { id: song.id }, signal };
      if (chosen.cue !== "onsets") {
        return (await api.trainer.get("/v1/songs/{id}", options)).beats;
      }
      const query = onsetFilterOf(chosen);
      return (await api.trainer.get("/v1/songs/{id}/onsets", { ...options, query })).onsets;
    },
    [song.id, chosen.cue, chosen.bands, chosen.threshold],
  );
  const noun = chosen.cue === "onsets" ? "onset" : "beat";
  return (
    <figure class="setup-moments">
      <svg viewBox={`0 0 ${song.seconds} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={moments.data?.map((time) => `M${time} 0v1`).join("")} />
      </svg>
      <figcaption class="hint">
        {moments.data
          ? formatCount(moments.data.length, noun)
          : (moments.error?.message ?? "Loading…")}
      </figcaption>
    </figure>
  );
}

function SongCues({ song }: { song: Song }) {
  const { cue } = useStore(plan);
  return (
    <>
      {song.warnings.map(({ code, detail }) => (
        <Notice key={code} tone="warning">
          {detail}
        </Notice>
      ))}
      <Segments
        label="Targets follow"
        value={cue}
        choices={choicesOf(CUES)}
        onChange={(cue) => plan.change({ cue })}
      />
      {cue === "onsets" && <OnsetFilter />}
      <Moments song={song} />
    </>
  );
}

export function SongPicker() {
  const chosen = useStore(plan).song;
  const songs = useResource(
    (signal) => allPages((cursor) => api.trainer.get("/v1/songs", { query: { cursor }, signal })),
    [],
  );
  const upload = useAction(async (input: HTMLInputElement) => {
    const [body] = input.files ?? [];
    // Or the same file could not be chosen again after a failure.
    input.value = "";
    const name = [...body.name.replace(/(?<=.)\.\w+$/, "")].slice(0, NAME_LENGTH).join("");
    const song = await asPlayer(() => api.trainer.post("/v1/songs", { body, query: { name } }));
    plan.change({ song: song.id, cue: song.tempo ? "tracked_beats" : "onsets" });
    songs.reload();
  });
  const song = songs.data?.find(({ id }) => id === chosen);
  const choices = songs.data?.map((song) => ({ value: song.id, label: describe(song) })) ?? [];
  const error = upload.error ?? songs.error;
  return (
    <>
      {choices.length > 0 && (
        <SelectField
          label="Song to play"
          value={song?.id ?? ""}
          choices={[{ value: "", label: "Choose a song" }, ...choices]}
          onChange={(song) => plan.change({ song })}
        />
      )}
      <label class="button setup-upload" aria-busy={upload.busy}>
        {upload.busy ? <span class="spinner" /> : <Icon name="upload" />}
        {upload.busy ? "Finding the beats…" : "Upload WAV, FLAC, Ogg or MP3"}
        <input
          type="file"
          class="visually-hidden"
          accept="audio/*,.wav,.flac,.ogg,.mp3"
          onChange={({ currentTarget }) => currentTarget.value && upload.run(currentTarget)}
        />
      </label>
      <Failure error={error} />
      {song && <SongCues song={song} />}
    </>
  );
}
