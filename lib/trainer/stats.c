#include "trainer/stats.h"

#include <math.h>
#include <stdlib.h>

int stats_points_for_timing(Millis offset, Millis window)
{
    Millis error = min_int(abs(offset), window);
    return POINTS_ON_BEAT - (POINTS_ON_BEAT - POINTS_OFF_BEAT) * error / window;
}

static double mean(int64_t sum, int64_t count)
{
    return count > 0 ? (double)sum / (double)count : NAN;
}

double stats_accuracy(const RunStats *stats)
{
    return stats->shots > 0 ? mean(stats->shots_landed, stats->shots)
                            : stats_tracking_accuracy(stats);
}

double stats_tracking_accuracy(const RunStats *stats)
{
    return mean(stats->tracking_landed, stats->tracking);
}

double stats_completion(const RunStats *stats)
{
    return mean(stats->hits, stats->targets);
}

double stats_reaction_time(const RunStats *stats)
{
    return mean(stats->reaction_sum, stats->reactions) / 1000;
}

double stats_timing_offset(const RunStats *stats)
{
    return mean(stats->offset_sum, stats->timed_shots) / 1000;
}

double stats_timing_error(const RunStats *stats)
{
    return mean(stats->error_sum, stats->timed_shots) / 1000;
}
