import type { ComponentChildren } from "preact";

/** A row of large figures, each a `Fact`. */
export function Facts({ children }: { children: ComponentChildren }) {
  return <dl class="facts">{children}</dl>;
}

export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div>
      <dt class="eyebrow">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
