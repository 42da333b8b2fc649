import { session, signOut } from "../api/session";
import { type Page, pages } from "../pages";
import { useStore } from "../store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { useSignInLink } from "../ui/OperatorOnly";
import { useAddress } from "./router";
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

function PageLink({ page, label }: { page: Page; label: string }) {
  const { pathname } = useAddress();
  // Of /trainer and /trainer/modes, only the nearer is current.
  const [nearest] = pages
    .filter(({ path, menu }) => menu && (pathname === path || pathname.startsWith(`${path}/`)))
    .sort((a, b) => b.path.length - a.path.length);
  const current = page === nearest;
  return (
    <a href={page.path} aria-current={current ? "page" : undefined}>
      {label}
    </a>
  );
}

function NavigationEntry({ heading }: { heading: string }) {
  const members = pages.filter((page) => page.menu === heading);
  if (members.length === 1) {
    return <PageLink page={members[0]} label={heading} />;
  }
  return (
    <Menu label={heading}>
      {members.map((page) => (
        <PageLink key={page.path} page={page} label={page.title} />
      ))}
    </Menu>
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
  const headings = new Set(pages.flatMap((page) => page.menu ?? []));
  return (
    <header class="shell-header">
      <Logo />
      <nav class="shell-navigation" aria-label="Pages">
        {[...headings].map((heading) => (
          <NavigationEntry key={heading} heading={heading} />
        ))}
      </nav>
      <div class="shell-tools">
        <ServiceStatus />
        <Account />
      </div>
    </header>
  );
}
