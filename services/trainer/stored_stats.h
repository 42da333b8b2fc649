/* Statistics and Q-tables as the store keeps them: a byte for the format, and then little-endian
 * numbers. A later format only adds to the end. No bytes at all read as zeros. */
#pragma once

#include "base/buffer.h"
#include "trainer/learning.h"
#include "trainer/stats.h"

void stored_stats_encode(const RunStats *stats, Buffer *out);
RunStats stored_stats_decode(Bytes bytes);

/* As if `run` had followed. A count stops at the most that it can hold. */
void stored_stats_add(RunStats *total, const RunStats *run);

void stored_table_encode(const QTable *table, Buffer *out);
void stored_table_decode(Bytes bytes, QTable *table);
