#include "fracas/ranking.h"

#include <float.h>

#include "base/region.h"
#include "public/checks.h"
#include "ranking/rank.h"
#include "ranking/rating.h"

void fracas_rank(const void *scores, int count, size_t size, FracasBeats *beats, int *ranks)
{
    rank_scores(scores, count, size, beats, ranks);
}

FracasRating fracas_rating_initial(void)
{
    return (FracasRating){RATING_NEW_MU, RATING_NEW_SIGMA};
}

double fracas_rating_estimate(FracasRating rating)
{
    return rating_estimate((Rating){rating.mu, rating.sigma});
}

static bool read_team(const FracasTeam *given, Region *region, RatedTeam *team, Fault *fault)
{
    if (!public_check_array(given->players, given->player_count, 1, MAX_RATED_TEAM_SIZE, "/players",
                            fault)) {
        return false;
    }
    *team = (RatedTeam){REGION_ARRAY(region, Rating, given->player_count), given->player_count};
    for (int i = 0; i < given->player_count; i++) {
        FracasRating player = given->players[i];
        if (!public_check_number(player.mu, -DBL_MAX, DBL_MAX, "/mu", fault) ||
            !public_check_number(player.sigma, 0, RATING_MAX_SIGMA, "/sigma", fault)) {
            return fault_within(fault, "/players/%d", i);
        }
        team->players[i] = (Rating){player.mu, player.sigma};
    }
    return true;
}

static bool rate(const FracasTeam *given, int count, Region *region, Fault *fault)
{
    RatedTeam *teams = REGION_ARRAY(region, RatedTeam, count);
    int *ranks = REGION_ARRAY(region, int, count);
    for (int i = 0; i < count; i++) {
        ranks[i] = given[i].rank;
        if (!read_team(&given[i], region, &teams[i], fault)) {
            return fault_within(fault, "/teams/%d", i);
        }
    }
    rating_update(teams, ranks, count);
    for (int team = 0; team < count; team++) {
        for (int i = 0; i < teams[team].player_count; i++) {
            Rating rated = teams[team].players[i];
            given[team].players[i] = (FracasRating){rated.mu, rated.sigma};
        }
    }
    return true;
}

bool fracas_rate(const FracasTeam *teams, int team_count, FracasError *error)
{
    Region region = {0};
    Fault fault;
    bool is_rated = public_check_array(teams, team_count, 2, MAX_RATED_TEAMS, "/teams", &fault) &&
                    rate(teams, team_count, &region, &fault);
    region_free(&region);
    return is_rated || public_refuse(&fault, error);
}
