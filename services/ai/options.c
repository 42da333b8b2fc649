#include "options.h"

AiOptions ai_options = {
    .max_player_stored = 8,
    .max_plan_seconds = 30,
    .max_plan_bytes = 256 * 1024 * 1024,
    .max_player_plan_seconds = 1,
    .max_total_player_searches = 4,
    .max_creatures = 50000,
    .max_player_creatures = 2000,
    .max_town_effort = 4000,
    .max_player_town_effort = 200,
};

const Setting ai_settings[] = {
    {"max-plan-seconds", "N", "The longest search that a request may ask for",
     .integer = &ai_options.max_plan_seconds, .min = 1, .max = 3600},
    {"max-plan-bytes", "N", "The memory of one search", .integer = &ai_options.max_plan_bytes,
     .min = 1024 * 1024, .max = INT32_MAX},
    {"max-player-plan-seconds", "N", "The longest search that a player may ask for",
     .integer = &ai_options.max_player_plan_seconds, .min = 1, .max = 3600},
    {"max-total-player-searches", "N", "Long searches of all players together",
     .integer = &ai_options.max_total_player_searches, .min = 0, .max = 10000},
    {"max-creatures", "N", "Creatures in all live flocks together",
     .integer = &ai_options.max_creatures, .min = 1, .max = 100000000},
    {"max-player-creatures", "N", "Creatures in one flock that a player creates",
     .integer = &ai_options.max_player_creatures, .min = 1, .max = 100000000},
    {"max-player-stored", "N", "Towns and maps that one player keeps",
     .integer = &ai_options.max_player_stored, .min = 1, .max = 1000000},
    {"max-town-effort", "N", "Millions of looks at an object in one advance of a town",
     .integer = &ai_options.max_town_effort, .min = 1, .max = 100000000},
    {"max-player-town-effort", "N", "The same, for a town that a player creates",
     .integer = &ai_options.max_player_town_effort, .min = 1, .max = 100000000},
    {"match-database", "FILE",
     "Where bans are read with SQLite, if not match.db in the data folder",
     .text = &ai_options.match_database},
    {0},
};
