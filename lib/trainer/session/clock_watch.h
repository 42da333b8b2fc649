/* Tells a client whose clock is slowed from one on a bad link, by how long its input takes to
 * arrive. The least delay of each second is the measure, since jitter only ever adds. A spike lifts
 * that and lets it fall, a slower route lifts it once, and only a slow clock keeps lifting it.
 * A zeroed ClockWatch is ready. */
#pragma once

#include "trainer/range.h"

typedef struct {
    bool has_window;
    Millis window_start;
    Millis least_delay; /* In that window. */
    bool has_level;
    Millis level; /* The least delay at its last rise or fall. */
    int rises;    /* Since the last fall. */
    bool is_slow; /* It stays set. */
} ClockWatch;

/* A batch arrived at `now`, and its newest sample says `stamp`. */
void clock_watch_note(ClockWatch *watch, Millis now, Millis stamp);
