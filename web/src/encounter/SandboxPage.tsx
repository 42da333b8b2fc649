/** The page plays the game engine: it reports a step, gets orders, moves everyone, and repeats. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useResource } from "../api/hooks";
import { type Command, useDesk } from "../desk/live";
import { Section, Toolbar } from "../desk/parts";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/fields";
import { useKeys } from "../ui/keys";
import { Failure, Loaded } from "../ui/states";
import { Arena } from "./Arena";
import { ARENA, Game, STEP_SECONDS } from "./game";
import type { Encounter, Outcome, Rules } from "./model";
import { isGone, replaceEncounter } from "./own";
import { Log, Reasons } from "./Reasons";
import type { Picked } from "./renderer";
import { FIRST_RULES } from "./rules";
import { continueStory, NO_STORY } from "./story";
import { Actions, Arrivals, Others, RulesEditor } from "./tools";

/** One step is under way at a time. Those asked for meanwhile become one more after it. */
function useSteps(game: Game, rules: Rules, command: Command) {
  const [told, setTold] = useState({ rules, story: NO_STORY });
  const [error, setError] = useState<Error>();
  const flight = useRef({ isBusy: false, isOwed: false }).current;

  async function step() {
    flight.isOwed = true;
    while (flight.isOwed && !flight.isBusy) {
      Object.assign(flight, { isBusy: true, isOwed: false });
      await command<Outcome>("step", game.report()).then((outcome) => {
        game.obey(outcome);
        setError(undefined);
        setTold((last) => ({
          rules,
          story: continueStory(last.rules === rules ? last.story : NO_STORY, rules, outcome),
        }));
      }, setError);
      flight.isBusy = false;
    }
  }

  return { ...told, error, step };
}

function Sandbox({ first }: { first: Encounter }) {
  const [{ encounter, rules }, setCurrent] = useState({ encounter: first, rules: FIRST_RULES });
  const game = useMemo(() => new Game(rules), []);
  const [isPaused, setIsPaused] = useState(false);
  const [fightsBack, setFightsBack] = useState(true);
  const [picked, setPicked] = useState<Picked>();
  const [renewalError, setRenewalError] = useState<Error>();
  game.heroesFightBack = fightsBack;

  async function apply(next: Rules) {
    const encounter = await replaceEncounter(next);
    game.adopt(next);
    setRenewalError(undefined);
    setCurrent({ encounter, rules: next });
  }

  // An encounter does not outlive its service, so one that is lost is made again.
  const { status, command } = useDesk("encounter", encounter, () => {
    isGone(encounter.id)
      .then((gone) => (gone ? apply(rules) : undefined))
      .catch(setRenewalError);
  });
  const { step, story, rules: shownRules, error } = useSteps(game, rules, command);
  const isLive = status.state === "live";

  useEffect(() => {
    if (isLive) {
      step();
    }
  }, [isLive]);

  useEffect(() => {
    if (isLive && !isPaused) {
      const timer = setInterval(() => document.hidden || step(), STEP_SECONDS * 1000);
      return () => clearInterval(timer);
    }
  }, [isLive, isPaused, rules]);

  function change(edit: () => void) {
    edit();
    if (isPaused) {
      step();
    }
  }

  function stepOnce() {
    setIsPaused(true);
    step();
  }

  useKeys([
    { keys: [" "], label: "Pause or play", act: () => setIsPaused(!isPaused) },
    { keys: ["."], label: "One step", act: stepOnce },
  ]);

  return (
    <div class="desk">
      <div class="desk-stage">
        <Toolbar title="Combat director" status={status}>
          <span role="timer">{(story.outcome?.time ?? 0).toFixed(1)} s</span>
          <div class="desk-controls row">
            <Checkbox label="Heroes hit back" checked={fightsBack} onChange={setFightsBack} />
            <Button small icon={isPaused ? "play" : "pause"} onClick={() => setIsPaused(!isPaused)}>
              {isPaused ? "Play" : "Pause"}
            </Button>
            <Button small icon="right" onClick={stepOnce}>
              Step
            </Button>
          </div>
          <Failure error={isLive ? error : renewalError} />
        </Toolbar>
        <Arena
          rules={shownRules}
          outcome={story.outcome}
          bounds={ARENA}
          picked={picked}
          onPick={setPicked}
          onDrag={(id, to) => change(() => game.place(id, to))}
        />
        <Log {...story} />
      </div>
      <aside class="desk-side">
        <Section title="Drag a hero, or bring someone in">
          <Arrivals game={game} change={change} rules={rules} />
        </Section>
        <Reasons
          rules={shownRules}
          story={story}
          picked={picked}
          onPick={setPicked}
          actions={picked && <Actions game={game} change={change} picked={picked} />}
        />
        <RulesEditor rules={rules} onApply={apply} />
        <Others ownId={encounter.id} />
      </aside>
    </div>
  );
}

export function SandboxPage() {
  const first = useResource(() => replaceEncounter(FIRST_RULES), []);
  return (
    <Loaded isPage resource={first}>
      {(data) => <Sandbox key={data.id} first={data} />}
    </Loaded>
  );
}
