/* What a run counts, and the figures that follow from that. A "target" here is one activation, and
 * it counts once it is known to be a hit or a miss. A zeroed RunStats is that of no play. */
#pragma once

#include "trainer/range.h"

enum {
    /* The first shot that lands on an activation earns from the least to the most, by its timing.
     */
    POINTS_ON_BEAT = 1000,
    POINTS_OFF_BEAT = 200,
    POINTS_A_TRACKED_MILLISECOND = 1,
};

typedef struct {
    int64_t score;
    int targets;
    int hits;
    int streak;
    int best_streak;
    int shots;
    int shots_landed;
    Millis tracking;        /* With the beam on... */
    Millis tracking_landed; /* ...and of that, doing damage. */

    int reactions; /* From an activation to the first damage. */
    int64_t reaction_sum;
    int timed_shots; /* From the beat to the first shot that landed: early is negative. */
    int64_t offset_sum;
    int64_t error_sum; /* Of the same, without signs. */

    int region_targets[REGIONS]; /* The heat map. */
    int region_hits[REGIONS];
} RunStats;

int stats_points_for_timing(Millis offset, Millis window);

/* These are NAN where there is nothing to take a mean of. Times are seconds. */

/* The share of shots that landed or, with no shots, of tracking. */
double stats_accuracy(const RunStats *stats);
double stats_tracking_accuracy(const RunStats *stats);
double stats_completion(const RunStats *stats);
double stats_reaction_time(const RunStats *stats);
double stats_timing_offset(const RunStats *stats);
double stats_timing_error(const RunStats *stats);
