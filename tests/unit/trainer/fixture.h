/* Runs of modes that are written in a test, with ' for ". By default a mode has a beat on every
 * second, its targets are activated half a second before it, and they expire 0.4 after it. */
#pragma once

#include "content/mode.h"
#include "support/loose_json.h"
#include "support/unit.h"
#include "trainer/player_model.h"

enum {
    FIRST_WAVE = 500,
    FIRST_BEAT = 1000,
    FIRST_EXPIRY = 1400,
    PERIOD = 1000,
};

/* One target, which lives on through its deactivations unless the test says otherwise. */
#define LASTING "'spawning': {'policy': 'upfront'}, 'destruction': {'conditions': []}"

static inline json_t *parse_members(const char *members)
{
    Buffer text = {0};
    buffer_printf(&text, "{%s}", members);
    json_t *document = loose_json(buffer_text(&text));
    buffer_free(&text);
    return document;
}

static inline bool try_mode(const char *members, Mode *mode, Fault *fault)
{
    json_t *document = parse_members("'beat': {'tempo': 60, 'lead': 0.5}, "
                                     "'target': {'lifespan': 0.9}");
    json_t *changes = parse_members(members);
    json_object_update_recursive(document, changes);
    Region region = {0};
    ModeDocument read;
    bool accepted = mode_read(document, NULL, &region, &read, fault);
    *mode = read.rules;
    region_free(&region);
    json_decref(changes);
    json_decref(document);
    return accepted;
}

static inline Mode mode_with(const char *members)
{
    Mode mode;
    Fault fault;
    if (!try_mode(members, &mode, &fault)) {
        fail_msg("%s: %s", fault.pointer, fault.detail);
    }
    return mode;
}

static inline Run *start_run(const char *members)
{
    Mode mode = mode_with(members);
    return run_create((RunDefinition){.mode = &mode, .seed = 7, .duration = 3600000});
}

static inline const Target *first_target(const Run *run)
{
    assert_true(run_target_count(run) > 0);
    return run_target(run, 0);
}

static inline RangeVector place_at(const Run *run, const Target *target, Millis at)
{
    return course_position(&target->course, &run_layout(run)->box, at);
}

static inline AimSample aim_on(const Run *run, const Target *target, Millis at)
{
    return (AimSample){at, range_aim_at(place_at(run, target, at))};
}

/* Advances, and shoots at the middle of the oldest target. */
static inline void shoot_first(Run *run, Millis at)
{
    run_advance(run, at);
    assert_int_equal(run_shoot(run, aim_on(run, first_target(run), at)), INPUT_TAKEN);
}

static inline void wait_until(Run *run, Millis at)
{
    run_advance(run, at);
    assert_int_equal(run_idle(run, at), INPUT_TAKEN);
}

static inline int count_events(const Run *run, RunEventType type)
{
    RunEvents events = run_events(run);
    int count = 0;
    for (int i = 0; i < events.count; i++) {
        count += events.items[i].type == type;
    }
    return count;
}

static inline double distance_between(RangeVector a, RangeVector b)
{
    double squared = 0;
    for (Axis axis = 0; axis < AXES; axis++) {
        double gap = (double)a.along[axis] - b.along[axis];
        squared += gap * gap;
    }
    return sqrt(squared);
}

static inline double speed_of(const Target *target)
{
    return distance_between(target->course.velocity, (RangeVector){0});
}

static inline PlayerSkill skill_of(float hit_chance)
{
    PlayerSkill skill = {.reaction_time = 0.25f, .timing_error = 0.06f};
    for (int region = 0; region < REGIONS; region++) {
        skill.hit_chance[region] = hit_chance;
    }
    return skill;
}

typedef void EventReader(const Run *run, const RunEvent *event, void *context);

/* Has a modelled player play to the end, and gives the statistics. `read` may be NULL. */
static inline RunStats play_out(RunDefinition definition, const PlayerSkill *skill,
                                EventReader *read, void *context)
{
    Run *run = run_create(definition);
    PlayerModel *player = player_model_create(skill, definition.seed, run);
    for (bool goes_on = true; goes_on;) {
        goes_on = player_model_step(player);
        RunEvents events = run_events(run);
        for (int i = 0; read && i < events.count; i++) {
            read(run, &events.items[i], context);
        }
        run_clear_events(run);
    }
    RunStats stats = *run_stats(run);
    player_model_destroy(player);
    run_destroy(run);
    return stats;
}
