import { formatAge } from "../format";

/** How long ago one of the API's timestamps was. */
export function Age({ at }: { at: string }) {
  const moment = new Date(at);
  return (
    <time dateTime={at} title={moment.toLocaleString("en")}>
      {formatAge(moment)}
    </time>
  );
}
