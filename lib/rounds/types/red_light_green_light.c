/* Red light, green light: on green players may move but not shoot, and on red shoot but not move.
 * The most kills wins, and then whoever got there first. */
#include "rounds/objective.h"

enum {
    TARGET_KILLS,
    GREEN_SECONDS,
    RED_SECONDS,
    VARIATION
};

typedef struct {
    int kills;
    Tick latest_kill;
} LightsScore;

typedef struct {
    bool is_red;
    Tick since;
    Tick length;
} Light;

static void hang_light(Objective *objective)
{
    objective_add_marker(objective, MARKER_FREEZE, "green_light", NULL)->calls = 0;
}

static void switch_light(Objective *objective, bool is_red)
{
    double usual = objective_setting(objective, is_red ? RED_SECONDS : GREEN_SECONDS);
    double stretch =
        1 + objective_setting(objective, VARIATION) * random_between(&objective->random, -1, 1);
    Light *light = objective_state(objective);
    *light = (Light){is_red, objective->now, max_int(ticks_from_seconds(usual * stretch), 1)};

    Marker *marker = &objective->markers.items[0];
    marker->look = is_red ? "red_light" : "green_light";
    marker->calls = is_red ? MASK_ALL : 0;
    marker->progress = 0;

    Directive permit = is_red ? directive_named("red_light", "Red light: stand and shoot")
                              : directive_named("green_light", "Green light: move");
    permit.action = DIRECTIVE_PERMIT;
    permit.may_move = !is_red;
    permit.may_shoot = is_red;
    objective_give(objective, permit);
}

static void start_on_green(Objective *objective)
{
    switch_light(objective, false);
}

static bool run_light(Objective *objective)
{
    const Light *light = objective_state(objective);
    Tick shown = objective->now - light->since;
    objective->markers.items[0].progress = (float)shown / (float)light->length;
    if (shown == light->length) {
        switch_light(objective, !light->is_red);
    }
    return false;
}

/* A kill on green counts too: a shot that was fired on red may land after it. */
static void count_kill(Objective *objective, const RoundEvent *event)
{
    int side = objective_killing_side(objective, event);
    if (side != NOBODY) {
        LightsScore *score = objective_score(objective, side);
        *score = (LightsScore){score->kills + 1, objective->now};
    }
}

static bool killed_more_or_sooner(const void *left, const void *right)
{
    const LightsScore *a = left;
    const LightsScore *b = right;
    return a->kills != b->kills ? a->kills > b->kills : a->latest_kill < b->latest_kill;
}

const RoundType red_light_green_light = {
    .name = "red_light_green_light",
    .title = "Red light, green light",
    .summary = "Move on green, shoot on red, and never both. The most kills wins.",
    .seconds = 150,
    .respawn_seconds = 2,
    .level_tags = LEVEL_TAG_LIGHTS,
    .teams = {2, MAX_TEAMS},
    .sites = {0, MAX_MARKERS},
    .settings =
        {
            [TARGET_KILLS] = {"target_kills", "Kills that win outright; 0 plays to the clock.",
                              .usual = 12, .max = 100000, .is_integer = true},
            [GREEN_SECONDS] = {"green_seconds", "How long green lasts, on average.", .usual = 4,
                               .min = 0.5, .max = 600},
            [RED_SECONDS] = {"red_seconds", "How long red lasts, on average.", .usual = 3,
                             .min = 0.5, .max = 600},
            [VARIATION] = {"variation",
                           "The share by which chance may shorten or lengthen each light.",
                           .usual = 0.35, .max = 0.9},
        },
    .events = {{"kill", EVENT_KILL, "A kill of an opponent scores one."}},
    .score_fields =
        {
            {"kills", SCORE_COUNT, offsetof(LightsScore, kills)},
            {"seconds", SCORE_TICKS, offsetof(LightsScore, latest_kill)},
        },
    .score_size = sizeof(LightsScore),
    .state_size = sizeof(Light),
    .on_prepare = hang_light,
    .on_begin = start_on_green,
    .on_event = count_kill,
    .on_tick = run_light,
    .is_complete = objective_target_reached,
    .beats = killed_more_or_sooner,
};
