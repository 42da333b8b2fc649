/** The pieces of a page that has a canvas with a panel beside it. */

import "./desk.css";
import type { ComponentChildren } from "preact";
import type { StreamStatus } from "../stream/connection";
import { Fold } from "../ui/Fold";
import { BackLink } from "../ui/PageHeading";
import { StatusBadge } from "../ui/StatusBadge";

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

export function FoldedSection(props: SectionProps) {
  return <Fold class="desk-section" {...props} />;
}

/** The bar over the canvas. */
export function Toolbar({ title, status, children }: SectionProps & { status: StreamStatus }) {
  return (
    <header class="desk-toolbar row">
      <BackLink isArrow />
      <h1 class="truncate">{title}</h1>
      <StatusBadge status={status} />
      {children}
    </header>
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
