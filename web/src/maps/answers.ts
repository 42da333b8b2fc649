/** Asks the service about a scene, one question at a time, however fast the scene changes. */

import { useEffect, useRef, useState } from "preact/hooks";
import { api, asPlayer } from "../api/client";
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
  lastChoice?: Point,
): Promise<Answers> {
  const params = { id: map.id };
  const { places } = await api.ai.post("/v1/maps/{id}/locate", {
    params,
    body: { points: [scene.agent, scene.enemy] },
  });
  const [faction, enemyFaction] = places.map((place) => place.faction);
  const [result, chase] = await Promise.all([
    api.ai.post("/v1/position-queries", {
      body: buildQuery(map, shape, weights, { scene, faction, lastChoice }),
    }),
    api.ai.post("/v1/maps/{id}/chases", {
      params,
      body: {
        from: scene.enemy,
        to: scene.agent,
        zones: enemyFaction ? [enemyFaction] : undefined,
      },
    }),
  ]);
  return { result, chase, enemyFaction };
}

export function useAnswers(map: GameMap, question: Question): Answers {
  const [answers, setAnswers] = useState<Answers>({});
  const [asked, setAsked] = useState<Question>();
  const busy = useRef(false);

  useEffect(() => {
    if (busy.current || asked === question) {
      return;
    }
    busy.current = true;
    asPlayer(() => ask(map, question, answers.result?.points[0]?.position))
      .then(setAnswers, (error: Error) => setAnswers((last) => ({ ...last, error })))
      .then(() => new Promise((resolve) => setTimeout(resolve, REST_MS)))
      .then(() => {
        busy.current = false;
        setAsked(question);
      });
  }, [question, asked]);
  return answers;
}
