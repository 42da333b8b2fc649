#include "ranking/contest.h"

#include <limits.h>
#include <string.h>

#include "base/mask.h"

enum {
    NO_TEAM = -1
};

static Mask members_of(const Contest *contest, int team)
{
    Mask members = 0;
    for (int i = 0; i < contest->entrant_count; i++) {
        members |= contest->entrants[i].team == team ? mask_of(i) : 0;
    }
    return members;
}

static Mask teams_present(const Contest *contest)
{
    Mask teams = 0;
    for (int i = 0; i < contest->entrant_count; i++) {
        teams |= mask_of(contest->entrants[i].team);
    }
    return teams;
}

/* Rates every entrant apart from the others of the same id, with `last_team` put last. */
static void rate_copies(const Contest *contest, const Rating *before, int last_team, Rating *after)
{
    Rating players[MAX_ENTRANTS];
    int places[MAX_ENTRANTS] = {0};
    RatedTeam teams[MAX_ENTRANTS];
    int ranks[MAX_ENTRANTS];
    int player_count = 0;
    int team_count = 0;
    FOR_EACH_IN_MASK (team, teams_present(contest)) {
        Mask members = members_of(contest, team);
        teams[team_count] = (RatedTeam){&players[player_count], mask_count(members)};
        ranks[team_count++] = team == last_team ? INT_MAX : contest->ranks[team];
        FOR_EACH_IN_MASK (entrant, members) {
            places[entrant] = player_count;
            players[player_count++] = before[entrant];
        }
    }
    rating_update(teams, ranks, team_count);
    for (int i = 0; i < contest->entrant_count; i++) {
        after[i] = players[places[i]];
    }
}

static Mask rated_copies_of(const Contest *contest, const char *player)
{
    Mask copies = 0;
    for (int i = 0; i < contest->entrant_count; i++) {
        const Entrant *entrant = &contest->entrants[i];
        copies |= !entrant->is_exempt && strcmp(entrant->player, player) == 0 ? mask_of(i) : 0;
    }
    return copies;
}

/* 1 when all copies are on one team, and 0 when every team has as many. */
static double unevenness(const Contest *contest, Mask copies)
{
    int most = 0;
    int fewest = MAX_ENTRANTS;
    FOR_EACH_IN_MASK (team, teams_present(contest)) {
        int count = mask_count(copies & members_of(contest, team));
        most = max_int(most, count);
        fewest = min_int(fewest, count);
    }
    return (double)(most - fewest) / mask_count(copies);
}

static Rating merge_copies(const Contest *contest, Mask copies, Rating before, const Rating *after)
{
    double weight = unevenness(contest, copies);
    if (weight == 0) {
        return before;
    }
    Rating change = {0};
    FOR_EACH_IN_MASK (copy, copies) {
        change.mu += (after[copy].mu - before.mu) / mask_count(copies);
        change.sigma += (after[copy].sigma - before.sigma) / mask_count(copies);
    }
    return (Rating){before.mu + change.mu, before.sigma + change.sigma * weight};
}

int contest_rate(const Contest *contest, const Rating *ratings, RatingChange *changes)
{
    if (mask_count(teams_present(contest)) < 2) {
        return 0;
    }
    Rating after[MAX_ENTRANTS];
    rate_copies(contest, ratings, NO_TEAM, after);
    for (int i = 0; i < contest->entrant_count; i++) {
        if (contest->entrants[i].left_early) {
            Rating as_last[MAX_ENTRANTS];
            rate_copies(contest, ratings, contest->entrants[i].team, as_last);
            after[i] = as_last[i];
        }
    }
    int count = 0;
    for (int i = 0; i < contest->entrant_count; i++) {
        Mask copies = rated_copies_of(contest, contest->entrants[i].player);
        if (mask_first(copies) == i) {
            changes[count++] = (RatingChange){i, merge_copies(contest, copies, ratings[i], after)};
        }
    }
    return count;
}
