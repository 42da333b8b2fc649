/* Skill ratings: Weng and Lin's Bayesian approximation of the Plackett-Luce model, with the
 * parameters of OpenSkill and Efron's correction for ties. It uses the C library's exp, so the last
 * bits may differ between platforms: keep ratings out of any hash. */
#pragma once

#include "base/basics.h"

enum {
    MAX_RATED_TEAMS = 256,
    MAX_RATED_TEAM_SIZE = 256,
};

#define RATING_NEW_MU 25.0
#define RATING_NEW_SIGMA (25.0 / 3)
#define RATING_MAX_SIGMA 1e9

/* A belief about a player's skill: any finite mean, and a standard deviation from 0. */
typedef struct {
    double mu;
    double sigma;
} Rating;

typedef struct {
    Rating *players;
    int player_count; /* At least one. */
} RatedTeam;

/* Changes the ratings in place. A lower rank is better and equal ranks are a tie; only their order
 * counts. There are at least two teams. */
void rating_update(const RatedTeam *teams, const int *ranks, int team_count);

/* A skill that the player almost surely has, by which boards are ordered. */
static inline double rating_estimate(Rating rating)
{
    return rating.mu - 3 * rating.sigma;
}

typedef struct {
    double keep;        /* The share of the distance from a new player's mu that remains. */
    double least_sigma; /* A lower sigma is raised to this. */
} SoftReset;

Rating rating_soften(Rating rating, SoftReset reset);

/* Takes the change from `before` to `after` out of a rating that may have moved on since. If it has
 * not, the result is exactly `before`. */
Rating rating_undo(Rating now, Rating before, Rating after);
