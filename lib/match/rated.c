#include "match/rated.h"

static_assert((int)MAX_PLAYERS <= (int)MAX_ENTRANTS, "Every seat is an entrant.");

/* Gives the number of rounds that count. */
static int add_even_rounds(const Match *match, double *points)
{
    int count = 0;
    for (int round = 0; round < match->rounds_closed; round++) {
        if (match->config->rounds[round].type->is_lopsided) {
            continue;
        }
        count++;
        const RoundResult *result = &match->results[round];
        for (int side = 0; side < result->side_count; side++) {
            FOR_EACH_IN_MASK (seat, result->sides[side].side.players) {
                points[seat] += result->sides[side].points;
            }
        }
    }
    return count;
}

bool match_to_contest(const Match *match, const char *const *players, Contest *contest)
{
    double points[MAX_PLAYERS] = {0};
    if (add_even_rounds(match, points) == 0) {
        return false;
    }
    const Roster *roster = &match->roster;
    double team_points[MAX_ENTRANTS] = {0};
    *contest = (Contest){0};
    FOR_EACH_IN_MASK (seat, roster_players(roster)) {
        bool stands_alone = roster->team_count == 1;
        int team = stands_alone ? seat : roster_team_of(roster, seat);
        team_points[team] += points[seat] / (stands_alone ? 1 : mask_count(roster->teams[team]));
        contest->entrants[contest->entrant_count++] = (Entrant){players[seat], team};
        contest->team_count = max_int(contest->team_count, team + 1);
    }
    rank_scores(team_points, contest->team_count, sizeof(double), match_points_beat,
                contest->ranks);
    return true;
}
