/* The match service's own settings. They do not change once it has started. */
#pragma once

#include "runtime/settings.h"
#include "server/webhooks.h"

typedef struct {
    int max_matches;
    int max_replay_bytes;
    int max_events;
    int max_lobbies;
    int lobby_percent;
    double save_seconds;
    double retention_days;
    int token_seconds;
    bool guests;
    int guests_per_hour;
    int max_waiting_players;
    int max_party_size;
    double queue_vanish_seconds;
    double party_idle_seconds;
    double play_timeout_seconds;
    bool udp;
    int udp_port; /* 0 for the number of the HTTP port. */
    const char *udp_host;
    bool discovery;
    int discovery_port;
    const char *discovery_name;
    const char *brains_url;
    WebhookSettings webhooks;
} MatchOptions;

extern MatchOptions match_options;
extern const Setting match_settings[];
