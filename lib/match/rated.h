/* What a finished match says about skill. */
#pragma once

#include "match/match.h"
#include "ranking/contest.h"

/* Ranks the teams by the points of the rounds that are not lopsided, and those that everybody left
 * last. The players of a match of one team are ranked apart. `players` has an id for each seat.
 * False when every round of the match, played or not, is lopsided. */
bool match_to_contest(const Match *match, const char *const *players, Mask exempt,
                      Contest *contest);
