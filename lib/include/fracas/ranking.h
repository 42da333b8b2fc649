/* Ranks from any kind of score, and skill ratings from ranks. Any thread may call these. */
#pragma once

#include "fracas/common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* True when the left score is strictly better. Two scores tie when neither beats the other. It is
 * called only during fracas_rank, on the same thread, and must not throw. */
typedef bool FracasBeats(const void *left, const void *right);

/* Gives each of `count` scores, `size` bytes apart, its rank: one more than the number that beat
 * it. So ranks start at 1, and a tie shares a rank and skips the next (1, 2, 2, 4). */
void fracas_rank(const void *scores, int count, size_t size, FracasBeats *beats, int *ranks);

/* A belief about a player's skill: its mean, and its standard deviation. */
typedef struct FracasRating {
    double mu;
    double sigma;
} FracasRating;

/* That of a player who has not played yet. */
FracasRating fracas_rating_initial(void);

/* A skill that the player almost surely has, by which to order a leaderboard. */
double fracas_rating_estimate(FracasRating rating);

typedef struct FracasTeam {
    FracasRating *players;
    int player_count;
    int rank; /* Lower is better, and equal ranks are a tie. Only their order counts. */
} FracasTeam;

/* Changes the players' ratings in place, after a match of 2 to 256 teams of 1 to 256 players. The
 * last bits may differ between platforms. */
bool fracas_rate(const FracasTeam *teams, int team_count, FracasError *error);

#ifdef __cplusplus
}
#endif
