import type { ComponentChildren } from "preact";
import type { IconName } from "../../ui/Icon";
import { EmptyState } from "../../ui/states";

interface Props {
  icon: IconName;
  title: string;
  text: string;
  /** Other ways on. */
  children?: ComponentChildren;
}

/** Why there is no playing this match, and where to go instead. */
export function DeadEnd({ icon, title, text, children }: Props) {
  return (
    <EmptyState isPage icon={icon} title={title}>
      <p>{text}</p>
      <div class="row">
        {children}
        <a class="button" href="/play">
          Find a match
        </a>
      </div>
    </EmptyState>
  );
}
