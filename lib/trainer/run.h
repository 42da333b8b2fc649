/* One play of a mode. A host drives it like this:
 *
 *     run_advance(run, now);
 *     run_track(run, previous_sample, sample);     for each stretch with the beam on
 *     run_shoot(run, sample);                      for each shot
 *     run_idle(run, newest_sample.at);
 *     RunEvents events = run_events(run);
 *     run_clear_events(run);
 *     ...
 *     run_finish(run);
 *
 * Inputs come in the order of their times, and up to RUN_REWIND behind the run. Each is judged
 * against the targets as they stood then, and takes effect now. A target that expires is therefore
 * not yet a miss: that waits for a later input, or for RUN_REWIND to pass.
 *
 * A run follows from its definition and its inputs, each with the run_now at which it was given.
 * How the time between them is cut into advances makes no difference. A steady run allocates
 * nothing.
 *
 * Health and immunity are a few lines here rather than lib/gameplay, which counts in ticks, holds
 * 64 actors and cannot apply damage at a past time. */
#pragma once

#include "base/buffer.h"
#include "trainer/layout.h"
#include "trainer/learning.h"
#include "trainer/stats.h"

enum {
    /* Raised whenever the same definition and inputs would give another run. */
    RUN_RULES_VERSION = 1,
    RUN_REWIND = 1000,
};

typedef struct Run Run;

typedef struct {
    const Mode *mode; /* One that mode_check accepts. It is copied. */
    uint64_t seed;
    Millis duration; /* Up to MODE_MAX_SECONDS. 0 means the mode's. */
    /* When beats are heard, in rising order. They are copied. NULL means the mode's tempo, with a
     * beat at each multiple of its period. A beat too early to be led up to is passed over. */
    const Millis *beats;
    int beat_count;
    const QTable *table; /* What is known already, or NULL. It is copied. */
    bool steers;         /* The table learns either way. */
} RunDefinition;

typedef struct {
    int id;     /* From 1, in the order of spawning. */
    Area area;  /* Where it spawned, which it holds for as long as it lives. */
    int region; /* Where it was when it last spawned or was activated. */
    int health; /* Times HEALTH_SCALE. */
    bool active;
    bool hidden;
    bool immune; /* To the kinds of damage that the mode's target.immunity names. */
    Millis beat; /* On which its latest activation peaks. */
    Course course;
} Target;

typedef enum {
    RUN_SPAWNED,
    RUN_ACTIVATED, /* Also when a beat renews a target that is active. */
    RUN_EXPIRED,   /* Its lifespan ended, and it has damaged itself. */
    RUN_DEACTIVATED,
    RUN_EXPLODED,
    RUN_DESTROYED,
    RUN_SHOT,    /* With a target only when it landed. */
    RUN_TRACKED, /* An unbroken stretch on a target, from `at`: a point a millisecond. */
    RUN_HIT,     /* The verdict on an activation. */
    RUN_MISSED,
    RUN_BOUNDS_CHANGED, /* It has no target. */
} RunEventType;

typedef struct {
    RunEventType type;
    Millis at;  /* For an input, the time that it stated. For a verdict, the activation's end. */
    int points; /* Of a shot or of tracking. */
    /* As it stood afterwards; for an input or a verdict, on the course that was judged. Its id is
     * 0 when there is none. */
    Target target;
} RunEvent;

typedef struct {
    const RunEvent *items;
    int count;
} RunEvents;

typedef struct {
    Millis at;
    Aim aim; /* Finite, and within a few turns of zero. */
} AimSample;

typedef enum {
    INPUT_TAKEN,
    INPUT_TOO_OLD,   /* Over RUN_REWIND ago, before an earlier input, or after run_finish. */
    INPUT_TOO_EARLY, /* After run_now. Advance first. */
} InputVerdict;

Run *run_create(RunDefinition definition);
void run_destroy(Run *run);

/* ---- Playing ---- */

/* Does everything that is due up to and at that time. It never goes back, nor past the end. */
void run_advance(Run *run, Millis to);

/* The ray stops at the nearest active target. Does nothing in a mode without hit damage. */
InputVerdict run_shoot(Run *run, AimSample shot);

/* The beam was on from `from.at` up to `to.at`, and the aim moved evenly. Each millisecond is
 * judged by itself, so the rate of samples does not matter. A part that is too old is left out, so
 * track up to a shot before giving it. Does nothing in a mode without tracking damage. */
InputVerdict run_track(Run *run, AimSample from, AimSample to);

/* No input from before that time will follow, so what had expired by then was missed. */
InputVerdict run_idle(Run *run, Millis until);

/* Ends the run where it stands. A target that is still active counts as neither hit nor miss. */
void run_finish(Run *run);

/* All since the last clearing. Valid until the next call that changes the run. */
RunEvents run_events(const Run *run);
void run_clear_events(Run *run);

/* ---- Reading. Pointers are valid until the next call that changes the run ---- */

Millis run_now(const Run *run);
Millis run_duration(const Run *run);
const Mode *run_mode(const Run *run);
const RunStats *run_stats(const Run *run);
const QTable *run_table(const Run *run);
const Layout *run_layout(const Run *run);
Bounds run_bounds(const Run *run);

/* The live targets, in the order of their ids. */
int run_target_count(const Run *run);
const Target *run_target(const Run *run, int index);

/* A target on the course that it had at a time: any since its last change of state, or one at
 * which it was active and an input could still reach it. Otherwise NULL. */
const Target *run_target_at(const Run *run, int id, Millis at);

typedef enum {
    AREA_FREE,
    AREA_ACTIVATED,
    AREA_DEACTIVATED,
    AREA_RECENT,
    AREA_COVERED, /* Free, but a target there could overlap a live one. */
    AREA_UNUSED,  /* Outside the bounds, or inside an edge. */
} AreaState;

/* Fills the rows and columns that the layout has. */
void run_area_states(const Run *run, AreaState states[AREA_ROWS][AREA_COLUMNS]);

/* Appends a line for each row. A free area shows its index in reading order, and the others A
 * (activated), D (deactivated), R (recent) or _. */
void run_write_areas(const Run *run, Buffer *text);
