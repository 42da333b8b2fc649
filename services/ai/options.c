#include "options.h"

AiOptions ai_options = {
    .max_player_stored = 8,
    .max_creatures = 50000,
    .max_player_creatures = 2000,
};

const Setting ai_settings[] = {
    {"max-creatures", "N", "Creatures in all live flocks together",
     .integer = &ai_options.max_creatures, .min = 1, .max = 100000000},
    {"max-player-creatures", "N", "Creatures in one flock that a player creates",
     .integer = &ai_options.max_player_creatures, .min = 1, .max = 100000000},
    {"max-player-stored", "N", "Towns and maps that one player keeps",
     .integer = &ai_options.max_player_stored, .min = 1, .max = 1000000},
    {0},
};
