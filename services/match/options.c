#include "options.h"

MatchOptions match_options = {
    .max_matches = 1000,
    .max_replay_bytes = 256 * 1024 * 1024,
    .max_events = 1000000,
    .token_seconds = 30 * 24 * 3600,
    .webhooks = {.timeout_seconds = 15, .retry_seconds = 1, .attempts = 300, .concurrency = 8},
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
    {"webhook-url", "URL", "Where the results of rounds and matches are posted",
     .text = &match_options.webhooks.url},
    {"webhook-secret", "TEXT", "What signs webhooks: whsec_ and then base64",
     .text = &match_options.webhooks.secret, .secret = true},
    {"webhook-old-secret", "TEXT", "A second one, while the secret is being changed",
     .text = &match_options.webhooks.old_secret, .secret = true},
    {"webhook-secret-file", "FILE", "A file of one or two webhook secrets, one to a line",
     .text = &match_options.webhooks.secret_file},
    {"webhook-timeout-seconds", "N", "How long the receiver has to answer",
     .number = &match_options.webhooks.timeout_seconds, .min = 0.1, .max = 600},
    {"webhook-retry-seconds", "N", "The wait after a first failure, which then doubles",
     .number = &match_options.webhooks.retry_seconds, .min = 0.01, .max = 900},
    {"webhook-attempts", "N", "Failures after which a webhook waits for the operator",
     .integer = &match_options.webhooks.attempts, .min = 1, .max = 1000000},
    {"webhook-concurrency", "N", "Webhooks that may be under way at once",
     .integer = &match_options.webhooks.concurrency, .min = 1, .max = 64},
    {0},
};
