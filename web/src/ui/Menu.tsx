import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

/** A panel that drops from its label, until Escape, a chosen link, or a click or Tab elsewhere. */
export function Menu({
  label,
  children,
}: {
  label: ComponentChildren;
  children: ComponentChildren;
}) {
  const menu = useRef<HTMLDetailsElement>(null);

  useEffect(() => {
    const details = menu.current as HTMLDetailsElement;
    const controller = new AbortController();
    const { signal } = controller;
    const onClick = ({ target }: MouseEvent) => {
      if (target instanceof Element && (!details.contains(target) || target.closest("a"))) {
        details.open = false;
      }
    };
    const onKey = ({ key }: KeyboardEvent) => {
      if (key === "Escape") {
        details.open = false;
        details.querySelector("summary")?.focus();
      }
    };
    const onFocus = ({ target }: FocusEvent) => {
      if (target instanceof Element && !details.contains(target)) {
        details.open = false;
      }
    };
    addEventListener("click", onClick, { signal });
    addEventListener("focusin", onFocus, { signal });
    details.addEventListener("keydown", onKey, { signal });
    return () => controller.abort();
  }, []);

  return (
    <details ref={menu} class="menu">
      <summary>
        {label}
        <Icon name="down" />
      </summary>
      <div class="menu-panel">{children}</div>
    </details>
  );
}
