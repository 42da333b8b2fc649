/** The pieces of a page that has a canvas with a panel beside it. */

import "./desk.css";
import type { ComponentChildren } from "preact";
import type { Resource } from "../api/hooks";
import { isNotFound } from "../api/http";
import { Icon } from "../ui/Icon";
import { EmptyState, Loaded, Notice } from "../ui/states";
import type { DeskKind } from "./live";

interface SectionProps {
  title: string;
  children: ComponentChildren;
}

export function Section({ title, children }: SectionProps) {
  return (
    <section class="desk-section" aria-label={title}>
      <h2 class="eyebrow">{title}</h2>
      {children}
    </section>
  );
}

export function Fold({ title, children }: SectionProps) {
  return (
    <details class="desk-section fold">
      <summary>
        <Icon name="right" />
        {title}
      </summary>
      {children}
    </details>
  );
}

/** `share` runs from 0 to 1. */
export function Bar({ share, color }: { share: number; color?: string }) {
  return (
    <span class="desk-bar">
      <span style={{ width: `${share * 100}%`, background: color }} />
    </span>
  );
}

export function Failure({ error }: { error: Error | undefined }) {
  return error ? <Notice>{error.message}</Notice> : null;
}

interface PickerProps<Key> {
  label: string;
  rows: { key: Key; name: string; color: string; note: string }[];
  picked?: Key;
  onPick(key: Key): void;
}

const MOST_ROWS = 200;

/** Everyone on the canvas, for the keyboard. */
export function Picker<Key>({ label, rows, picked, onPick }: PickerProps<Key>) {
  return (
    <ul class="desk-picker" aria-label={label}>
      {rows.slice(0, MOST_ROWS).map(({ key, name, color, note }) => (
        <li key={key}>
          <button type="button" aria-pressed={key === picked} onClick={() => onPick(key)}>
            <span class="desk-dot" style={{ background: color }} />
            <span class="truncate">{name}</span> <span class="hint truncate">{note}</span>
          </button>
        </li>
      ))}
      {rows.length > MOST_ROWS && <li class="hint">And {rows.length - MOST_ROWS} more.</li>}
    </ul>
  );
}

interface FoundProps<View> {
  kind: DeskKind;
  resource: Resource<View>;
  children(view: View): ComponentChildren;
}

export function Found<View>({ kind, resource, children }: FoundProps<View>) {
  if (isNotFound(resource.error)) {
    return (
      <EmptyState icon="search" title={`There is no such ${kind}`}>
        <p>It is gone, or the address is wrong.</p>
        <a class="button" href={`/${kind}s`}>
          Back to {kind}s
        </a>
      </EmptyState>
    );
  }
  return <Loaded resource={resource}>{children}</Loaded>;
}
