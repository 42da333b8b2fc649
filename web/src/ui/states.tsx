/** What stands in for content that is empty, on its way, or out of reach. */

import type { ComponentChildren } from "preact";
import type { Resource } from "../api/hooks";
import { ApiError } from "../api/http";
import type { Tone } from "./Badge";
import { Button } from "./Button";
import { Icon, type IconName } from "./Icon";

interface StateProps {
  /** Whether it stands in for the whole page, and so holds the page's heading. */
  isPage?: boolean;
}

interface EmptyStateProps extends StateProps {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}

export function EmptyState({ isPage, icon, title, children }: EmptyStateProps) {
  return (
    <div class={isPage ? "state state-page" : "state"}>
      <span class="state-icon">
        <Icon name={icon} />
      </span>
      {isPage ? <h1>{title}</h1> : <h2>{title}</h2>}
      {children}
    </div>
  );
}

export function LoadingState({ label = "Loading" }: { label?: string }) {
  return (
    <div class="state state-loading" role="status">
      <span class="spinner" />
      <p>{label}…</p>
    </div>
  );
}

interface ErrorStateProps extends StateProps {
  error: Error;
  onRetry?(): void;
}

export function ErrorState({ isPage, error, onRetry }: ErrorStateProps) {
  const waiting = error instanceof ApiError && error.transient;
  return (
    <div class={waiting ? "tone-warning" : "tone-bad"} role="alert">
      <EmptyState
        isPage={isPage}
        icon="warning"
        title={waiting ? "Waiting for the service" : "This did not load"}
      >
        <p>
          {error.message} {waiting && "This page keeps trying."}
        </p>
        {onRetry && !waiting && <Button onClick={onRetry}>Try again</Button>}
      </EmptyState>
    </div>
  );
}

interface LoadedProps<T> extends StateProps {
  resource: Resource<T>;
  children(data: T): ComponentChildren;
}

/** Shows a resource once it has loaded, and the loading or error state until then. */
export function Loaded<T>({ isPage, resource: { data, error, reload }, children }: LoadedProps<T>) {
  if (data !== undefined) {
    return <>{children(data)}</>;
  }
  return error ? <ErrorState isPage={isPage} error={error} onRetry={reload} /> : <LoadingState />;
}

interface NoticeProps {
  tone?: Tone;
  icon?: IconName;
  children: ComponentChildren;
}

/** A message among other content. It is an error unless it is given another tone. */
export function Notice({ tone = "bad", icon = "warning", children }: NoticeProps) {
  return (
    <div class={`notice tone-${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}

/** Why something that the user started failed, if it did. */
export function Failure({ error }: { error: Error | undefined }) {
  return error ? <Notice>{error.message}</Notice> : null;
}
