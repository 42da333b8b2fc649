#include "server/options.h"

#include "runtime/log.h"
#include "json/parse.h"

enum {
    FIRST_PORT = 8080,
    KIB = 1024,
    MIB = 1024 * KIB,
    MILLION = 1000 * 1000,
    DAY = 24 * 60 * 60,
};

const char *const service_names[SERVICE_COUNT] = {"match", "ai", "trainer"};

static const ServerSettings defaults = {
    .bind = "127.0.0.1",
    .data = "data",
    .database_seconds = 2,
    .log_level = LOG_LEVEL_INFO,
    .stop_seconds = 10,
    .ticket_seconds = 30,
    .request_rate = 50,
    .request_burst = 200,
    .max_body_bytes = 4 * MIB,
    .max_player_body_bytes = 256 * KIB,
    .max_json_depth = 32,
    .max_buffered_bytes = 512 * MIB,
    .max_connections = 15000,
    .max_queued_jobs = 1024,
    .max_rooms = 5000,
    .max_room_bytes = 512 * MIB,
    .max_tick_percent = 70,
    .max_player_rooms = 8,
    .max_message_bytes = 16 * KIB,
    .message_rate = 240,
    .idle_seconds = 30,
    .stall_seconds = 300,
    .room_idle_seconds = 600,
    .idempotency_seconds = DAY,
    .lease_seconds = 3,
    .grace_seconds = 10,
    .relay_seconds = 10,
    .drain_seconds = 600,
    .max_relayed = 4096,
    .max_relayed_bytes = 32 * MIB,
};

static const Setting *keep(ServerSettings *settings, const Setting *rows, size_t size)
{
    return memcpy(region_alloc(&settings->region, 1, size), rows, size);
}

static const Setting *general_rows(ServerSettings *to)
{
    const Setting rows[] = {
        {"port", "N", "The port for REST and streams; 0 picks a free one", .integer = &to->port,
         .max = UINT16_MAX},
        {"bind", "ADDRESS", "The address to listen on; beyond loopback it needs a key",
         .text = &to->bind},
        {"data", "DIR", "The folder for the database and the token secret", .text = &to->data},
        {"database", "URL", "postgres://... or sqlite:PATH, if not a file in the data folder",
         .text = &to->database},
        {"database-seconds", "N",
         "How long PostgreSQL, or a replica that is writing, may be silent",
         .integer = &to->database_seconds, .min = 2, .max = 600},
        {"match-url", "URL", "Where browsers find the match service, if not on a sibling port",
         .text = &to->service_urls[SERVICE_MATCH]},
        {"ai-url", "URL", "The same for the AI service", .text = &to->service_urls[SERVICE_AI]},
        {"trainer-url", "URL", "The same for the trainer service",
         .text = &to->service_urls[SERVICE_TRAINER]},
        {"log-level", "LEVEL", "debug, info, warning or error", .choice = &to->log_level,
         .choices = log_level_names},
        {"log-format", "FORMAT", "json, text, or auto for text on a terminal",
         .choice = &to->log_format, .choices = log_format_names},
        {"workers", "N", "Threads for short jobs, and as many for long ones",
         .integer = &to->workers, .min = 1, .max = 256},
        {"stop-seconds", "N", "How long a stop waits for work in progress",
         .integer = &to->stop_seconds, .min = 1, .max = DAY},
        {0},
    };
    return keep(to, rows, sizeof rows);
}

static const Setting *access_rows(ServerSettings *to)
{
    const Setting rows[] = {
        {"key", "TEXT", "The operator key; with none, every local caller is the operator",
         .text = &to->key, .secret = true},
        {"old-key", "TEXT", "A second valid key, while the key is being changed",
         .text = &to->old_key, .secret = true},
        {"key-file", "FILE", "A file of operator keys, one to a line", .text = &to->key_file},
        {"secret", "TEXT", "What signs tokens, if not the secret in the data folder",
         .text = &to->secret, .secret = true},
        {"origins", "LIST", "Other sites whose pages may call this service", .text = &to->origins},
        {"proxies", "LIST", "Addresses or networks whose X-Forwarded-For is believed",
         .text = &to->proxies},
        {"ticket-seconds", "N", "How long a stream ticket lasts", .integer = &to->ticket_seconds,
         .min = 1, .max = 3600},
        {"request-rate", "N", "Requests a second from one player or public address",
         .integer = &to->request_rate, .min = 1, .max = MILLION},
        {"request-burst", "N", "Requests that one of them may make at once",
         .integer = &to->request_burst, .min = 1, .max = MILLION},
        {0},
    };
    return keep(to, rows, sizeof rows);
}

