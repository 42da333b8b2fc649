/* Glitter pig: the side that holds the pig longest wins. */
#include "rounds/objective.h"

typedef struct {
    Tick ticks_held;
} PigScore;

static void release_pig(Objective *objective)
{
    objective_add_marker(objective, MARKER_CARRY, "pig", objective->sites[0]);
}

static void hand_pig_to(Objective *objective, int seat)
{
    Marker *pig = &objective->markers.items[0];
    pig->carrier = seat;
    pig->owner = objective_side_of(objective, seat);
}

static void track_holder(Objective *objective, const RoundEvent *event)
{
    int holder = objective->markers.items[0].carrier;
    if (event->kind == EVENT_PICKUP && event->player != holder) {
        objective_give(objective, directive_about(objective, event->player, "pig_taken",
                                                  "{player} has the pig"));
        hand_pig_to(objective, event->player);
    } else if ((event->kind == EVENT_DROP && event->player == holder) ||
               event_takes_out(event, holder)) {
        objective_give(objective, directive_about(objective, holder, "pig_dropped",
                                                  "{player} dropped the pig"));
        hand_pig_to(objective, NOBODY);
    }
}

static bool credit_holder(Objective *objective)
{
    int side = objective->markers.items[0].owner;
    if (side != NOBODY) {
        PigScore *score = objective_score(objective, side);
        score->ticks_held++;
    }
    return side != NOBODY;
}

static bool held_longer(const void *left, const void *right)
{
    const PigScore *a = left;
    const PigScore *b = right;
    return a->ticks_held > b->ticks_held;
}

const RoundType glitter_pig = {
    .name = "glitter_pig",
    .title = "Glitter pig",
    .summary = "Catch the pig, and hold on to it for longer than anyone else.",
    .seconds = 90,
    .respawn_seconds = 3,
    .level_tags = LEVEL_TAG_PIG,
    .teams = {2, MAX_TEAMS},
    .sites = {1, 1},
    .usual_sites = 1,
    .settings = {{"target_seconds", "Time with the pig that wins outright; 0 plays to the clock.",
                  .usual = 35, .max = MAX_ROUND_SECONDS}},
    .events =
        {
            {"pickup", EVENT_PICKUP,
             "A player takes the pig, from the ground or from another player."},
            {"drop", EVENT_DROP, "The holder lets the pig go."},
            {"kill", EVENT_KILL, "A victim who held the pig drops it."},
        },
    .score_fields = {{"seconds_held", SCORE_TICKS, offsetof(PigScore, ticks_held)}},
    .score_size = sizeof(PigScore),
    .on_prepare = release_pig,
    .on_event = track_holder,
    .on_tick = credit_holder,
    .is_complete = objective_target_reached,
    .beats = held_longer,
};
