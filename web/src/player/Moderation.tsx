/** What the operator can do about a player. */

import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { isNotFound } from "../api/http";
import type { MatchSchema } from "../api/types";
import { navigate } from "../app/router";
import { formatMoment } from "../format";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Confirm";
import { SelectField, TextField } from "../ui/fields";
import { optionalNumber, optionalText, submitting } from "../ui/form";
import { Failure, Notice } from "../ui/states";

interface Props {
  player: MatchSchema<"PlayerProfile">;
  reload(): void;
}

const HOUR = 3600;
const LENGTHS = [
  { value: String(HOUR), label: "An hour" },
  { value: String(24 * HOUR), label: "A day" },
  { value: String(7 * 24 * HOUR), label: "A week" },
  { value: "", label: "Until it is lifted" },
];

function Rename({ player: { id, name: present }, reload }: Props) {
  const [name, setName] = useState(present);
  const rename = useAction(() =>
    api.match.patch("/v1/players/{id}", { params: { id }, body: { name } }).then(reload),
  );
  return (
    <form class="player-deed" onSubmit={submitting(rename.run)}>
      <TextField label="Name" value={name} error={rename.error?.message} onChange={setName} />
      <Button type="submit" busy={rename.busy}>
        Rename
      </Button>
    </form>
  );
}

function Ban({ player: { id }, reload }: Props) {
  const [reason, setReason] = useState("");
  const [seconds, setSeconds] = useState("");
  const body = { reason: optionalText(reason), seconds: optionalNumber(seconds) };
  const ban = useAction(() =>
    api.match.put("/v1/players/{id}/ban", { params: { id }, body }).then(reload),
  );
  return (
    <form class="player-deed" onSubmit={submitting(ban.run)}>
      <TextField
        label="Reason for a ban"
        placeholder="The player is told this"
        value={reason}
        error={ban.error?.message}
        onChange={setReason}
      />
      <SelectField label="Length" choices={LENGTHS} value={seconds} onChange={setSeconds} />
      <Button type="submit" variant="danger" busy={ban.busy}>
        Ban
      </Button>
    </form>
  );
}

function Banned({ player: { id, ban }, reload }: Props) {
  const lift = useAction(() =>
    api.match.delete("/v1/players/{id}/ban", { params: { id } }).then(reload),
  );
  return (
    <div class="player-banned">
      <Notice tone="warning" icon="lock">
        Banned {ban?.until ? `until ${formatMoment(ban.until)}` : "until it is lifted"}.{" "}
        <bdi>{ban?.reason}</bdi>
      </Notice>
      <Button busy={lift.busy} onClick={() => lift.run()}>
        Lift the ban
      </Button>
      <Failure error={lift.error} />
    </div>
  );
}

/** One file, of what each of the three services holds. It fails rather than leave one out. */
async function download(id: string): Promise<void> {
  const params = { id };
  const orNothing = (error: Error) => (isNotFound(error) ? null : Promise.reject(error));
  const [match, trainer, ai] = await Promise.all([
    api.match.get("/v1/players/{id}/export", { params }),
    api.trainer.get("/v1/trainees/{id}/export", { params }).catch(orNothing),
    api.ai.get("/v1/owners/{id}/export", { params }).catch(orNothing),
  ]);
  const text = JSON.stringify({ version: 1, match, trainer, ai }, null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${id}.json` }).click();
  URL.revokeObjectURL(href);
}

export function Moderation(props: Props) {
  const { id, ban } = props.player;
  const exporting = useAction(() => download(id));
  async function erase() {
    await api.match.delete("/v1/players/{id}", { params: { id } });
    navigate("/leaderboards");
  }
  return (
    <Card title="Moderation">
      <div class="stack">
        <Rename {...props} />
        {ban ? <Banned {...props} /> : <Ban {...props} />}
        <div class="row player-data">
          <Button small icon="download" busy={exporting.busy} onClick={() => exporting.run()}>
            Export their data
          </Button>
          <Confirm label="Erase the player" confirmation="Erase them for good" act={erase} />
        </div>
        <Failure error={exporting.error} />
      </div>
    </Card>
  );
}
