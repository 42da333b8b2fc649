/* A flock of creatures that plan what to do about one player. The same definition and inputs give
 * the same course, and a step allocates nothing. docs/flocks.md has the rules. */
#pragma once

#include "ai/flock/army.h"
#include "ai/flock/brain.h"
#include "ai/flock/food.h"
#include "ai/flock/player.h"
#include "ai/flock/ring.h"
#include "base/random.h"

enum {
    FLOCK_MAX_CREATURES = 50000,
    FLOCK_THINK_TICKS = 6, /* Each creature thinks this often, and a share of them in each tick. */
};

typedef struct {
    uint64_t seed;
    int creature_count;
    Vec2 size; /* Of the field, which is centred on [0, 0]. */
    FlockTuning tuning;
    const FlockBrain *brain; /* Borrowed for the flock's life. */
} FlockDefinition;

typedef struct Flock {
    FlockTuning tuning;
    const FlockBrain *brain;
    Tick tick;
    Random random;
    Boids boids;
    Creature *creatures; /* As many as there are boids. */
    struct Minds *minds;
    FlockPlayer player;
    Foods foods;
    Ring ring;
    Army army;
    Region region;
} Flock;

Flock *flock_create(const FlockDefinition *definition);
void flock_destroy(Flock *flock);

void flock_step(Flock *flock, FlockInput input);

/* Covers the player, the creatures and the foods as they are now. */
uint64_t flock_hash(const Flock *flock);
