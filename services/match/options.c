#include "options.h"

MatchOptions match_options = {
    .max_matches = 1000,
    .max_replay_bytes = 256 * 1024 * 1024,
    .max_events = 1000000,
    .token_seconds = 30 * 24 * 3600,
};

const Setting match_settings[] = {
    {"max-matches", "N", "Real-time matches that may be live at once",
     .integer = &match_options.max_matches, .min = 1, .max = 1000000},
    {"max-replay-bytes", "N", "The largest replay that may be sent for verifying",
     .integer = &match_options.max_replay_bytes, .min = 1, .max = INT32_MAX},
    {"max-events", "N", "Events in one reported match", .integer = &match_options.max_events,
     .min = 1, .max = INT32_MAX},
    {"token-seconds", "N", "How long the token of a player or a reporter lasts",
     .integer = &match_options.token_seconds, .min = 1, .max = 366 * 24 * 3600},
    {"brains-url", "URL", "Where this service reaches the AI service, if not on the next port",
     .text = &match_options.brains_url},
    {0},
};
