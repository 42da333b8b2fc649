/* The settings that every service has. */
#pragma once

#include "server/server.h"

extern const char *const service_names[SERVICE_COUNT];

typedef struct {
    int port;
    const char *bind;
    const char *data;
    const char *database;
    int database_seconds;
    const char *service_urls[SERVICE_COUNT];
    int log_level;
    int log_format;
    int workers;
    int stop_seconds;

    const char *key;
    const char *old_key;
    const char *key_file;
    const char *secret;
    const char *origins;
    const char *proxies;
    int ticket_seconds;
    int request_rate;
    int request_burst;

    int max_body_bytes;
    int max_player_body_bytes;
    int max_json_depth;
    int max_buffered_bytes;
    int max_connections;
    int max_queued_jobs;
    int max_rooms;
    int max_room_bytes;
    int max_tick_percent;
    int max_player_rooms;
    int max_message_bytes;
    int message_rate;
    int idle_seconds;
    int stall_seconds;
    int room_idle_seconds;
    int idempotency_seconds;

    const char *nats;
    int lease_seconds;
    int grace_seconds;
    int relay_seconds;
    int drain_seconds;
    int max_relayed;
    int max_relayed_bytes;

    SettingGroup groups[5]; /* The service's own, and four that point into this struct. */
    Region region;
} ServerSettings;

const ServerSettings *server_settings(const Server *server);

SettingsOutcome server_settings_read(ServerSettings *settings, const ServiceDefinition *service,
                                     int argc, char **argv);

/* The name of the setting that has its value there. */
const char *server_setting_name(const ServerSettings *settings, const int *value);
