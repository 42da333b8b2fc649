/* Everything that a stream shows at one tick: the rows of each table of its schema. Clearing keeps
 * the memory, so a snapshot that is filled again and again soon stops allocating. */
#pragma once

#include "base/buffer.h"
#include "base/ticks.h"
#include "wire/names.h"
#include "wire/schema.h"

typedef struct {
    const WireSchema *schema; /* Borrowed, as are the names. */
    WireNames *names;
    int name_count; /* How many names a client that holds this snapshot knows. */
    Tick tick;
    int row_counts[WIRE_MAX_TABLES];
    Buffer rows[WIRE_MAX_TABLES];
} Snapshot;

void snapshot_clear(Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);

/* Makes `copy`, which may be zeroed, the same as `source` but for its transient rows. */
void snapshot_copy_lasting(Snapshot *copy, const Snapshot *source);

/* Adds a row, whose id must be above those before it, and returns it to be filled. It starts
 * blank: every cell is 0, but for an index, which is -1. It may move at the next addition. */
void *snapshot_add(Snapshot *snapshot, int table, int32_t id);

/* Adds a blank row to a transient table. The caller keeps their number within WIRE_MAX_ROWS. */
static inline void *snapshot_add_event(Snapshot *snapshot, int table)
{
    return snapshot_add(snapshot, table, snapshot->row_counts[table]);
}

/* What to put in a name cell. */
int32_t snapshot_name(Snapshot *snapshot, const char *text);

/* A row's cells: the id, then one for each column. */
static inline const int32_t *snapshot_row(const Snapshot *snapshot, int table, int index)
{
    size_t width = (size_t)snapshot->schema->tables[table].column_count + 1;
    return (const int32_t *)snapshot->rows[table].data + width * (size_t)index;
}

/* Walks one table of two snapshots together, by rising id. Start from {before, after, table}. A
 * NULL `before` counts as empty, and so does a transient table of it. */
typedef struct {
    const Snapshot *before;
    const Snapshot *after;
    int table;
    const int32_t *old_row; /* NULL when the row was added. */
    const int32_t *new_row; /* NULL when the row was removed. */
    int old_index;
    int new_index;
} RowPairs;

bool row_pairs_next(RowPairs *pairs);

/* Whether a client that holds `before` must be told anything about this table. */
bool snapshot_table_differs(const Snapshot *before, const Snapshot *after, int table);

/* How many rows of this table carry over from `before`, which may be NULL, to the next frame. */
static inline int snapshot_lasting_rows(const Snapshot *before, int table)
{
    return before && !before->schema->tables[table].is_transient ? before->row_counts[table] : 0;
}
