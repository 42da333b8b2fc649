/* Ranks sides by any kind of score. */
#pragma once

#include "base/basics.h"

/* True when the left score is strictly better. Two scores tie when neither beats the other. */
typedef bool BeatsFunction(const void *left, const void *right);

/* Gives each of `count` scores, `size` bytes apart, its rank: one more than the number that beat
 * it. So ranks start at 1, and a tie shares a rank and skips the next (1, 2, 2, 4). */
void rank_scores(const void *scores, int count, size_t size, BeatsFunction *beats, int *ranks);

/* The share of the others that one of `count` ranks has beaten, with half for each tie: 1 for an
 * outright win and 0 for last place, however many take part. */
double rank_share(const int *ranks, int count, int index);
