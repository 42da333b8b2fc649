/** Numbers, times and names as people read them. */

/** `team_deathmatch` becomes "Team deathmatch". */
export function humanize(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** 75 becomes "1:15", and 3675 "1:01:15". */
export function formatDuration(seconds: number): string {
  const whole = Math.floor(seconds);
  const minutes = Math.floor(whole / 60);
  const rest = (count: number) => String(count % 60).padStart(2, "0");
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${rest(minutes)}`;
  return `${start}:${rest(whole)}`;
}

export function formatPoints(points: number): string {
  return points.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** One of the API's timestamps, as a date and a time in this browser's zone. */
export function formatMoment(at: string): string {
  return new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

/** How long ago a moment was, or its date when that is over a day. */
export function formatAge(moment: Date): string {
  const minutes = Math.floor((Date.now() - moment.getTime()) / 60000);
  if (minutes < 1) {
    return "just now";
  }
  if (minutes < 60) {
    return `${minutes} min ago`;
  }
  if (minutes < 24 * 60) {
    return `${Math.floor(minutes / 60)} h ago`;
  }
  return moment.toLocaleDateString("en", { dateStyle: "medium" });
}

/** 3 and "player" become "3 players". */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function formatRating(rating: number): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return (Math.round(rating * 100) / 100 || 0).toLocaleString("en", digits).replace("-", "−");
}

/** How long until a moment, in its two largest units: "2 d 5 h". */
export function formatWait(moment: Date): string {
  const minutes = Math.max(Math.ceil((moment.getTime() - Date.now()) / 60000), 0);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) {
    return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  }
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes} min`;
}
