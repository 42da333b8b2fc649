import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import type { MatchSchema } from "../api/types";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/states";

type Verdict = MatchSchema<"Verdict">;

function VerdictNotice({ name, verdict }: { name: string; verdict: Verdict }) {
  if (verdict.verified) {
    return (
      <Notice tone="good" icon="check">
        <strong>{name} is genuine.</strong> Playing it again gave the same hash,{" "}
        <code>{verdict.hash}</code>.
      </Notice>
    );
  }
  return (
    <Notice>
      <strong>{name} does not check out.</strong> {verdict.problem} It records{" "}
      <code>{verdict.recorded_hash}</code>, and playing it again gave <code>{verdict.hash}</code>.
    </Notice>
  );
}

export function VerifyReplay() {
  const [name, setName] = useState("");
  const [verdict, setVerdict] = useState<Verdict>();
  const verify = useAction(async (file: File) => {
    setName(file.name);
    setVerdict(undefined);
    setVerdict(await api.match.post("/v1/replays/verify", { body: file }));
  });

  async function onChoose(input: HTMLInputElement) {
    if (input.files?.[0]) {
      await verify.run(input.files[0]);
    }
    // Otherwise the same file could not be chosen twice.
    input.value = "";
  }

  return (
    <div class="stack">
      <label class="drop-zone">
        <input type="file" onChange={(event) => onChoose(event.currentTarget)} />
        {verify.busy ? <span class="spinner" /> : <Icon name="upload" />}
        <strong>
          {verify.busy ? `Playing ${name} again…` : "Choose a replay, or drop it here"}
        </strong>
        <span class="hint">The service plays it again from its inputs, and compares the two.</span>
      </label>
      {verdict && <VerdictNotice name={name} verdict={verdict} />}
      {verify.error && (
        <Notice>
          <strong>{name} could not be checked.</strong> {verify.error.message}
        </Notice>
      )}
    </div>
  );
}
