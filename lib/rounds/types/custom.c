/* Custom: a studio's own mode. Its server posts the scores, and the round's keys rank them. */
#include "rounds/objective.h"

typedef struct {
    double values[MAX_SCORE_FIELDS]; /* First, where results look for them. */
    KeyedScore keyed;
    bool has_won;
} CustomScore;

static void set_value(Objective *objective, int side, int key, double value)
{
    CustomScore *score = objective_score(objective, side);
    score->values[key] = fmin(fmax(value, -MAX_SCORE_VALUE), MAX_SCORE_VALUE);
    score->keyed.merits[key] =
        best_merit(objective->round->custom.keys[key].best, score->values[key]);
}

/* Also for the sides that players who join later will make. */
static void set_starting_values(Objective *objective)
{
    const CustomRules *rules = &objective->round->custom;
    if (rules->sides == SIDES_PLAYERS) {
        Roster everyone = {1, {lineup_players(&objective->lineup)}};
        lineup_clear(&objective->lineup);
        lineup_deal_players(&objective->lineup, &everyone, &objective->random);
    }
    for (int side = 0; side < MAX_SIDES; side++) {
        for (int key = 0; key < rules->key_count; key++) {
            set_value(objective, side, key, rules->keys[key].start);
        }
    }
}

static void take_score(Objective *objective, const RoundEvent *event)
{
    if (event->kind != EVENT_SCORE) {
        return;
    }
    const CustomRules *rules = &objective->round->custom;
    const ScoreChange *change = &event->score;
    CustomScore *score = objective_score(objective, change->side);
    set_value(objective, change->side, change->key,
              change->amount + (change->replaces ? 0 : score->values[change->key]));
    if (rules->has_threshold && change->key == 0) {
        score->has_won =
            score->keyed.merits[0] >= best_merit(rules->keys[0].best, rules->threshold);
    }
}

static bool threshold_reached(const Objective *objective)
{
    for (int side = 0; side < objective->lineup.side_count; side++) {
        const CustomScore *score = objective_score(objective, side);
        if (score->has_won) {
            return true;
        }
    }
    return false;
}

static bool leads_by_keys(const void *left, const void *right)
{
    const CustomScore *a = left;
    const CustomScore *b = right;
    return a->has_won != b->has_won ? a->has_won : keyed_score_beats(&a->keyed, &b->keyed);
}

const RoundType custom = {
    .name = "custom",
    .title = "Custom",
    .summary = "A studio's own mode, ranked by the scores that its server reports.",
    .seconds = MAX_ROUND_SECONDS,
    .teams = {1, MAX_TEAMS},
    .takes_custom_rules = true,
    .events = {{"score", EVENT_SCORE, "Adds to, or sets, one of a side's keys."}},
    .score_size = sizeof(CustomScore),
    .on_prepare = set_starting_values,
    .on_event = take_score,
    .is_complete = threshold_reached,
    .beats = leads_by_keys,
};
