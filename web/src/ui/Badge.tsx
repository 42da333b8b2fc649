import type { ComponentChildren } from "preact";

/** `live` also has a pulsing dot. */
export type Tone = "neutral" | "good" | "warning" | "bad" | "info" | "live";

export function Badge({
  tone = "neutral",
  children,
}: {
  tone?: Tone;
  children: ComponentChildren;
}) {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}
