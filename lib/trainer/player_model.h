/* A modelled player, for previews and tests. It plays through the same inputs as a person. For
 * each activation it draws once whether it will succeed; then it shoots on the beat and tracks the
 * target, or else aims wide. */
#pragma once

#include "trainer/run.h"

enum {
    PLAYER_MAX_WEAKNESSES = 32,
    ANY_LINE = -1,
};

/* The regions in a row, in a column, in both, or anywhere. */
typedef struct {
    int row;
    int column;
} RegionFilter;

/* A chance that holds for a target in `to` when the one before it was in `from`. */
typedef struct {
    RegionFilter from;
    RegionFilter to;
    float hit_chance;
} Weakness;

typedef struct {
    float hit_chance[REGIONS];
    Weakness weaknesses[PLAYER_MAX_WEAKNESSES]; /* The first that matches replaces hit_chance. */
    int weakness_count;
    float reaction_time; /* Seconds. It cannot act on a new target sooner. */
    float timing_error;  /* Seconds. It shoots up to this far either side of the beat. */
} PlayerSkill;

typedef struct PlayerModel PlayerModel;

/* The skill is copied. The run is borrowed, and must be new. */
PlayerModel *player_model_create(const PlayerSkill *skill, uint64_t seed, Run *run);
void player_model_destroy(PlayerModel *player);

/* Advances the run by a frame and plays it, and finishes the run at its end. The caller reads the
 * run's events, and must clear them before the next step. False once the run has finished. */
bool player_model_step(PlayerModel *player);
