/** For a page that shows one thing, which its address names. */

import type { ComponentChildren } from "preact";
import type { Resource } from "../api/hooks";
import { isNotFound } from "../api/http";
import { useTitle } from "../app/router";
import { useParentPage } from "../pages";
import { EmptyState, Loaded } from "./states";

interface MissingProps {
  /** Completes "There is no such …". */
  noun: string;
  /** What may have happened. */
  reason?: string;
  /** In place of the link to the page's parent. */
  way?: ComponentChildren;
}

export function Missing({ noun, reason, way }: MissingProps) {
  const { path, title } = useParentPage() ?? { path: "/", title: "Matches" };
  useTitle("Not found");
  return (
    <EmptyState isPage icon="search" title={`There is no such ${noun}`}>
      <p>{reason ?? "It is gone, or the address is mistyped."}</p>
      {way ?? (
        <a class="button" href={path}>
          Go to the {title.toLowerCase()}
        </a>
      )}
    </EmptyState>
  );
}

interface FoundProps<T> extends MissingProps {
  resource: Resource<T>;
  children(data: T): ComponentChildren;
}

/** As `Loaded`, and says so when the thing does not exist, or no longer does. */
export function Found<T>({ resource, children, ...missing }: FoundProps<T>) {
  if (isNotFound(resource.error)) {
    return <Missing {...missing} />;
  }
  return (
    <Loaded isPage resource={resource}>
      {children}
    </Loaded>
  );
}