static const Setting *limit_rows(ServerSettings *to)
{
    const Setting rows[] = {
        {"max-body-bytes", "N", "The size of a JSON body", .integer = &to->max_body_bytes, .min = 2,
         .max = 1024 * MIB},
        {"max-player-body-bytes", "N", "The same, from a player or the public",
         .integer = &to->max_player_body_bytes, .min = 2, .max = 1024 * MIB},
        {"max-json-depth", "N", "How deep a JSON body may nest", .integer = &to->max_json_depth,
         .min = 1, .max = JSON_MAX_DEPTH},
        {"max-buffered-bytes", "N", "The memory of all bodies, replies and frames under way",
         .integer = &to->max_buffered_bytes, .min = KIB, .max = INT32_MAX},
        {"max-connections", "N", "Connections, streams included", .integer = &to->max_connections,
         .min = 1, .max = MILLION},
        {"max-queued-jobs", "N", "Jobs that wait for the store, or for each kind of worker",
         .integer = &to->max_queued_jobs, .min = 1, .max = MILLION},
        {"max-rooms", "N", "Live rooms that have no limit of their own", .integer = &to->max_rooms,
         .max = MILLION},
        {"max-room-bytes", "N", "The memory of live encounters, towns, maps and sessions",
         .integer = &to->max_room_bytes, .min = KIB, .max = INT32_MAX},
        {"max-tick-percent", "N",
         "The share of time in ticks past which new rooms and spectators are refused",
         .integer = &to->max_tick_percent, .min = 1, .max = 100},
        {"max-player-rooms", "N", "Live rooms that one player owns",
         .integer = &to->max_player_rooms, .max = MILLION},
        {"max-message-bytes", "N", "The size of a message from a stream's client",
         .integer = &to->max_message_bytes, .min = 1, .max = 64 * MIB},
        {"message-rate", "N", "Messages a second from a stream's client",
         .integer = &to->message_rate, .min = 1, .max = MILLION},
        {"idle-seconds", "N", "How long an idle or slow HTTP connection is kept",
         .integer = &to->idle_seconds, .min = 1, .max = DAY},
        {"stall-seconds", "N", "How long a stream that takes nothing is kept",
         .integer = &to->stall_seconds, .min = 1, .max = DAY},
        {"room-idle-seconds", "N", "How long a room that nobody uses is kept",
         .integer = &to->room_idle_seconds, .min = 1, .max = 365 * DAY},
        {"idempotency-seconds", "N", "How long an Idempotency-Key is remembered",
         .integer = &to->idempotency_seconds, .min = 1, .max = 365 * DAY},
        {0},
    };
    return keep(to, rows, sizeof rows);
}

static const Setting *replica_rows(ServerSettings *to)
{
    const Setting rows[] = {
        {"nats", "URL", "nats://..., to run as one of several replicas", .text = &to->nats},
        {"lease-seconds", "N", "How long a replica may be silent before it loses its rooms",
         .integer = &to->lease_seconds, .min = 1, .max = 3600},
        {"grace-seconds", "N", "How long nobody loses a room once the database is back",
         .integer = &to->grace_seconds, .max = 3600},
        {"relay-seconds", "N", "How long a request or a stream waits for its room's owner",
         .integer = &to->relay_seconds, .min = 1, .max = 3600},
        {"drain-seconds", "N", "How long a stop lets matches finish that nobody could carry on",
         .integer = &to->drain_seconds, .max = DAY},
        {"max-relayed", "N", "Requests that wait for other replicas", .integer = &to->max_relayed,
         .min = 1, .max = MILLION},
        {"max-relayed-bytes", "N", "The size of a body or a reply that passes between replicas",
         .integer = &to->max_relayed_bytes, .min = MIB, .max = 1024 * MIB},
        {0},
    };
    return keep(to, rows, sizeof rows);
}

SettingsOutcome server_settings_read(ServerSettings *settings, const ServiceDefinition *service,
                                     int argc, char **argv)
{
    *settings = defaults;
    settings->port = FIRST_PORT + (int)service->id;
    settings->workers = min_int((int)uv_available_parallelism(), 64);
    settings->groups[0] = (SettingGroup){"General", general_rows(settings)};
    settings->groups[1] = (SettingGroup){"This service", service->settings};
    settings->groups[2] = (SettingGroup){"Access", access_rows(settings)};
    settings->groups[3] = (SettingGroup){"Limits", limit_rows(settings)};
    settings->groups[4] = (SettingGroup){"Replicas", replica_rows(settings)};
    const CommandLine command = {
        .name = region_format(&settings->region, "fracas-%s", service_names[service->id]),
        .summary = service->summary,
        .groups = settings->groups,
        .group_count = COUNT_OF(settings->groups),
    };
    return settings_read(&command, argc, argv);
}

const char *server_setting_name(const ServerSettings *settings, const int *value)
{
    for (size_t i = 0; i < COUNT_OF(settings->groups); i++) {
        for (const Setting *row = settings->groups[i].rows; row && row->name; row++) {
            if (row->integer == value) {
                return row->name;
            }
        }
    }
    assert(!"A limit must be the value of a setting.");
    return "";
}
