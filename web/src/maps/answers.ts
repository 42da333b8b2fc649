/** Asks the service about a scene, one question at a time, however fast the scene changes. */

import { useEffect, useRef, useState } from "preact/hooks";
import { api, asPlayer } from "../api/client";
import { useResource } from "../api/hooks";
import type { AiSchema } from "../api/types";
import {
  buildQuery,
  type GameMap,
  type Point,
  type QueryResult,
  type Scene,
  type Shape,
} from "./scene";

/** Keeps a guest who drags a figure about within the rate limit. */
const REST_MS = 100;

export interface Question {
  scene: Scene;
  shape: Shape;
  weights: number[];
}

export interface Answers {
  result?: QueryResult;
  chase?: AiSchema<"Chase">;
  enemyFaction?: string | null;
  error?: Error;
}

async function ask(
  map: GameMap,
  { scene, shape, weights }: Question,
  lastChoice: Point | undefined,
  signal: AbortSignal,
): Promise<Answers> {
  const params = { id: map.id };
  const { places } = await api.ai.post("/v1/maps/{id}/locate", {
    params,
    signal,
    body: { points: [scene.agent, scene.enemy] },
  });
  const [faction, enemyFaction] = places.map((place) => place.faction);
  const [result, chase] = await Promise.all([
    api.ai.post("/v1/position-queries", {
      body: buildQuery(map, shape, weights, { scene, faction, lastChoice }),
      signal,
    }),
    api.ai.post("/v1/maps/{id}/chases", {
      params,
      signal,
      body: {
        from: scene.enemy,
        to: scene.agent,
        zones: enemyFaction ? [enemyFaction] : undefined,
      },
    }),
  ]);
  return { result, chase, enemyFaction };
}

/** Keeps the last answers while it waits for the next. */
export function useAnswers(map: GameMap, question: Question): Answers {
  const [asked, setAsked] = useState(question);
  const [restedAfter, setRestedAfter] = useState<Question>();
  const last = useRef<Answers>({});
  const { data, error } = useResource(
    (signal) => asPlayer(() => ask(map, asked, last.current.result?.points[0]?.position, signal)),
    [asked],
  );
  last.current = data ?? last.current;

  const isAnswered = Boolean(data ?? error);
  useEffect(() => {
    const timer = isAnswered ? setTimeout(() => setRestedAfter(asked), REST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [asked, isAnswered]);
  useEffect(() => {
    if (restedAfter === asked) {
      setAsked(question);
    }
  }, [question, restedAfter]);
  return { ...last.current, error };
}
