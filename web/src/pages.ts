/** Every page of the viewer. A new page is one row here. */

import type { ComponentType } from "preact";
import type { ServiceName } from "./api/types";
import { matchPath, useAddress } from "./app/router";

export interface Page {
  /** Each `:name` part becomes a property of the page's component. */
  path: string;
  title: string;
  /** The heading under which the navigation lists it. Pages that share one make a menu. */
  menu?: string;
  /** The path of the listed page that it belongs to, and leads back to. */
  parent?: string;
  /** The service that it needs. The shell announces it when that one is down. */
  service?: ServiceName;
  /** Whether it takes the window's whole width, and sets its own margins. */
  wide?: boolean;
  /** The page's code is fetched when it is first visited. */
  load(): Promise<ComponentType<never>>;
}

export const pages: Page[] = [
  {
    path: "/play",
    title: "Play",
    menu: "Play",
    service: "match",
    load: async () => (await import("./play/start/PlayPage")).PlayPage,
  },
  {
    path: "/",
    title: "Matches",
    menu: "Matches",
    service: "match",
    load: async () => (await import("./home/HomePage")).HomePage,
  },
  {
    path: "/matches/:id",
    title: "Match",
    parent: "/",
    service: "match",
    wide: true,
    load: async () => (await import("./match/MatchPage")).MatchPage,
  },
  {
    path: "/matches/:id/play",
    title: "Play",
    parent: "/play",
    service: "match",
    wide: true,
    load: async () => (await import("./play/seat/SeatPage")).SeatPage,
  },
  {
    path: "/leaderboards",
    title: "Leaderboards",
    menu: "Leaderboards",
    service: "match",
    load: async () => (await import("./boards/BoardsPage")).BoardsPage,
  },
  {
    path: "/leaderboards/:name",
    title: "Leaderboard",
    parent: "/leaderboards",
    service: "match",
    load: async () => (await import("./boards/BoardPage")).BoardPage,
  },
  {
    path: "/players/:id",
    title: "Player",
    parent: "/leaderboards",
    service: "match",
    load: async () => (await import("./player/PlayerPage")).PlayerPage,
  },
  {
    path: "/flock",
    title: "Flock",
    menu: "AI",
    service: "ai",
    wide: true,
    load: async () => (await import("./flock/FlockPage")).FlockPage,
  },
  {
    path: "/planner",
    title: "Planner",
    menu: "AI",
    service: "ai",
    load: async () => (await import("./planner/PlannerPage")).PlannerPage,
  },
  {
    path: "/encounters",
    title: "Combat director",
    menu: "AI",
    service: "ai",
    wide: true,
    load: async () => (await import("./encounter/SandboxPage")).SandboxPage,
  },
  {
    path: "/encounters/:id",
    title: "Encounter",
    parent: "/encounters",
    service: "ai",
    wide: true,
    load: async () => (await import("./encounter/EncounterPage")).EncounterPage,
  },
  {
    path: "/towns",
    title: "Towns",
    menu: "AI",
    service: "ai",
    load: async () => (await import("./town/TownsPage")).TownsPage,
  },
  {
    path: "/towns/:id",
    title: "Town",
    parent: "/towns",
    service: "ai",
    wide: true,
    load: async () => (await import("./town/TownPage")).TownPage,
  },
  {
    path: "/maps",
    title: "Maps",
    menu: "AI",
    service: "ai",
    load: async () => (await import("./maps/MapsPage")).MapsPage,
  },
  {
    path: "/maps/:id",
    title: "Map",
    parent: "/maps",
    service: "ai",
    load: async () => (await import("./maps/MapPage")).MapPage,
  },
  {
    path: "/trainer",
    title: "Aim trainer",
    menu: "Trainer",
    service: "trainer",
    load: async () => (await import("./trainer/setup/SetupPage")).SetupPage,
  },
  {
    path: "/trainer/sessions/:id",
    title: "Trainer session",
    parent: "/trainer",
    service: "trainer",
    wide: true,
    load: async () => (await import("./trainer/game/SessionPage")).SessionPage,
  },
  {
    path: "/trainer/results/:id",
    title: "Result",
    parent: "/trainer",
    service: "trainer",
    load: async () => (await import("./trainer/results/ResultsPage")).ResultsPage,
  },
  {
    path: "/trainer/progress",
    title: "Progress",
    menu: "Trainer",
    service: "trainer",
    load: async () => (await import("./trainer/progress/ProgressPage")).ProgressPage,
  },
  {
    path: "/trainer/high-scores",
    title: "High scores",
    menu: "Trainer",
    service: "trainer",
    load: async () => (await import("./trainer/progress/HighScoresPage")).HighScoresPage,
  },
  {
    path: "/trainer/modes",
    title: "Mode editor",
    menu: "Trainer",
    service: "trainer",
    load: async () => (await import("./trainer/editor/ModesPage")).ModesPage,
  },
  {
    path: "/trainer/modes/:name",
    title: "Mode editor",
    parent: "/trainer/modes",
    service: "trainer",
    load: async () => (await import("./trainer/editor/EditorPage")).EditorPage,
  },
  {
    path: "/operations",
    title: "Operations",
    menu: "Server",
    load: async () => (await import("./operations/OperationsPage")).OperationsPage,
  },
  {
    path: "/reference",
    title: "API reference",
    menu: "Server",
    load: async () => (await import("./reference/ReferencePage")).ReferencePage,
  },
  {
    path: "/sign-in",
    title: "Sign in",
    load: async () => (await import("./sign-in/SignInPage")).SignInPage,
  },
];

export function findPage(path: string): { page: Page; params: object } | undefined {
  for (const page of pages) {
    const params = matchPath(page.path, path);
    if (params) {
      return { page, params };
    }
  }
  return undefined;
}

/** The page that the one on show belongs to, if any. */
export function useParentPage(): Page | undefined {
  const parent = findPage(useAddress().pathname)?.page.parent;
  return pages.find(({ path }) => path === parent);
}
