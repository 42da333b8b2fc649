/* The planning side of a flock: each creature senses, follows its plan or makes a new one, and
 * begins the behaviour of the action that it has reached. */
#pragma once

#include "ai/flock/flock.h"
#include "ai/goap/agent.h"

typedef struct Minds {
    GoapMind shared;
    GoapAgent *agents; /* By creature. */
    uint8_t *senses;   /* By creature: a bit for each FlockSense, as of its last thought. */
    GoapValue *state;  /* Of whoever thought last. */
} Minds;

Minds *minds_create(Region *region, const FlockBrain *brain, int creature_count);

void minds_think(Flock *flock, int index);

/* The index of a creature's goal in the brain's domain, or GOAP_NONE. */
int minds_goal(const Flock *flock, int index);

static inline bool minds_sensed(const Minds *minds, int index, FlockSense sense)
{
    return (minds->senses[index] >> sense) & 1;
}
