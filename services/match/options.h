/* The match service's own settings. They do not change once it has started. */
#pragma once

#include "runtime/settings.h"
#include "server/webhooks.h"

typedef struct {
    int max_matches;
    int max_replay_bytes;
    int max_events;
    int max_lobbies;
    double save_seconds;
    int token_seconds;
    bool guests;
    int max_waiting_players;
    int max_party_size;
    double queue_vanish_seconds;
    double party_idle_seconds;
    const char *brains_url;
    WebhookSettings webhooks;
} MatchOptions;

extern MatchOptions match_options;
extern const Setting match_settings[];
