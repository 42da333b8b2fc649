/* Last team standing: the most kills wins, but a side with lives left beats one without. */
#include "rounds/objective.h"

enum {
    LIVES
};

typedef struct {
    int kills;
    int lives;
} SurvivalScore;

/* By seat, so that leaving and joining again brings no new lives. */
typedef struct {
    int deaths[MAX_PLAYERS];
} Losses;

static int lives_of(const Objective *objective, int seat)
{
    const Losses *losses = objective_state(objective);
    return max_int((int)objective_setting(objective, LIVES) - losses->deaths[seat], 0);
}

static void count_lives(Objective *objective)
{
    for (int side = 0; side < objective->lineup.side_count; side++) {
        SurvivalScore *score = objective_score(objective, side);
        score->lives = 0;
        FOR_EACH_IN_MASK (seat, objective->lineup.sides[side].players) {
            score->lives += lives_of(objective, seat);
        }
    }
}

static void take_life(Objective *objective, const RoundEvent *kill)
{
    int side = objective_killing_side(objective, kill);
    if (side != NOBODY) {
        SurvivalScore *score = objective_score(objective, side);
        score->kills++;
    }
    Losses *losses = objective_state(objective);
    losses->deaths[kill->victim]++;
    if (lives_of(objective, kill->victim) == 0) {
        Directive out = directive_about(objective, kill->victim, "eliminated", "{player} is out");
        out.action = DIRECTIVE_ELIMINATE;
        objective_give(objective, out);
    }
}

static void track_lives(Objective *objective, const RoundEvent *event)
{
    if (event->kind == EVENT_KILL && lives_of(objective, event->victim) > 0) {
        take_life(objective, event);
    }
    count_lives(objective);
}

static bool one_side_stands(const Objective *objective)
{
    int standing = 0;
    for (int side = 0; side < objective->lineup.side_count; side++) {
        const SurvivalScore *score = objective_score(objective, side);
        standing += score->lives > 0;
    }
    return standing <= 1;
}

static bool outlasted(const void *left, const void *right)
{
    const SurvivalScore *a = left;
    const SurvivalScore *b = right;
    return (a->lives > 0) != (b->lives > 0) ? a->lives > 0 : a->kills > b->kills;
}

const RoundType last_team_standing = {
    .name = "last_team_standing",
    .title = "Last team standing",
    .summary = "Lives are few. The most kills wins, but only among teams with a life left.",
    .seconds = 150,
    .respawn_seconds = 3,
    .level_tags = LEVEL_TAG_COMBAT,
    .teams = {2, MAX_TEAMS},
    .sites = {0, MAX_MARKERS},
    .settings = {[LIVES] = {"lives", "For each player.", .usual = 3, .min = 1, .max = 1000,
                            .is_integer = true}},
    .events = {{"kill", EVENT_KILL, "Costs the victim a life, and scores one for an opponent."}},
    .score_fields =
        {
            {"kills", SCORE_COUNT, offsetof(SurvivalScore, kills)},
            {"lives", SCORE_COUNT, offsetof(SurvivalScore, lives)},
        },
    .score_size = sizeof(SurvivalScore),
    .state_size = sizeof(Losses),
    .on_prepare = count_lives,
    .on_event = track_lives,
    .is_complete = one_side_stands,
    .beats = outlasted,
};
