/* Team deathmatch: the team with the most kills wins. */
#include "rounds/objective.h"

typedef struct {
    int kills;
} KillScore;

static void count_kill(Objective *objective, const RoundEvent *event)
{
    int side = objective_killing_side(objective, event);
    if (side != NOBODY) {
        KillScore *score = objective_score(objective, side);
        score->kills++;
    }
}

static bool killed_more(const void *left, const void *right)
{
    const KillScore *a = left;
    const KillScore *b = right;
    return a->kills > b->kills;
}

const RoundType team_deathmatch = {
    .name = "team_deathmatch",
    .title = "Team deathmatch",
    .summary = "The team with the most kills wins.",
    .seconds = 150,
    .respawn_seconds = 3,
    .level_tags = LEVEL_TAG_COMBAT,
    .teams = {2, MAX_TEAMS},
    .sites = {0, MAX_MARKERS},
    .settings = {{"target_kills", "Kills that win outright; 0 plays to the clock.", .usual = 15,
                  .max = 100000, .is_integer = true}},
    .events = {{"kill", EVENT_KILL, "A kill of an opponent scores one."}},
    .score_fields = {{"kills", SCORE_COUNT, offsetof(KillScore, kills)}},
    .score_size = sizeof(KillScore),
    .on_event = count_kill,
    .is_complete = objective_target_reached,
    .beats = killed_more,
};
