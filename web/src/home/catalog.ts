/** What a match can be made of. */

import { allPages, api } from "../api/client";
import type { MatchSchema } from "../api/types";
import { humanize } from "../format";
import type { Choice } from "../ui/fields";

export type RoundType = MatchSchema<"RoundType">;
export type Playlist = MatchSchema<"PlaylistSummary">;

interface LevelChoice extends Choice {
  /** The round types that it fits. */
  fits: string[];
}

export interface Catalog {
  roundTypes: RoundType[];
  levels: LevelChoice[];
  playlists: Playlist[];
  kits: Choice[];
}

export async function loadCatalog(signal: AbortSignal): Promise<Catalog> {
  const page = (cursor?: string) => ({ query: { cursor, limit: 1000 }, signal });
  const [roundTypes, levels, playlists, kits] = await Promise.all([
    allPages((cursor) => api.match.get("/v1/round-types", page(cursor))),
    allPages((cursor) => api.match.get("/v1/levels", page(cursor))),
    allPages((cursor) => api.match.get("/v1/playlists", page(cursor))),
    allPages((cursor) => api.match.get("/v1/kits", page(cursor))),
  ]);
  return {
    roundTypes,
    levels: levels.map(({ name, title = name, builtin, round_types }) => ({
      value: name,
      // A copy of a level often keeps its title.
      label: builtin || title === name ? title : `${title} (${name})`,
      fits: round_types,
    })),
    playlists: playlists.filter(({ sources }) => sources.includes("hosted")),
    kits: kits.map(({ name }) => ({ value: name, label: humanize(name) })),
  };
}

export function roundTypeChoices(catalog: Catalog | undefined): Choice[] {
  return (catalog?.roundTypes ?? []).map(({ name, title }) => ({ value: name, label: title }));
}
