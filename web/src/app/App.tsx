/** The frame around every page. */

import "./shell.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { session, startError } from "../api/session";
import { findPage } from "../pages";
import { useStore } from "../store";
import { Missing } from "../ui/Found";
import { ErrorState, LoadingState } from "../ui/states";
import { Header } from "./Header";
import { PageLoader } from "./PageLoader";
import { showTitle, useAddress } from "./router";
import { OutageBanner } from "./ServiceStatus";

function Starting() {
  const error = useStore(startError);
  return error ? <ErrorState isPage error={error} /> : <LoadingState label="Connecting" />;
}

export function App() {
  const path = useAddress().pathname;
  const found = findPage(path);
  const started = useStore(session) !== undefined;
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);

  // A new page starts as a loaded document would: at the top, with the keyboard at its content.
  useLayoutEffect(() => {
    showTitle(found?.page.title ?? "Not found");
    if (shownPath.current !== path) {
      shownPath.current = path;
      scrollTo(0, 0);
      main.current?.focus({ preventScroll: true });
    }
  }, [path]);

  return (
    <>
      <button type="button" class="button skip-link" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Header />
      <OutageBanner service={found?.page.service} />
      <main ref={main} tabIndex={-1} class={found?.page.wide ? "page page-wide" : "page"}>
        {!found && <Missing noun="page" />}
        {found && (started ? <PageLoader key={path} {...found} /> : <Starting />)}
      </main>
    </>
  );
}
