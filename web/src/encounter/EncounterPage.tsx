/** An encounter that some game drives, to watch. */

import { useLayoutEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { useDesk } from "../desk/live";
import { FoldedSection, Toolbar } from "../desk/parts";
import { formatCount } from "../format";
import { Found } from "../ui/Found";
import { Arena } from "./Arena";
import type { Encounter } from "./model";
import { Log, Reasons } from "./Reasons";
import type { Picked } from "./renderer";
import { continueStory, NO_STORY } from "./story";

function Spectator({ first, onLost }: { first: Encounter; onLost(): void }) {
  const { view, status } = useDesk("encounter", first, onLost);
  const { steps, last_step, seed, switch_margin, action_tokens, types } = view;
  const [story, setStory] = useState(NO_STORY);
  const [picked, setPicked] = useState<Picked>();
  useLayoutEffect(() => {
    if (last_step) {
      setStory((last) => continueStory(last, view, last_step));
    }
  }, [steps]);
  return (
    <div class="desk">
      <div class="desk-stage">
        <Toolbar title="Encounter" status={status}>
          <span role="timer">{formatCount(steps, "step")}</span>
        </Toolbar>
        <Arena rules={view} outcome={story.outcome} picked={picked} onPick={setPicked} />
        <Log {...story} />
      </div>
      <aside class="desk-side">
        <Reasons rules={view} story={story} picked={picked} onPick={setPicked} />
        <FoldedSection title="Rules">
          <pre class="encounter-rules">
            {JSON.stringify({ seed, switch_margin, action_tokens, types }, null, 2)}
          </pre>
        </FoldedSection>
      </aside>
    </div>
  );
}

export function EncounterPage({ id }: { id: string }) {
  const encounter = useResource(
    (signal) => api.ai.get("/v1/encounters/{id}", { params: { id }, signal }),
    [id],
  );
  return (
    <Found noun="encounter" resource={encounter}>
      {(first) => <Spectator key={first.id} first={first} onLost={encounter.reload} />}
    </Found>
  );
}
