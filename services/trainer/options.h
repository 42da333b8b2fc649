/* The settings that only the trainer service has. They are read before it starts. */
#pragma once

#include "runtime/settings.h"

typedef struct {
    int max_player_modes;
    int max_simulation_items;
    int max_total_player_simulations;
    int session_idle_seconds;
    double retention_days;
    int max_song_bytes;
    int max_song_seconds;
    int max_player_songs;
    int max_total_player_songs;
    const char *match_database;
} TrainerOptions;

extern TrainerOptions trainer_options;
extern const Setting trainer_settings[];
