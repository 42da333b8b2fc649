#include "wire/drops.h"

const char *const drop_names[DROP_KIND_COUNT] = {
    [DROP_DAMAGED] = "damaged",
    [DROP_DUPLICATE] = "duplicate",
    [DROP_STALE] = "stale",
    [DROP_TOO_FAST] = "too_fast",
    [DROP_NO_BASELINE] = "no_baseline",
    [DROP_INCOMPLETE] = "incomplete",
    [DROP_UNKNOWN] = "unknown",
    [DROP_FORGED] = "forged",
    [DROP_UNPROVEN] = "unproven",
    [DROP_UNSENT] = "unsent",
};
