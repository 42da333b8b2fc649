/* The clock of a run: it steps from one due moment to the next. */
#include "trainer/run_state.h"

#include "base/memory.h"

RunEvent *run_emit(Run *run, RunEventType type, Millis at, const Target *target)
{
    if (run->event_count == run->event_capacity) {
        run->event_capacity = max_int(2 * run->event_capacity, 64);
        run->events = memory_resize(run->events, (size_t)run->event_capacity, sizeof(RunEvent));
    }
    RunEvent *event = &run->events[run->event_count++];
    *event = (RunEvent){.type = type, .at = at, .target = target ? *target : (Target){0}};
    return event;
}

static Millis beat_at(const Run *run, int index)
{
    if (run->beats) {
        return index < run->beat_count ? run->beats[index] : MILLIS_NEVER;
    }
    return millis_from_seconds(index * 60.0 / run->mode.beat.tempo);
}

static void find_next_beat(Run *run, Millis earliest)
{
    while (beat_at(run, run->next_beat_index) < earliest) {
        run->next_beat_index++;
    }
    Millis beat = beat_at(run, run->next_beat_index);
    run->next_beat = beat < run->duration ? beat : MILLIS_NEVER;
}

Run *run_create(RunDefinition definition)
{
    const Mode *mode = definition.mode;
    assert(definition.duration >= 0 && definition.duration <= MODE_MAX_SECONDS * 1000);
    Run *run = NEW(Run);
    run->mode = *mode;
    run->layout = layout_of(mode);
    run->largest_radius = mode_largest_radius(mode);
    run->duration = definition.duration ? definition.duration : millis_from_seconds(mode->seconds);
    run->steers = definition.steers;
    run->random = random_from(definition.seed, hash_text(HASH_START, "run"));
    run->previous_region = REGIONS / 2; /* Where the crosshair starts. */
    if (definition.beats) {
        run->beat_count = definition.beat_count;
        run->beats = memory_copy(definition.beats, (size_t)run->beat_count * sizeof(Millis));
    }
    if (definition.table) {
        run->table = *definition.table;
    }
    areas_fit_bounds(run);
    find_next_beat(run, millis_from_seconds(mode->beat.lead));
    wave_spawn_upfront(run);
    return run;
}

void run_destroy(Run *run)
{
    if (run) {
        free(run->beats);
        free(run->events);
        free(run);
    }
}

Millis run_next_wave(const Run *run)
{
    Millis lead = millis_from_seconds(run->mode.beat.lead);
    return run->next_beat == MILLIS_NEVER ? MILLIS_NEVER : run->next_beat - lead;
}

static Millis next_due(const Run *run)
{
    Millis due = run_next_wave(run);
    for (int i = 0; i < run->target_count; i++) {
        due = min_int(due, run->targets[i].expires_at);
    }
    Millis ended = attempts_earliest_end(run);
    return ended == MILLIS_NEVER ? due : min_int(due, ended + RUN_REWIND);
}

static void expire_targets(Run *run)
{
    /* An expiry destroys the target or moves its deadline, so the same index is looked at again. */
    for (int i = 0; i < run->target_count;) {
        if (run->targets[i].expires_at <= run->now) {
            target_expire(run, &run->targets[i]);
        } else {
            i++;
        }
    }
}

static void move_clock(Run *run, Millis to)
{
    run->now = to;
    run->heard_until = max_int(run->heard_until, to - RUN_REWIND);
    areas_forget_recent(run);
}

void run_advance(Run *run, Millis to)
{
    if (run->finished) {
        return;
    }
    to = clamp_int(to, run->now, run->duration);
    for (Millis due = next_due(run); due <= to; due = next_due(run)) {
        move_clock(run, due);
        attempts_settle(run, run->heard_until);
        expire_targets(run);
        if (run_next_wave(run) == due) {
            Millis beat = run->next_beat;
            find_next_beat(run, beat + millis_from_seconds(run->mode.beat.min_interval));
            wave_play(run, beat);
        }
    }
    move_clock(run, to);
}

void run_finish(Run *run)
{
    attempts_settle(run, run->now);
    run->finished = true;
}

RunEvents run_events(const Run *run)
{
    return (RunEvents){run->events, run->event_count};
}

void run_clear_events(Run *run)
{
    run->event_count = 0;
}

Millis run_now(const Run *run)
{
    return run->now;
}

Millis run_duration(const Run *run)
{
    return run->duration;
}

const Mode *run_mode(const Run *run)
{
    return &run->mode;
}

const RunStats *run_stats(const Run *run)
{
    return &run->stats;
}

const QTable *run_table(const Run *run)
{
    return &run->table;
}

const Layout *run_layout(const Run *run)
{
    return &run->layout;
}

Bounds run_bounds(const Run *run)
{
    return run->areas.bounds;
}

int run_target_count(const Run *run)
{
    return run->target_count;
}

const Target *run_target(const Run *run, int index)
{
    assert(index >= 0 && index < run->target_count);
    return &run->targets[index].shown;
}

const Target *run_target_at(const Run *run, int id, Millis at)
{
    int index = target_find(run, id);
    if (index >= 0 && run->targets[index].shown.course.since <= at) {
        return &run->targets[index].shown;
    }
    for (int i = 0; i < run->attempt_count; i++) {
        const Attempt *attempt = &run->attempts[i];
        if (attempt->target.id == id && attempt_covers(attempt, at)) {
            return &attempt->target;
        }
    }
    return NULL;
}
