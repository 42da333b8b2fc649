import { formatAge, formatMoment } from "../format";

/** How long ago one of the API's timestamps was. */
export function Age({ at }: { at: string }) {
  return (
    <time dateTime={at} title={formatMoment(at)}>
      {formatAge(new Date(at))}
    </time>
  );
}
