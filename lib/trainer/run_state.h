/* The inside of a run, shared by the files that carry it out. */
#pragma once

#include "trainer/run.h"

enum {
    /* Room for every active target, and for a rewind's worth of ended ones at any sane pace. */
    MAX_ATTEMPTS = 16 * MODE_MAX_ACTIVE
};

typedef struct {
    Target shown;
    RangeVector heading; /* A unit vector, or zero before it has one. It outlasts a standstill. */
    float speed;
    float radius; /* At rest: what scaling over time starts from or returns to. */
    Color color;
    RangeVector spawned_position;
    RangeVector activated_position;
    float spawned_radius;
    float activated_radius;
    Millis active_since; /* A renewal does not change it. */
    Millis expires_at;
} LiveTarget;

/* One activation that has no verdict yet. Its copy of the target is the past that inputs meet. */
typedef struct {
    Target target;
    Millis ended_at; /* MILLIS_NEVER while it lasts. */
    bool renewed;
    int previous_region;
    bool was_shot;
    Millis tracked;
} Attempt;

typedef struct {
    Area area;
    RangeVector position; /* Where its target was last seen. */
    Millis since;
} RecentArea;

typedef struct {
    Bounds bounds;
    AreaSet usable;
    AreaSet managed;
    AreaSet deactivated; /* Of those that are managed. */
    AreaSet recent;
    RecentArea recents[MAX_AREAS]; /* A ring, oldest first. */
    int oldest_recent;
    int recent_count;
} Areas;

struct Run {
    Mode mode;
    Layout layout;
    float largest_radius;
    Millis duration;
    bool steers;
    Random random;

    Millis *beats;
    int beat_count;
    int next_beat_index;
    Millis next_beat; /* The next one that gets a wave, or MILLIS_NEVER. */

    Millis now;
    Millis heard_until; /* No input may come from before this. */
    bool finished;

    Areas areas;
    LiveTarget targets[MODE_MAX_LIVE];
    int target_count;
    int active_count;
    int last_id;
    Area last_spawned;
    Area last_activated;
    bool has_activated;
    int previous_region;

    Attempt attempts[MAX_ATTEMPTS]; /* In the order of activation. */
    int attempt_count;
    QTable table;
    RunStats stats;

    RunEvent *events;
    int event_count;
    int event_capacity;
};

/* ---- run.c ---- */

/* `target` may be NULL. */
RunEvent *run_emit(Run *run, RunEventType type, Millis at, const Target *target);

/* During a wave, the one after it. MILLIS_NEVER when none is left. */
Millis run_next_wave(const Run *run);

/* ---- areas.c: the state of each spawn area ---- */

/* Fits the bounds to the streak, and says whether that changed them. */
bool areas_fit_bounds(Run *run);
void areas_release(Run *run, const Target *target);
void areas_forget_recent(Run *run);

/* Where a target may spawn now. */
AreaSet areas_vacant(const Run *run);

/* The candidates that are clear of the last few targets to go, if any are. */
AreaSet areas_prefer_fresh(const Run *run, const AreaSet *candidates);

/* One of the candidates: any alike, or steered by the table. There must be one. */
Area areas_choose(Run *run, const AreaSet *candidates);

/* ---- waves.c: which targets a beat spawns and activates ---- */

void wave_spawn_upfront(Run *run);
void wave_play(Run *run, Millis beat);

/* ---- targets.c: the life of a target ---- */

const Target *target_spawn(Run *run, Area area);
void target_activate(Run *run, LiveTarget *target, Millis beat);
void target_expire(Run *run, LiveTarget *target);

/* Destroying a target moves those after it. */
void target_meet_fate(Run *run, LiveTarget *target, Fate fate);

/* Its index among the live ones, or -1. */
int target_find(const Run *run, int id);

/* ---- responses.c ---- */

/* Applies a stage's responses to the target's own state, and starts its next course from now. */
void responses_apply(Run *run, LiveTarget *target, const ModeStage *stage);

/* ---- attempts.c: verdicts on activations ---- */

void attempt_begin(Run *run, const Target *target);

/* Ends the one that the target has running, if any. */
void attempt_end(Run *run, int target_id, bool renewed);

/* The player has ended it. It goes, and so do those that renewed it in the meantime. */
void attempt_win(Run *run, Attempt *attempt, Millis at);

/* Gives its verdict to each that had ended by then. */
void attempts_settle(Run *run, Millis until);

/* MILLIS_NEVER when none has ended. */
Millis attempts_earliest_end(const Run *run);

static inline bool attempt_covers(const Attempt *attempt, Millis at)
{
    return attempt->target.course.since <= at && at < attempt->ended_at;
}
