/* The foods that lie on a flock's field. Each goes from full to half to gone, a bite at a time, and
 * its slot then returns to the pool. */
#pragma once

#include "ai/flock/tuning.h"
#include "base/pool.h"

typedef enum {
    FOOD_FULL,
    FOOD_HALF,
    FOOD_STATE_COUNT,
} FoodState;

typedef struct {
    FoodKind kind;
    FoodState state;
    Vec2 position;
    Tick dropped;
    Tick next_bite; /* Until then it is in the air, or in somebody's mouth. */
} Food;

typedef struct {
    Pool pool;
    Food *items; /* By slot. */
} Foods;

Foods foods_create(Region *region, int capacity);

/* When the pool is spent, this takes the place of the oldest. */
Handle foods_drop(Foods *foods, FoodKind kind, Vec2 position, Tick now);

/* NULL once it is gone. */
const Food *foods_find(const Foods *foods, Handle handle);

/* False when it is gone, or cannot be bitten yet. */
bool foods_bite(Foods *foods, Handle handle, const EatTuning *tuning, Tick now);

void foods_spoil(Foods *foods, const EatTuning *tuning, Tick now);

/* The tastiest food within smell that tempts a creature so hungry, and the nearest of those. A
 * zeroed handle when there is none. */
Handle foods_choose(const Foods *foods, const FlockTuning *tuning, Vec2 position, float hunger);
