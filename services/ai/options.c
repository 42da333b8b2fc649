#include "options.h"

AiOptions ai_options = {
    .max_creatures = 50000,
    .max_player_creatures = 2000,
};

const Setting ai_settings[] = {
    {"max-creatures", "N", "Creatures in all live flocks together",
     .integer = &ai_options.max_creatures, .min = 1, .max = 100000000},
    {"max-player-creatures", "N", "Creatures in one flock that a player creates",
     .integer = &ai_options.max_player_creatures, .min = 1, .max = 100000000},
    {0},
};
