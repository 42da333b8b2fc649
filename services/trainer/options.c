#include "options.h"

TrainerOptions trainer_options = {
    .max_player_modes = 20,
    .max_simulation_items = 50000,
};

const Setting trainer_settings[] = {
    {"max-player-modes", "N", "Modes that one player may store",
     .integer = &trainer_options.max_player_modes, .min = 0, .max = 100000},
    {"max-simulation-items", "N", "Spawns, activations or events in one simulation",
     .integer = &trainer_options.max_simulation_items, .min = 1, .max = 1000000},
    {0},
};
