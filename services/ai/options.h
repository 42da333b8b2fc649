/* The AI service's own settings. They do not change once it has started. */
#pragma once

#include "runtime/settings.h"

typedef struct {
    int max_plan_seconds;
    int max_plan_bytes;
    int max_player_plan_seconds;
    int max_total_player_searches;
    int max_creatures;
    int max_player_stored;
    int max_player_creatures;
    int max_town_effort; /* In millions. */
    int max_player_town_effort;
    const char *match_database;
} AiOptions;

extern AiOptions ai_options;
extern const Setting ai_settings[];
