/** Ties a form's fields to the parts of a draft, and to the service's complaint about one. */

import { useState } from "preact/hooks";
import { ApiError } from "../api/http";

/** One part of a draft. A draft has the shape of the request that is made from it. */
export interface Binding<T> {
  value: T;
  onChange(value: T): void;
  /** The service's complaint, when its pointer names this part. */
  error?: string;
  /** The complaint about this part or one within it, with a pointer from here. */
  fault?: Fault;
}

interface Fault {
  pointer: string;
  message: string;
}

function withPart<T>(whole: T, key: keyof T, value: unknown): T {
  return Object.assign(Array.isArray(whole) ? [] : {}, whole, { [key]: value });
}

function bind<T>(value: T, onChange: (value: T) => void, fault?: Fault): Binding<T> {
  return { value, onChange, fault, error: fault?.pointer === "" ? fault.message : undefined };
}

/** A member or an item. One that is text can be spread into a field as its properties. */
export function part<T, Key extends keyof T>(whole: Binding<T>, key: Key): Binding<T[Key]> {
  const { value, onChange, fault } = whole;
  const step = `/${String(key)}`;
  const inside = fault && `${fault.pointer}/`.startsWith(`${step}/`);
  return bind(
    value[key],
    (changed) => onChange(withPart(value, key, changed)),
    inside ? { ...fault, pointer: fault.pointer.slice(step.length) } : undefined,
  );
}

/** Whether the pointer leads to something in the draft. */
function hasPart(draft: unknown, pointer: string): boolean {
  const keys = pointer.split("/").slice(1);
  const step = (value: unknown, key: string) =>
    (value as Record<string, unknown> | undefined)?.[key];
  return keys.reduce(step, draft) !== undefined;
}

/** Moves an error out to the nearest part that the draft has, which at worst is the whole. */
function place(error: Error, draft: unknown): Fault {
  let pointer = (error instanceof ApiError && error.pointer) || "";
  while (!hasPart(draft, pointer)) {
    pointer = pointer.slice(0, pointer.lastIndexOf("/"));
  }
  return { pointer, message: error.message };
}

/** For a draft that its page holds, with the error that concerns it as it now stands. */
export function bindDraft<T>(draft: T, edit: (value: T) => void, error?: Error): Binding<T> {
  return bind(draft, edit, error && place(error, draft));
}

/** An error is shown until the next edit, after which its pointer may mean another row. */
export function useDraft<T>(create: () => T, error: Error | undefined): Binding<T> {
  const [draft, setDraft] = useState(create);
  const [dismissed, setDismissed] = useState<Error>();
  const edit = (value: T) => {
    setDraft(value);
    setDismissed(error);
  };
  return bindDraft(draft, edit, error === dismissed ? undefined : error);
}

/** A form's submit handler, which acts in place of the browser's loading a page. */
export function submitting(act: () => unknown) {
  return (event: Event) => {
    event.preventDefault();
    act();
  };
}

export function optionalText(text: string): string | undefined {
  return text.trim() || undefined;
}

/** What is not a number is sent as it was typed, so that the service names the field at fault. */
export function optionalNumber(text: string): number | undefined {
  const typed = optionalText(text);
  return (Number.isFinite(Number(typed)) ? Number(typed) : typed) as number | undefined;
}
