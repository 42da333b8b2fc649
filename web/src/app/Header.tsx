import { session, signOut } from "../api/session";
import { useStore } from "../store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useSignInLink } from "../ui/OperatorOnly";
import { Navigation } from "./Navigation";
import { ServiceStatus } from "./ServiceStatus";

function Logo() {
  return (
    <a class="logo" href="/">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <path d="M6 2h13L8.5 18H15l-4.5 12H6a4 4 0 0 1-4-4V6a4 4 0 0 1 4-4z" fill="#ff6b45" />
        <path d="M26 30H14.5l6-16H15l8-12h3a4 4 0 0 1 4 4v20a4 4 0 0 1-4 4z" fill="#4aa8ff" />
      </svg>
      Fracas
    </a>
  );
}

function Account() {
  const info = useStore(session);
  const signInLink = useSignInLink();
  if (!info?.key_required) {
    return null;
  }
  if (info.role === "operator") {
    return (
      <Button small onClick={signOut}>
        Sign out
      </Button>
    );
  }
  return (
    <a class="button button-small" href={signInLink}>
      <Icon name="lock" />
      Sign in
    </a>
  );
}

export function Header() {
  return (
    <header class="shell-header">
      <Logo />
      <Navigation />
      <div class="shell-tools">
        <ServiceStatus />
        <Account />
      </div>
    </header>
  );
}
