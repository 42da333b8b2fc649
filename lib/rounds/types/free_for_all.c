/* Free for all: each player is a side, and the most kills wins, then the fewest deaths. */
#include "rounds/objective.h"

typedef struct {
    int kills;
    int deaths;
} SoloScore;

static void count_kill(Objective *objective, const RoundEvent *event)
{
    int side = objective_killing_side(objective, event);
    if (side != NOBODY) {
        SoloScore *killer = objective_score(objective, side);
        killer->kills++;
    }
    if (event->kind == EVENT_KILL) {
        SoloScore *victim = objective_score(objective, objective_side_of(objective, event->victim));
        victim->deaths++;
    }
}

static bool fought_better(const void *left, const void *right)
{
    const SoloScore *a = left;
    const SoloScore *b = right;
    return a->kills != b->kills ? a->kills > b->kills : a->deaths < b->deaths;
}

const RoundType free_for_all = {
    .name = "free_for_all",
    .title = "Free for all",
    .summary = "Everyone for themselves. The most kills wins, and then the fewest deaths.",
    .seconds = 150,
    .respawn_seconds = 2,
    .level_tags = LEVEL_TAG_COMBAT,
    .teams = {1, MAX_TEAMS},
    .sites = {0, MAX_MARKERS},
    .settings = {{"target_kills", "Kills that win outright; 0 plays to the clock.", .usual = 8,
                  .max = 100000, .is_integer = true}},
    .events = {{"kill", EVENT_KILL, "Scores a kill for the killer and a death for the victim."}},
    .score_fields =
        {
            {"kills", SCORE_COUNT, offsetof(SoloScore, kills)},
            {"deaths", SCORE_COUNT, offsetof(SoloScore, deaths)},
        },
    .score_size = sizeof(SoloScore),
    .deal = lineup_deal_players,
    .on_event = count_kill,
    .is_complete = objective_target_reached,
    .beats = fought_better,
};
