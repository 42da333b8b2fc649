/** Saves the replay, or has the service play it again and compare. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../../api/client";
import { useAction } from "../../api/hooks";
import type { MatchSchema } from "../../api/types";
import { Badge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import type { Match } from "../model";

/** They stand under the replay, which fills the window. */
function showRatings(): void {
  document.querySelector<HTMLElement>(".match-epilogue")?.focus();
}

export function ReplayActions({ match, file }: { match: Match; file: Blob }) {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const [verdict, setVerdict] = useState<MatchSchema<"Verdict">>();
  const verify = useAction(async () => {
    setVerdict(undefined);
    setVerdict(await api.match.post("/v1/replays/verify", { body: file }));
  });
  const problem = verify.error?.message ?? verdict?.problem;
  return (
    <div class="row match-actions">
      <span role="status">
        {verdict?.verified && <Badge tone="good">Verified · {verdict.hash}</Badge>}
        {problem && <span class="field-error">Not verified. {problem}</span>}
      </span>
      {match.state === "finished" && (
        <Button small icon="trophy" onClick={showRatings}>
          <span>Ratings</span>
        </Button>
      )}
      <Button small icon="shield" busy={verify.busy} onClick={() => verify.run()}>
        <span>Verify</span>
      </Button>
      <a class="button button-small" href={url} download={`${match.id}.fracas`}>
        <Icon name="download" />
        <span>Download</span>
      </a>
    </div>
  );
}
