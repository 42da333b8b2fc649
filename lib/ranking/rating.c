/* The model reads a result as a series of draws: the winner is drawn from all teams, the second
 * from the rest, and so on, each team with a chance in proportion to exp(skill / spread). A team's
 * mu moves by how many draws it won beyond what was expected, and its sigma shrinks by how open
 * those draws were.
 *
 * Teams that tie fill several draws in an unknown order. Efron's correction has each of them take
 * part in the later of those draws with the weight of its chance to be still there. Equal teams
 * that tie thus earn the mean of the places that they share. */
#include "ranking/rating.h"

#include <math.h>

#define BETA (25.0 / 6)  /* The deviation of one performance from the skill behind it. */
#define TAU (25.0 / 300) /* How far skill may drift from one match to the next. */
#define KAPPA 0.0001     /* The least share of its variance that a rating keeps. */

/* Skills are summed in this unit, a power of two, so that no sum or difference overflows. */
#define SKILL_UNIT (4.0 * MAX_RATED_TEAM_SIZE)

typedef struct {
    double skill;
    double variance;
    double surprise;
    double information;
} Tally;

static double drifted_variance(Rating rating)
{
    return rating.sigma * rating.sigma + TAU * TAU;
}

static Tally start_tally(RatedTeam team)
{
    assert(team.player_count >= 1 && team.player_count <= MAX_RATED_TEAM_SIZE);
    Tally tally = {.surprise = 1};
    for (int i = 0; i < team.player_count; i++) {
        tally.skill += team.players[i].mu / SKILL_UNIT;
        tally.variance += drifted_variance(team.players[i]);
    }
    return tally;
}

/* The chance of a team that shares the rank of `drawn` to be still there at its draw. */
static double tied_presence(const int *ranks, int count, int drawn)
{
    int tied = 0;
    int left = 0;
    for (int team = 0; team < count; team++) {
        tied += ranks[team] == ranks[drawn];
        left += ranks[team] == ranks[drawn] && team >= drawn;
    }
    return (double)left / tied;
}

static void tally_draw(Tally *tallies, const int *ranks, int count, int drawn, double spread)
{
    /* Measured from the strongest team in the draw, no weight overflows and not all vanish. */
    double strongest = tallies[drawn].skill;
    for (int team = 0; team < count; team++) {
        if (ranks[team] >= ranks[drawn]) {
            strongest = fmax(strongest, tallies[team].skill);
        }
    }
    double presence = tied_presence(ranks, count, drawn);
    double weights[MAX_RATED_TEAMS] = {0};
    double total = 0;
    for (int team = 0; team < count; team++) {
        if (ranks[team] >= ranks[drawn]) {
            double strength = exp((tallies[team].skill - strongest) / spread * SKILL_UNIT);
            weights[team] = ranks[team] == ranks[drawn] ? strength * presence : strength;
            total += weights[team];
        }
    }
    for (int team = 0; team < count; team++) {
        double chance = weights[team] / total;
        tallies[team].surprise -= chance;
        tallies[team].information += chance * (1 - chance);
    }
}

static void apply_tally(RatedTeam team, Tally tally, double spread)
{
    double damping = sqrt(tally.variance) / spread;
    for (int i = 0; i < team.player_count; i++) {
        Rating *rating = &team.players[i];
        double variance = drifted_variance(*rating);
        double learned = damping * variance / (spread * spread) * tally.information;
        rating->mu += variance / spread * tally.surprise;
        rating->sigma = sqrt(variance * fmax(1 - learned, KAPPA));
    }
}

void rating_update(const RatedTeam *teams, const int *ranks, int team_count)
{
    assert(team_count >= 2 && team_count <= MAX_RATED_TEAMS);
    Tally tallies[MAX_RATED_TEAMS];
    double variance = 0;
    for (int team = 0; team < team_count; team++) {
        tallies[team] = start_tally(teams[team]);
        variance += tallies[team].variance + BETA * BETA;
    }
    double spread = sqrt(variance);
    for (int team = 0; team < team_count; team++) {
        tally_draw(tallies, ranks, team_count, team, spread);
    }
    for (int team = 0; team < team_count; team++) {
        apply_tally(teams[team], tallies[team], spread);
    }
}

Rating rating_soften(Rating rating, SoftReset reset)
{
    return (Rating){
        .mu = rating.mu * reset.keep + RATING_NEW_MU * (1 - reset.keep),
        .sigma = fmax(rating.sigma, reset.least_sigma),
    };
}

Rating rating_undo(Rating now, Rating before, Rating after)
{
    if (now.mu == after.mu && now.sigma == after.sigma) {
        return before;
    }
    Rating undone = {now.mu - (after.mu - before.mu), now.sigma};
    if (after.sigma > 0) {
        /* Evidence adds up as precision, the inverse of variance. */
        double lost = 1 / (after.sigma * after.sigma) - 1 / drifted_variance(before);
        double left = 1 / (now.sigma * now.sigma) - fmax(lost, 0);
        double widest = fmax(now.sigma, before.sigma);
        undone.sigma = left > 0 ? fmin(1 / sqrt(left), widest) : widest;
    }
    return undone;
}
