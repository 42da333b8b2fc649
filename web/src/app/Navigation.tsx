/** The links to the pages: a row where they fit, and one menu where they do not. */

import { useEffect, useState } from "preact/hooks";
import { findPage, type Page, pages } from "../pages";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { useAddress } from "./router";

/** As in shell.css. */
const narrow = matchMedia("(max-width: 960px)");

const GROUPS = [...new Set(pages.flatMap((page) => page.menu ?? []))].map((heading) => ({
  heading,
  members: pages.filter((page) => page.menu === heading),
}));

function useIsNarrow(): boolean {
  const [isNarrow, setIsNarrow] = useState(narrow.matches);
  useEffect(() => {
    const update = () => setIsNarrow(narrow.matches);
    update();
    narrow.addEventListener("change", update);
    return () => narrow.removeEventListener("change", update);
  }, []);
  return isNarrow;
}

function PageLink({ page }: { page: Page }) {
  const shown = findPage(useAddress().pathname)?.page;
  const isCurrent = page.path === (shown?.parent ?? shown?.path);
  return (
    <a href={page.path} aria-current={isCurrent ? "page" : undefined}>
      {page.title}
    </a>
  );
}

function Group({ heading, members, isNarrow }: (typeof GROUPS)[number] & { isNarrow: boolean }) {
  const links = members.map((page) => <PageLink key={page.path} page={page} />);
  if (members.length === 1) {
    return <>{links}</>;
  }
  return isNarrow ? (
    <>
      <p class="eyebrow">{heading}</p>
      {links}
    </>
  ) : (
    <Menu label={heading}>{links}</Menu>
  );
}

export function Navigation() {
  const isNarrow = useIsNarrow();
  const groups = GROUPS.map((group) => (
    <Group key={group.heading} {...group} isNarrow={isNarrow} />
  ));
  const label = (
    <>
      <Icon name="menu" />
      <span class="visually-hidden">Menu</span>
    </>
  );
  return (
    <nav class="shell-navigation" aria-label="Pages">
      {isNarrow ? <Menu label={label}>{groups}</Menu> : groups}
    </nav>
  );
}
