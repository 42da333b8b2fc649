/* How many of a ladder's players are above a merit (see best_merit). Only ladder.c includes this.
 */
#pragma once

#include "store/ladder.h"

/* Records that a player went from one merit to another. NULL is off the ladder. */
void ladder_counts_move(const Ladder *ladder, const double *from, const double *to);

int64_t ladder_counts_above(const Ladder *ladder, double merit);
