#include "options.h"

#include "server/retention.h"

TrainerOptions trainer_options = {
    .max_player_modes = 20,
    .max_simulation_items = 50000,
    .max_total_player_simulations = 4,
    .session_idle_seconds = 300,
    .max_song_bytes = 64 * 1024 * 1024,
    .max_song_seconds = 20 * 60,
    .max_player_songs = 20,
    .max_total_player_songs = 1000,
};

const Setting trainer_settings[] = {
    {"max-player-modes", "N", "Modes that one player may store",
     .integer = &trainer_options.max_player_modes, .min = 0, .max = 100000},
    {"max-simulation-items", "N", "Spawns, activations or events in one simulation",
     .integer = &trainer_options.max_simulation_items, .min = 1, .max = 1000000},
    {"max-total-player-simulations", "N",
     "Simulations that all players together may have under way",
     .integer = &trainer_options.max_total_player_simulations, .min = 0, .max = 100000},
    {"session-idle-seconds", "N", "How long a session may go without input before it is ended",
     .integer = &trainer_options.session_idle_seconds, .min = 1, .max = 24 * 3600},
    {"retention-days", "N", "How long a session is kept once it is over; 0 for good",
     .number = &trainer_options.retention_days, .max = MAX_RETENTION_DAYS},
    {"max-song-bytes", "N", "The largest file of a song",
     .integer = &trainer_options.max_song_bytes, .min = 1, .max = INT32_MAX},
    {"max-song-seconds", "N", "The longest song", .integer = &trainer_options.max_song_seconds,
     .min = 2, .max = 4 * 3600},
    {"max-player-songs", "N", "Songs that one player may store",
     .integer = &trainer_options.max_player_songs, .min = 0, .max = 100000},
    {"max-total-player-songs", "N", "Songs that all players together may store",
     .integer = &trainer_options.max_total_player_songs, .min = 0, .max = 1000000},
    {"match-database", "FILE",
     "Where bans are read with SQLite, if not match.db in the data folder",
     .text = &trainer_options.match_database},
    {0},
};
