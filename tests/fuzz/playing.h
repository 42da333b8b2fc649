/* Uses a match that was read, for the readers of all that goes into one. */
#pragma once

#include "content/setup.h"
#include "fuzz.h"
#include "match/hosted.h"

#define FUZZED "fuzzed"

/* With single quotes. Its spawns are so close that bots fight at once. */
extern const char small_level[];

/* As the match service reads a request. Beside the built-in content, that may name the level
 * "small" and, as FUZZED, any `content`. False, with the trial's fault checked, for a refusal. */
bool playing_build(Trial *trial, const json_t *document, const Content *content,
                   MatchRequest *request, MatchSetup *setup);

/* A match of one bot against another, for seeds. Destroy it before the region is freed. */
Hosted *playing_host_duel(Region *region);

/* Plays so many ticks. Each frame must decode, and the replay of them must verify. */
void playing_check(Trial *trial, const MatchSetup *setup, Tick ticks);

/* The snapshot must have a JSON form, and a keyframe that decodes to the same. */
void playing_check_frame(Trial *trial, const Snapshot *snapshot);

/* The JSON of a delta, or without a baseline of a keyframe, must be sound. */
void playing_check_json_frame(Trial *trial, const Snapshot *baseline, const Snapshot *snapshot);
