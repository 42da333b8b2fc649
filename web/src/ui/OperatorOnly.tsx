import type { ComponentChildren } from "preact";
import { useIsOperator } from "../api/session";
import { useAddress } from "../app/router";
import { Notice } from "./states";

/** The address of the sign-in page, which then leads back here. */
export function useSignInLink(): string {
  const { pathname, search, hash } = useAddress();
  const here = pathname + search + hash;
  return pathname === "/sign-in" ? here : `/sign-in?${new URLSearchParams({ next: here })}`;
}

interface OperatorOnlyProps {
  /** Completes "Only the operator can …". */
  to: string;
  children?: ComponentChildren;
}

/** Shows its children to the operator, and tells anyone else how to get at them. */
export function OperatorOnly({ to, children }: OperatorOnlyProps) {
  const signInLink = useSignInLink();
  if (useIsOperator()) {
    return <>{children}</>;
  }
  return (
    <Notice tone="neutral" icon="lock">
      Only the operator can {to}. <a href={signInLink}>Sign in</a>
    </Notice>
  );
}
