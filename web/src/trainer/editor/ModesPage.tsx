/** The modes to start from, and those that players have stored. */

import "./editor.css";
import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { humanize } from "../../format";
import { PageHeading } from "../../ui/PageHeading";
import { Pager, useCursor } from "../../ui/paging";
import { EmptyState, Loaded } from "../../ui/states";
import { modeAddress, playAddress } from "../addresses";
import { type Mode, useBuiltInModes, variantName } from "../modes";
import { menuOf } from "../setup/ModePicker";
import { DIFFICULTIES } from "../setup/plan";
import { mayChange, useVisitor } from "../visitor";

const PAGE_SIZE = 60;

function Words({ mode }: { mode: Mode }) {
  return (
    <>
      <h3>
        <bdi>{mode.title}</bdi>
      </h3>
      <p class="muted">{mode.description}</p>
      <p class="hint">
        {mode.beat.tempo} bpm · {mode.seconds} s · {humanize(mode.area.distribution ?? "")}
      </p>
    </>
  );
}

function BuiltIn({ modes }: { modes: Mode[] }) {
  return (
    <ul class="editor-modes">
      {menuOf(modes).map((mode) => (
        <li key={mode.name} class="card">
          <Words mode={mode} />
          <div class="row">
            {DIFFICULTIES.map((difficulty) => (
              <a
                key={difficulty}
                class="button button-small"
                aria-label={`Start from ${mode.title}, ${difficulty}`}
                href={modeAddress(variantName(mode.name, difficulty))}
              >
                {humanize(difficulty)}
              </a>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}

function Stored() {
  const cursor = useCursor("page");
  const visitor = useVisitor().data;
  const page = useResource(
    (signal) => api.trainer.get("/v1/modes", { query: { cursor, limit: PAGE_SIZE }, signal }),
    [cursor],
  );
  return (
    <Loaded resource={page}>
      {({ items, next }) => {
        const modes = (items as Mode[]).filter(({ builtin }) => !builtin);
        return (
          <div>
            {modes.length === 0 && (
              <div class="card">
                <EmptyState icon="sliders" title="No modes are stored yet">
                  <p>Start from a built-in mode, change its rules, and save it under a new name.</p>
                </EmptyState>
              </div>
            )}
            <ul class="editor-modes">
              {modes.map((mode) => (
                <li key={mode.name} class="card" aria-label={mode.title}>
                  <Words mode={mode} />
                  <div class="row">
                    <a class="button button-small button-primary" href={playAddress(mode.name)}>
                      Play
                    </a>
                    <a class="button button-small" href={modeAddress(mode.name)}>
                      {visitor && mayChange(visitor, mode.owner) ? "Edit" : "Make a copy"}
                    </a>
                  </div>
                </li>
              ))}
            </ul>
            <Pager label="Pages of modes" parameter="page" next={next} />
          </div>
        );
      }}
    </Loaded>
  );
}

export function ModesPage() {
  const builtIn = useBuiltInModes();
  return (
    <div class="page-stack">
      <PageHeading
        title="Mode editor"
        lead="Change any rule, and watch a modelled player try it as you type."
      />
      <Loaded resource={builtIn}>
        {(modes) => (
          <>
            <section class="stack" aria-label="Built-in modes">
              <h2>Start from a built-in mode</h2>
              <BuiltIn modes={modes} />
            </section>
            <section class="stack" aria-label="Stored modes">
              <h2>Stored modes</h2>
              <Stored />
            </section>
          </>
        )}
      </Loaded>
    </div>
  );
}
