/* What documents and streams call a flock's enumerations. */
#pragma once

#include "ai/flock/brain.h"
#include "ai/flock/food.h"
#include "ai/flock/player.h"

extern const char *const flock_behavior_names[FLOCK_BEHAVIOR_COUNT];
extern const char *const flock_sense_names[FLOCK_SENSE_COUNT];
extern const char *const creature_state_names[CREATURE_STATE_COUNT];
extern const char *const food_kind_names[FOOD_KIND_COUNT];
extern const char *const food_state_names[FOOD_STATE_COUNT];
extern const char *const deed_names[DEED_COUNT];
extern const char *const flock_player_state_names[PLAYER_STATE_COUNT];
