import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

interface FoldProps {
  title: string;
  class: string;
  children: ComponentChildren;
}

/** A title that opens to show more. */
export function Fold({ title, class: look, children }: FoldProps) {
  return (
    <details class={`fold ${look}`}>
      <summary>
        <Icon name="right" />
        {title}
      </summary>
      {children}
    </details>
  );
}
