/* What a flock's stream shows; api/streams.json describes each table and column. */
#pragma once

#include "ai/flock/flock.h"
#include "wire/film.h"

enum {
    FLOCK_TICKS_PER_FRAME = 2,
    FLOCK_MAX_SHOWN = 1000, /* Of a larger flock, a frame holds those nearest to the player. */
};

/* Must not be moved after flock_view_init. */
typedef struct {
    Film film;
    /* The number of each name in the stream. They are all given at the start, so that one
     * thread can capture a frame while another encodes the last. */
    int32_t creature_states[CREATURE_STATE_COUNT];
    int32_t player_states[PLAYER_STATE_COUNT];
    int32_t food_kinds[FOOD_KIND_COUNT];
    int32_t food_states[FOOD_STATE_COUNT];
    int32_t goals[GOAP_MAX_GOALS];
} FlockView;

typedef struct {
    int friends;
    int foes;
    float friendship; /* The mean. */
    int behaviors[FLOCK_BEHAVIOR_COUNT];
} FlockCensus;

FlockCensus flock_census(const Flock *flock);

void flock_view_init(FlockView *view, const FlockBrain *brain);

/* Fills the film's draft, and touches nothing else of the view. */
void flock_view_capture(const FlockView *view, const Flock *flock);
