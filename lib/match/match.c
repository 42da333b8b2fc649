#include "match/match.h"

#include "base/memory.h"

/* Means of fractions that are equal on paper can differ in their last bits. */
bool match_points_beat(const void *left, const void *right)
{
    return *(const double *)left > *(const double *)right + 1e-9;
}

void match_rank_teams(Match *match)
{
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
    match->seats = roster_players(&match->roster);
    FOR_EACH_IN_MASK (seat, match->seats) {
        match->players[seat].team = roster_team_of(&match->roster, seat);
    }
    match_rank_teams(match);
}

void match_copy(Match *copy, const Match *original, const MatchConfig *config)
{
    *copy = *original;
    copy->config = config;
    for (RoundResult *result = copy->results; result < copy->results + copy->rounds_opened;
         result++) {
        result->sides = memory_copy(result->sides, sizeof *result->sides * result->side_count);
    }
    if (original->objective) {
        copy->objective =
            objective_copy(original->objective, &config->rounds[copy->rounds_opened - 1]);
    }
}

void match_free(Match *match)
{
    objective_destroy(match->objective);
    for (int round = 0; round < match->rounds_opened; round++) {
        free(match->results[round].sides);
    }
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
        if (event->kind == EVENT_SCORE) {
            const ScoreChange *change = &event->score;
            match->hash = hash_word(hash_word(match->hash, change->side), change->key);
            match->hash = hash_double(hash_word(match->hash, change->replaces), change->amount);
        }
    }
    objective_hear(objective, event);
}

void match_move_player(Match *match, int seat, int team)
{
    for (int other = 0; other < match->roster.team_count; other++) {
        match->roster.teams[other] &= ~mask_of(seat);
    }
    if (team != NOBODY) {
        match->roster.teams[team] |= mask_of(seat);
        match->seats |= mask_of(seat);
        match->players[seat].team = team;
    }
    match->hash = hash_word(hash_word(match->hash, seat), (uint32_t)team);
    if (match->objective) {
        objective_move_player(match->objective, seat, team);
    }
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
    if (result->side_count != objective->lineup.side_count) {
        result->side_count = objective->lineup.side_count;
        free(result->sides);
        result->sides = NEW_ARRAY(SideResult, result->side_count);
    }

    int ranks[MAX_SIDES];
    objective_rank(objective, ranks);
    for (int side = 0; side < result->side_count; side++) {
        SideResult *standing = &result->sides[side];
        standing->side = objective->lineup.sides[side];
        standing->rank = ranks[side];
        standing->points = objective->ending ? rank_share(ranks, result->side_count, side) : 0;
        for (int field = 0; round_config_score_name(objective->round, field); field++) {
            standing->score[field] = objective_score_value(objective, side, field);
        }
    }
}

void match_close_round(Match *match)
{
    assert(match->objective && match->objective->ending);
    match_refresh(match);
    RoundResult *result = &match->results[match->rounds_closed++];
    double earned[MAX_TEAMS] = {0};
    for (int side = 0; side < result->side_count; side++) {
        const SideResult *standing = &result->sides[side];
        FOR_EACH_IN_MASK (seat, standing->side.players) {
            PlayerRecord *player = &match->players[seat];
            player->points += standing->points;
            earned[player->team] += standing->points;
        }
        match->hash = hash_double(hash_word(match->hash, standing->rank), standing->score[0]);
    }
    for (int team = 0; team < match->roster.team_count; team++) {
        result->team_points[team] =
            earned[team] / max_int(mask_count(match->roster.teams[team]), 1);
        match->team_points[team] += result->team_points[team];
    }
    match_rank_teams(match);
    objective_destroy(match->objective);
    match->objective = NULL;
}
