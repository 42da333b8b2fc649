#include "wire/snapshot.h"

void snapshot_clear(Snapshot *snapshot)
{
    for (int table = 0; table < snapshot->schema->table_count; table++) {
        snapshot->row_counts[table] = 0;
        snapshot->rows[table].size = 0;
    }
    snapshot->name_count = snapshot->names->count;
}

void snapshot_free(Snapshot *snapshot)
{
    for (int table = 0; table < WIRE_MAX_TABLES; table++) {
        buffer_free(&snapshot->rows[table]);
    }
    *snapshot = (Snapshot){0};
}

void snapshot_copy_lasting(Snapshot *copy, const Snapshot *source)
{
    copy->schema = source->schema;
    copy->names = source->names;
    snapshot_clear(copy);
    copy->name_count = source->name_count;
    copy->tick = source->tick;
    for (int table = 0; table < source->schema->table_count; table++) {
        copy->row_counts[table] = snapshot_lasting_rows(source, table);
        if (copy->row_counts[table] > 0) {
            buffer_append(&copy->rows[table], source->rows[table].data, source->rows[table].size);
        }
    }
}

void *snapshot_add(Snapshot *snapshot, int table, int32_t id)
{
    const WireTable *shape = &snapshot->schema->tables[table];
    int count = snapshot->row_counts[table]++;
    assert(count < WIRE_MAX_ROWS);
    assert(id > (count > 0 ? snapshot_row(snapshot, table, count - 1)[0] : -1));

    size_t size = sizeof(int32_t) * ((size_t)shape->column_count + 1);
    int32_t *row = (int32_t *)buffer_reserve(&snapshot->rows[table], size);
    snapshot->rows[table].size += size;
    row[0] = id;
    for (int column = 0; column < shape->column_count; column++) {
        row[column + 1] = shape->columns[column].kind == WIRE_INDEX ? -1 : 0;
    }
    return row;
}

int32_t snapshot_name(Snapshot *snapshot, const char *text)
{
    int32_t number = wire_names_number(snapshot->names, text);
    snapshot->name_count = snapshot->names->count;
    return number;
}

bool row_pairs_next(RowPairs *pairs)
{
    int table = pairs->table;
    bool has_old = pairs->old_index < snapshot_lasting_rows(pairs->before, table);
    bool has_new = pairs->new_index < pairs->after->row_counts[table];
    const int32_t *old_row = has_old ? snapshot_row(pairs->before, table, pairs->old_index) : NULL;
    const int32_t *new_row = has_new ? snapshot_row(pairs->after, table, pairs->new_index) : NULL;

    pairs->old_row = old_row && (!new_row || old_row[0] <= new_row[0]) ? old_row : NULL;
    pairs->new_row = new_row && (!old_row || new_row[0] <= old_row[0]) ? new_row : NULL;
    pairs->old_index += pairs->old_row != NULL;
    pairs->new_index += pairs->new_row != NULL;
    return has_old || has_new;
}

bool snapshot_table_differs(const Snapshot *before, const Snapshot *after, int table)
{
    if (snapshot_lasting_rows(before, table) == 0) {
        return after->row_counts[table] > 0;
    }
    return !bytes_equal(buffer_bytes(&before->rows[table]), buffer_bytes(&after->rows[table]));
}
