/* Race: players pass the checkpoints in order, lap after lap, and a side is as far along as its
 * leading runner. The most checkpoints wins, and then the lower time. */
#include "rounds/objective.h"

enum {
    LAPS
};

typedef struct {
    int checkpoints;
    Tick time; /* At which the last of them was passed. */
} RaceScore;

typedef struct {
    int passed[MAX_PLAYERS];
} Runners;

static int course_length(const Objective *objective)
{
    return objective->markers.count * (int)objective_setting(objective, LAPS);
}

/* Each checkpoint calls the players for whom it is next. */
static void lay_course(Objective *objective)
{
    for (int i = 0; i < objective->site_count; i++) {
        Marker *checkpoint =
            objective_add_marker(objective, MARKER_GO, "checkpoint", objective->sites[i]);
        checkpoint->calls = i == 0 ? MASK_ALL : 0;
        checkpoint->anchors = true;
    }
}

static void announce_lead(Objective *objective, int seat, int passed)
{
    if (passed == course_length(objective)) {
        objective_give(objective, directive_about(objective, seat, "finished",
                                                  "{player} finished for {side}"));
    } else if (passed % objective->markers.count == 0) {
        objective_give(objective,
                       directive_about(objective, seat, "lap", "{player} ended a lap for {side}"));
    }
}

static void pass_checkpoint(Objective *objective, const RoundEvent *event)
{
    Markers *course = &objective->markers;
    if (event->kind != EVENT_REACH ||
        !mask_has(course->items[event->marker].calls, event->player)) {
        return;
    }
    Runners *runners = objective_state(objective);
    int passed = ++runners->passed[event->player];
    course->items[event->marker].calls &= ~mask_of(event->player);
    if (passed < course_length(objective)) {
        course->items[passed % course->count].calls |= mask_of(event->player);
    }

    RaceScore *score = objective_score(objective, objective_side_of(objective, event->player));
    if (passed > score->checkpoints) {
        *score = (RaceScore){passed, objective->now};
        announce_lead(objective, event->player, passed);
    }
}

static bool all_have_finished(const Objective *objective)
{
    for (int side = 0; side < objective->lineup.side_count; side++) {
        const RaceScore *score = objective_score(objective, side);
        if (objective->lineup.sides[side].players &&
            score->checkpoints < course_length(objective)) {
            return false;
        }
    }
    return true;
}

static bool got_farther_or_sooner(const void *left, const void *right)
{
    const RaceScore *a = left;
    const RaceScore *b = right;
    return a->checkpoints != b->checkpoints ? a->checkpoints > b->checkpoints : a->time < b->time;
}

const RoundType race = {
    .name = "race",
    .title = "Race",
    .summary = "Pass the checkpoints in order. A team is as far along as its leading runner.",
    .seconds = 120,
    .respawn_seconds = 2,
    .level_tags = LEVEL_TAG_RACE,
    .teams = {2, MAX_TEAMS},
    .sites = {2, MAX_MARKERS},
    .usual_sites = 8,
    .settings = {[LAPS] = {"laps", "Times round the checkpoints.", .usual = 3, .min = 1,
                           .max = 1000, .is_integer = true}},
    .events = {{"checkpoint", EVENT_REACH,
                "A player passes a checkpoint. One out of order counts for nothing."}},
    .score_fields =
        {
            {"checkpoints", SCORE_COUNT, offsetof(RaceScore, checkpoints)},
            {"seconds", SCORE_TICKS, offsetof(RaceScore, time)},
        },
    .score_size = sizeof(RaceScore),
    .state_size = sizeof(Runners),
    .on_prepare = lay_course,
    .on_event = pass_checkpoint,
    .is_complete = all_have_finished,
    .beats = got_farther_or_sooner,
};
