/** The form: a mode's basics, and then a fold for each section of its rules. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { humanize } from "../../format";
import type { Member } from "../../reference/schema";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { type Binding, part } from "../../ui/form";
import { Icon } from "../../ui/Icon";
import { BASICS, type Draft, explain, isSame, SECTIONS, type Value } from "./fields";
import { ModeField } from "./ModeField";

interface PartProps {
  draft: Binding<Draft>;
  original: Draft;
}

function Fields(props: PartProps & { members: Member[]; locked?: string }) {
  return (
    <div class="editor-fields">
      {props.members.map((member) => (
        <ModeField
          key={member.name}
          member={member}
          binding={part(props.draft, member.name) as Binding<Value>}
          original={props.original[member.name] as Value}
          disabled={member.name === props.locked}
        />
      ))}
    </div>
  );
}

function Section({ section, draft, original }: PartProps & { section: (typeof SECTIONS)[0] }) {
  const fold = useRef<HTMLDetailsElement>(null);
  const title = humanize(section.name);
  const changes = section.fields.filter(({ name }) => !isSame(draft.value[name], original[name]));

  useLayoutEffect(() => {
    if (draft.fault && fold.current) {
      fold.current.open = true;
    }
  }, [draft.fault?.pointer]);

  return (
    <details ref={fold} class="fold editor-section" aria-label={title}>
      <summary>
        <Icon name="right" />
        <h3>{title}</h3>
        <span class="hint">{explain(section.summary)}</span>
        {draft.fault ? (
          <Badge tone="bad">Refused</Badge>
        ) : (
          changes.length > 0 && <Badge tone="info">{changes.length} changed</Badge>
        )}
      </summary>
      <Fields members={section.fields} draft={draft} original={original} />
    </details>
  );
}

/** The name of a mode that is stored cannot change. */
export function Sections({ draft, original, isStored }: PartProps & { isStored: boolean }) {
  return (
    <div class="stack">
      <Card title="Basics">
        <Fields
          members={BASICS}
          draft={draft}
          original={original}
          locked={isStored ? "name" : undefined}
        />
      </Card>
      <section class="card card-flush" aria-label="Rules">
        <h2 class="visually-hidden">Rules</h2>
        {SECTIONS.map((section) => (
          <Section
            key={section.name}
            section={section}
            draft={part(draft, section.name) as Binding<Draft>}
            original={original[section.name] as Draft}
          />
        ))}
      </section>
    </div>
  );
}
