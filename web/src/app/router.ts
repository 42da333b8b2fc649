/** The address bar as state. A plain link to one of the viewer's pages stays in this document. */

import { useEffect } from "preact/hooks";
import { Store, useStore } from "../store";

const address = new Store(new URL(location.href));

export function useAddress(): URL {
  return useStore(address);
}

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) {
    history.replaceState(null, "", to);
  } else {
    history.pushState(null, "", to);
  }
  address.set(new URL(location.href));
}

/** Changes query parameters in place. An empty value removes its parameter. */
export function setQuery(changes: Record<string, string>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) {
      url.searchParams.set(name, value);
    } else {
      url.searchParams.delete(name);
    }
  }
  navigate(url.href, { replace: true });
}

export function showTitle(title: string): void {
  document.title = `${title} · Fracas`;
}

/** Replaces the title from the page table, once the page knows a better one. */
export function useTitle(title: string | null | undefined): void {
  useEffect(() => {
    if (title) {
      const before = document.title;
      showTitle(title);
      return () => {
        document.title = before;
      };
    }
  }, [title]);
}

/** The values of a pattern's `:name` parts, or undefined when the path does not fit it. */
export function matchPath(pattern: string, path: string): Record<string, string> | undefined {
  const wanted = pattern.split("/").filter(Boolean);
  const given = path.split("/").filter(Boolean);
  if (wanted.length !== given.length) {
    return undefined;
  }
  const params: Record<string, string> = {};
  for (const [index, part] of wanted.entries()) {
    if (part.startsWith(":")) {
      params[part.slice(1)] = decodePart(given[index]);
    } else if (part !== given[index]) {
      return undefined;
    }
  }
  return params;
}

/** A part with a broken escape is taken as it was typed. */
function decodePart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function isPlainClick(event: MouseEvent): boolean {
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  return event.button === 0 && !modified && !event.defaultPrevented;
}

export function followHistory(isPage: (path: string) => boolean): void {
  addEventListener("popstate", () => address.set(new URL(location.href)));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link || link.target || link.hasAttribute("download") || !isPlainClick(event)) {
      return;
    }
    if (link.origin === location.origin && isPage(link.pathname)) {
      event.preventDefault();
      navigate(link.href, { replace: link.href === location.href });
    }
  });
}
