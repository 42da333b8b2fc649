/** Fetches a page's code and shows the page, or why it cannot be shown. */

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { useResource } from "../api/hooks";
import { exchange } from "../api/http";
import type { Page } from "../pages";
import { ErrorState, LoadingState } from "../ui/states";

const reloadDocument = () => location.reload();

/** A browser remembers a module that it failed to fetch, so only a new document can try again. */
function MissingCode() {
  const { data, error } = useResource((signal) => exchange("/healthz", { signal }), []);
  const [wasDown, setWasDown] = useState(false);
  useEffect(() => {
    if (error) {
      setWasDown(true);
    } else if (data && wasDown) {
      reloadDocument();
    }
  }, [data, error]);

  if (data && !wasDown) {
    const outdated = new Error("The viewer may have been updated since this tab was opened.");
    return <ErrorState isPage error={outdated} onRetry={reloadDocument} />;
  }
  return error ? <ErrorState isPage error={error} /> : <LoadingState />;
}

export function PageLoader({ page, params }: { page: Page; params: object }) {
  const code = useResource(page.load, [page]);
  const [fault] = useErrorBoundary((error) => console.error(error));
  if (fault) {
    return <ErrorState isPage error={fault} onRetry={reloadDocument} />;
  }
  if (code.error) {
    return <MissingCode />;
  }
  const Content = code.data as ComponentType<object> | undefined;
  return Content ? <Content {...params} /> : <LoadingState />;
}
