import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { Prose } from "./Prose";
import { constraintsOf, flatten, type Member, membersOf, typeName } from "./schema";

interface UnfoldingProps {
  document: object;
  /** What lies inside. They are drawn only when unfolded, since a schema may hold itself. */
  members: Member[];
  children: ComponentChildren;
}

export function Unfolding({ document, members, children }: UnfoldingProps) {
  const [open, setOpen] = useState(false);
  if (members.length === 0) {
    return <div class="schema-row schema-leaf">{children}</div>;
  }
  return (
    <details class="fold schema-row" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="right" />
        <div>{children}</div>
      </summary>
      {open && <MemberList document={document} members={members} />}
    </details>
  );
}

function MemberRow({ document, member }: { document: object; member: Member }) {
  const { name, required, schema } = member;
  return (
    <Unfolding document={document} members={membersOf(document, schema)}>
      <p class="schema-head">
        <code>{name}</code>
        <span class="schema-type">{typeName(document, schema)}</span>
        {required && <span class="schema-required">required</span>}
      </p>
      <p class="muted">
        <Prose text={flatten(document, schema).description} />
      </p>
      <p class="hint">
        <Prose text={constraintsOf(document, schema).join(", ")} />
      </p>
    </Unfolding>
  );
}

export function MemberList({ document, members }: { document: object; members: Member[] }) {
  return (
    <div class="schema-list">
      {members.map((member, index) => (
        <MemberRow key={index} document={document} member={member} />
      ))}
    </div>
  );
}
