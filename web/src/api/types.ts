/** Names for the types that `make` generates from api/. */

import type { ai, match, streams, trainer } from "../../generated";

export interface ServicePaths {
  match: match.paths;
  ai: ai.paths;
  trainer: trainer.paths;
}

export type ServiceName = keyof ServicePaths;

/** A schema of the match service, such as `MatchSchema<"Match">`. */
export type MatchSchema<Name extends keyof match.components["schemas"]> =
  match.components["schemas"][Name];

export type AiSchema<Name extends keyof ai.components["schemas"]> = ai.components["schemas"][Name];

export type TrainerSchema<Name extends keyof trainer.components["schemas"]> =
  trainer.components["schemas"][Name];

/** A schema of api/streams.json, such as `StreamSchema<"PlayerRow">`. */
export type StreamSchema<Name extends keyof streams.components["schemas"]> =
  streams.components["schemas"][Name];

export type Problem = MatchSchema<"Problem">;
export type ServiceInfo = MatchSchema<"Service">;
