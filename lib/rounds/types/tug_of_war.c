/* Tug of war: the sides start with half of the score each. A player who dances on the other side's
 * half pulls a point a second across, until one side has it all. */
#include "rounds/objective.h"

enum {
    TARGET_SCORE
};

typedef struct {
    double score;
} TugScore;

typedef struct {
    Tick pull; /* Toward side 0, in ticks of one dancer. */
} Rope;

static void show_rope(Objective *objective)
{
    const Rope *rope = objective_state(objective);
    double whole = objective_setting(objective, TARGET_SCORE);
    for (int side = 0; side < LEVEL_BASES; side++) {
        TugScore *score = objective_score(objective, side);
        score->score = fmin(
            fmax(whole / 2 + ticks_to_seconds(side == 0 ? rope->pull : -rope->pull), 0), whole);
        Marker *half = &objective->markers.items[side];
        half->calls = objective->lineup.sides[1 - side].players;
    }
}

static void mark_halves(Objective *objective)
{
    for (int side = 0; side < LEVEL_BASES; side++) {
        Marker *half =
            objective_add_marker(objective, MARKER_PERFORM, "dance_floor", objective->sites[side]);
        half->label = NULL;
        half->owner = side;
    }
    show_rope(objective);
}

static void welcome_newcomer(Objective *objective, const RoundEvent *event)
{
    if (event->kind == EVENT_JOIN) {
        show_rope(objective);
    }
}

static int dancers_on(const Marker *half)
{
    return mask_count(half->occupants & half->calls);
}

static bool pull_rope(Objective *objective)
{
    Rope *rope = objective_state(objective);
    int pull = dancers_on(&objective->markers.items[1]) - dancers_on(&objective->markers.items[0]);
    rope->pull += pull;
    show_rope(objective);
    return pull != 0;
}

static bool pulled_more(const void *left, const void *right)
{
    const TugScore *a = left;
    const TugScore *b = right;
    return a->score > b->score;
}

const RoundType tug_of_war = {
    .name = "tug_of_war",
    .title = "Tug of war",
    .summary = "Dance on the other side's half to pull its score over to yours.",
    .seconds = 120,
    .respawn_seconds = 4,
    .level_tags = LEVEL_TAG_TUG,
    .teams = {2, 2},
    .sites = {2, 2},
    .has_site_per_base = true,
    .usual_sites = 2,
    .settings = {[TARGET_SCORE] = {"target_score",
                                   "The whole score, which wins. Each side starts with half.",
                                   .usual = 20, .min = 1, .max = 100000}},
    .events =
        {
            {"dance", EVENT_ENTER, "A player starts to dance on the other side's half."},
            {"dance_end", EVENT_EXIT, "A player stops."},
            {"kill", EVENT_KILL, "A victim who was dancing stops."},
        },
    .score_fields = {{"score", SCORE_NUMBER, offsetof(TugScore, score)}},
    .score_size = sizeof(TugScore),
    .state_size = sizeof(Rope),
    .on_prepare = mark_halves,
    .on_event = welcome_newcomer,
    .on_tick = pull_rope,
    .is_complete = objective_target_reached,
    .beats = pulled_more,
};
