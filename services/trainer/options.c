#include "options.h"

TrainerOptions trainer_options = {
    .max_player_modes = 20,
    .max_simulation_items = 50000,
    .session_idle_seconds = 300,
};

const Setting trainer_settings[] = {
    {"max-player-modes", "N", "Modes that one player may store",
     .integer = &trainer_options.max_player_modes, .min = 0, .max = 100000},
    {"max-simulation-items", "N", "Spawns, activations or events in one simulation",
     .integer = &trainer_options.max_simulation_items, .min = 1, .max = 1000000},
    {"session-idle-seconds", "N", "How long a session may go without input before it is ended",
     .integer = &trainer_options.session_idle_seconds, .min = 1, .max = 24 * 3600},
    {0},
};
