#include "stored_stats.h"

#include <limits.h>
#include <string.h>

#include "wire/reel.h"

enum {
    FORMAT = 1,
    SUM_COUNT = 4,
    PLAIN_COUNTS = 10,
    COUNT_COUNT = PLAIN_COUNTS + 2 * REGIONS,
};

/* Every member, in the stored order. */
typedef struct {
    int64_t *sums[SUM_COUNT];
    int *counts[COUNT_COUNT];
} Members;

static Members members_of(RunStats *stats)
{
    Members members = {
        .sums = {&stats->score, &stats->reaction_sum, &stats->offset_sum, &stats->error_sum},
        .counts = {&stats->targets, &stats->hits, &stats->streak, &stats->best_streak,
                   &stats->shots, &stats->shots_landed, &stats->tracking, &stats->tracking_landed,
                   &stats->reactions, &stats->timed_shots},
    };
    for (int region = 0; region < REGIONS; region++) {
        members.counts[PLAIN_COUNTS + region] = &stats->region_targets[region];
        members.counts[PLAIN_COUNTS + REGIONS + region] = &stats->region_hits[region];
    }
    return members;
}

void stored_stats_encode(const RunStats *stats, Buffer *out)
{
    RunStats copy = *stats;
    Members members = members_of(&copy);
    reel_append_number(out, FORMAT, 1);
    for (int i = 0; i < SUM_COUNT; i++) {
        reel_append_number(out, (uint64_t)*members.sums[i], 8);
    }
    for (int i = 0; i < COUNT_COUNT; i++) {
        reel_append_number(out, (uint64_t)*members.counts[i], 4);
    }
}

RunStats stored_stats_decode(Bytes bytes)
{
    RunStats stats = {0};
    Members members = members_of(&stats);
    reel_take_number(&bytes, 1);
    for (int i = 0; i < SUM_COUNT; i++) {
        *members.sums[i] = (int64_t)reel_take_number(&bytes, 8);
    }
    for (int i = 0; i < COUNT_COUNT; i++) {
        *members.counts[i] = (int)reel_take_number(&bytes, 4);
    }
    return stats;
}

void stored_stats_add(RunStats *total, const RunStats *run)
{
    int best_streak = max_int(total->best_streak, run->best_streak);
    RunStats copy = *run;
    Members to = members_of(total);
    Members from = members_of(&copy);
    for (int i = 0; i < SUM_COUNT; i++) {
        *to.sums[i] += *from.sums[i];
    }
    for (int i = 0; i < COUNT_COUNT; i++) {
        *to.counts[i] += min_int(*from.counts[i], INT_MAX - *to.counts[i]);
    }
    total->streak = run->streak;
    total->best_streak = best_streak;
}

void stored_table_encode(const QTable *table, Buffer *out)
{
    reel_append_number(out, FORMAT, 1);
    for (int i = 0; i < REGIONS * REGIONS; i++) {
        uint32_t bits;
        memcpy(&bits, &table->values[i / REGIONS][i % REGIONS], sizeof bits);
        reel_append_number(out, bits, sizeof bits);
    }
}

void stored_table_decode(Bytes bytes, QTable *table)
{
    reel_take_number(&bytes, 1);
    for (int i = 0; i < REGIONS * REGIONS; i++) {
        uint32_t bits = (uint32_t)reel_take_number(&bytes, sizeof bits);
        memcpy(&table->values[i / REGIONS][i % REGIONS], &bits, sizeof bits);
    }
}
