#include "match/match.h"

/* Means of fractions that are equal on paper can differ in their last bits. */
bool match_points_beat(const void *left, const void *right)
{
    return *(const double *)left > *(const double *)right + 1e-9;
}

static void rank_teams(Match *match)
{
    for (int team = 0; team < match->roster.team_count; team++) {
        Mask players = match->roster.teams[team];
        double total = 0;
        FOR_EACH_IN_MASK (seat, players) {
            total += match->players[seat].points;
        }
        match->team_points[team] = total / max_int(mask_count(players), 1);
    }
    rank_scores(match->team_points, match->roster.team_count, sizeof(double), match_points_beat,
                match->team_ranks);
}

void match_init(Match *match, const MatchConfig *config)
{
    *match = (Match){
        .config = config,
        .roster = match_config_roster(config),
        .hash = hash_word(HASH_START, config->seed),
    };
    rank_teams(match);
}

void match_free(Match *match)
{
    objective_destroy(match->objective);
    region_free(&match->region);
}

Random match_random(const Match *match, ChanceUse use)
{
    return random_from(match->config->seed, (uint64_t)match->rounds_opened << 8 | use);
}

void match_open_round(Match *match)
{
    assert(!match->objective && match->rounds_opened < match->config->round_count);
    int index = match->rounds_opened++;
    const RoundConfig *round = &match->config->rounds[index];
    match->objective =
        objective_create(round, &match->roster, match_random(match, CHANCE_OBJECTIVE));
    match->results[index].sides =
        REGION_ARRAY(&match->region, SideResult, match->objective->lineup.side_count);
    match->hash = hash_text(match->hash, round->type->name);
    match_refresh(match);
}

void match_hear(Match *match, const RoundEvent *event)
{
    Objective *objective = match->objective;
    if (!objective->ending) {
        if (event->kind == EVENT_KILL) {
            match->players[event->victim].deaths++;
        }
        if (objective_killing_side(objective, event) != NOBODY) {
            match->players[event->player].kills++;
        }
        const int32_t facts[] = {objective->now, event->kind, event->player, event->victim,
                                 event->marker};
        for (size_t i = 0; i < COUNT_OF(facts); i++) {
            match->hash = hash_word(match->hash, (uint32_t)facts[i]);
        }
    }
    objective_hear(objective, event);
}

void match_refresh(Match *match)
{
    const Objective *objective = match->objective;
    if (!objective) {
        return;
    }
    RoundResult *result = &match->results[match->rounds_opened - 1];
    result->played = objective->now;
    result->ending = objective->ending;
    result->side_count = objective->lineup.side_count;

    int ranks[MAX_SIDES];
    objective_rank(objective, ranks);
    int field_count = round_type_score_field_count(objective->round->type);
    for (int side = 0; side < result->side_count; side++) {
        SideResult *standing = &result->sides[side];
        standing->side = objective->lineup.sides[side];
        standing->rank = ranks[side];
        standing->points = objective->ending ? rank_share(ranks, result->side_count, side) : 0;
        for (int field = 0; field < field_count; field++) {
            standing->score[field] = objective_score_value(objective, side, field);
        }
    }
}

void match_close_round(Match *match)
{
    assert(match->objective && match->objective->ending);
    match_refresh(match);
    const RoundResult *result = &match->results[match->rounds_closed++];
    for (int side = 0; side < result->side_count; side++) {
        const SideResult *standing = &result->sides[side];
        FOR_EACH_IN_MASK (seat, standing->side.players) {
            match->players[seat].points += standing->points;
        }
        match->hash = hash_double(hash_word(match->hash, standing->rank), standing->score[0]);
    }
    rank_teams(match);
    objective_destroy(match->objective);
    match->objective = NULL;
}
