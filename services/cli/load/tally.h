/* What one job counts and times. A zeroed Tally is empty. */
#pragma once

#include "figures.h"
#include "spread.h"

/* The groups of figures that a type of job has. */
typedef enum {
    MEASURES_REQUESTS = 1 << 0,
    MEASURES_MEMBERS = 1 << 1,
    MEASURES_LATENCY = 1 << 2,
    MEASURES_FRAMES = 1 << 3,
    MEASURES_STREAM = 1 << 4,
    MEASURES_SEATS = 1 << 5,
} Measures;

typedef struct {
    uint64_t errors;
    uint64_t finished;
    uint64_t turned_away;
    uint64_t frames;
    uint64_t skips;
    uint64_t bytes;
    int peak;
    Spread latency; /* One for each request or input. */
    Spread join;    /* One for each member that got in. */
    Spread gap;
} Tally;

void tally_merge(Tally *into, const Tally *from);

/* Of each timed thing, from NAME_p50 to NAME_max. They stand in a row. */
enum {
    PERCENTILE_COUNT = 5
};

/* `seconds` is the time that the tally covers. */
Figures tally_figures(const Tally *tally, Measures measures, double seconds);

/* The errors of a job, by cause. A zeroed one is empty. */
enum {
    MAX_CAUSES = 12
};

typedef struct {
    char text[128];
    char example[256]; /* What the service said, the first time. May be empty. */
    uint64_t count;
} Cause;

typedef struct {
    Cause items[MAX_CAUSES]; /* The last takes all that find no room. */
    int count;
} Causes;

void causes_add(Causes *causes, const char *text, const char *example);
