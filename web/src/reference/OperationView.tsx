import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { session } from "../api/session";
import { useAddress } from "../app/router";
import { useStore } from "../store";
import { Badge, type Tone } from "../ui/Badge";
import { Icon } from "../ui/Icon";
import { CodeSample } from "./CodeSample";
import { exampleOf } from "./example";
import type { Operation, Payload } from "./operations";
import { Prose } from "./Prose";
import { MemberList, Unfolding } from "./SchemaView";
import { type Member, membersOf, typeName } from "./schema";

const METHOD_TONES: Record<string, Tone> = { GET: "info", POST: "good", DELETE: "bad", WS: "live" };
const STATUS_TONES: Record<string, Tone> = { 1: "good", 2: "good", 4: "warning", 5: "bad" };

export function Method({ method }: { method: string }) {
  return <span class={`method tone-${METHOD_TONES[method] ?? "warning"}`}>{method}</span>;
}

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="operation-part" aria-label={title}>
      <h4 class="eyebrow">{title}</h4>
      {children}
    </section>
  );
}

function Members(props: { title: string; document: object; members: Member[] }) {
  return props.members.length === 0 ? null : (
    <Part title={props.title}>
      <MemberList {...props} />
    </Part>
  );
}

function PayloadRow({ document, payload }: { document: object; payload: Payload }) {
  const { label, description, schema } = payload;
  return (
    <Unfolding document={document} members={schema ? membersOf(document, schema) : []}>
      <p class="schema-head">
        <Badge tone={STATUS_TONES[label[0]]}>{label}</Badge>
        {schema && <span class="schema-type">{typeName(document, schema)}</span>}
        <span class="muted">
          <Prose text={description} />
        </span>
      </p>
    </Unfolding>
  );
}

function Details({ operation }: { operation: Operation }) {
  const { document, body, service } = operation;
  const keyRequired = useStore(session)?.key_required ?? false;
  const bodyMembers = body?.schema ? membersOf(document, body.schema) : [];
  return (
    <div class="operation-details">
      <div class="stack">
        <p>
          <Prose text={operation.description} />{" "}
          <a class="hint" href={`#${operation.id}`}>
            Permalink
          </a>
        </p>
        <Members title="Path" document={document} members={operation.pathParameters} />
        <Members title="Query" document={document} members={operation.queryParameters} />
        <Members title="Body" document={document} members={bodyMembers} />
        {body && bodyMembers.length === 0 && (
          <Part title="Body">
            <p class="schema-row muted">
              <Prose text={`\`${body.mediaType}\` ${body.description ?? ""}`} />
            </p>
          </Part>
        )}
        <Part title={service ? "Replies" : "Messages"}>
          {operation.replies.map((reply) => (
            <PayloadRow key={reply.label} document={document} payload={reply} />
          ))}
        </Part>
      </div>
      {service && <CodeSample {...exampleOf(service, operation, keyRequired)} />}
    </div>
  );
}

export function OperationView({ operation }: { operation: Operation }) {
  const { id, method, path, summary, roles } = operation;
  const address = useAddress();
  const [open, setOpen] = useState(address.hash === `#${id}`);
  const element = useRef<HTMLDetailsElement>(null);

  useLayoutEffect(() => {
    if (address.hash === `#${id}`) {
      setOpen(true);
      element.current?.scrollIntoView();
      element.current?.querySelector("summary")?.focus({ preventScroll: true });
    }
  }, [address]);

  return (
    <details
      ref={element}
      id={id}
      class="fold operation"
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <Icon name="right" />
        <Method method={method} />
        <code class="operation-path">{path}</code>
        <span class="operation-summary muted">{summary}</span>
        <span class="operation-roles">
          {roles.map((role) => (
            <Badge key={role} tone={role === "public" ? "neutral" : "warning"}>
              {role}
            </Badge>
          ))}
        </span>
      </summary>
      {open && <Details operation={operation} />}
    </details>
  );
}
