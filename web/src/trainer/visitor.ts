/** Who the trainer takes this browser to be. Asking does not make it a guest. */

import { api } from "../api/client";
import { useResource } from "../api/hooks";

const OPERATOR_TRAINEE = "@local";

export interface Visitor {
  /** Absent for the public, who has not played. */
  trainee?: string;
  isOperator: boolean;
}

export async function readVisitor(signal: AbortSignal): Promise<Visitor> {
  const { role, subject } = await api.trainer.get("/service", { signal });
  const isOperator = role === "operator";
  return { trainee: isOperator ? OPERATOR_TRAINEE : subject, isOperator };
}

export function useVisitor() {
  return useResource(readVisitor, []);
}

export function mayChange({ trainee, isOperator }: Visitor, owner: string | null): boolean {
  return isOperator || trainee === owner;
}
