import type { ComponentChildren } from "preact";
import { useParentPage } from "../pages";
import { Icon } from "./Icon";

/** Leads to the page's parent, if it has one. In a toolbar it is only an arrow. */
export function BackLink({ isArrow }: { isArrow?: boolean }) {
  const parent = useParentPage();
  if (!parent) {
    return null;
  }
  return (
    <a
      class={isArrow ? "button button-quiet button-small button-square back-arrow" : "back-link"}
      href={parent.path}
      aria-label={`Back to ${parent.title}`}
    >
      <Icon name="left" />
      {!isArrow && parent.title}
    </a>
  );
}

interface PageHeadingProps {
  title: string;
  /** The line under the title. */
  lead?: ComponentChildren;
  /** Shown across from the title. */
  children?: ComponentChildren;
}

export function PageHeading({ title, lead, children }: PageHeadingProps) {
  return (
    <header class="page-heading">
      <div>
        <BackLink />
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children}
    </header>
  );
}
