#include "json/frame.h"

#include <string.h>

#include "json/writer.h"

static void write_cell(JsonWriter *writer, const WireColumn *column, int32_t cell,
                       const WireNames *names)
{
    if (column->kind == WIRE_FLAG) {
        json_write_bool(writer, column->name, cell != 0);
    } else if (column->kind == WIRE_NAME) {
        json_write_text(writer, column->name, wire_names_text(names, cell));
    } else if (column->kind == WIRE_NUMBER && column->scale > 1) {
        json_write_double(writer, column->name, (double)cell / column->scale);
    } else if ((column->kind == WIRE_TICK && cell == 0) ||
               (column->kind == WIRE_INDEX && cell == -1)) {
        json_write_null(writer, column->name);
    } else {
        json_write_int(writer, column->name, cell);
    }
}

static bool is_set(const RowPairs *pair)
{
    size_t cells = (size_t)pair->after->schema->tables[pair->table].column_count + 1;
    return pair->new_row &&
           (!pair->old_row || memcmp(pair->old_row, pair->new_row, cells * sizeof(int32_t)) != 0);
}

static void write_changed_cells(JsonWriter *writer, const RowPairs *pair)
{
    const WireTable *table = &pair->after->schema->tables[pair->table];
    json_begin_object(writer, NULL);
    json_write_int(writer, "id", pair->new_row[0]);
    for (int cell = 1; cell <= table->column_count; cell++) {
        if (!pair->old_row || pair->old_row[cell] != pair->new_row[cell]) {
            write_cell(writer, &table->columns[cell - 1], pair->new_row[cell], pair->after->names);
        }
    }
    json_end_object(writer);
}

static bool is_removed(const RowPairs *pair)
{
    return !pair->new_row;
}

static void write_old_id(JsonWriter *writer, const RowPairs *pair)
{
    json_write_int(writer, NULL, pair->old_row[0]);
}

/* One member of a message: for each table, a list of the rows that it concerns. */
typedef struct {
    const char *key;
    bool has_every_table;
    bool (*concerns)(const RowPairs *pair);
    void (*write_row)(JsonWriter *writer, const RowPairs *pair);
} Part;

static const Part tables_part = {"tables", true, is_set, write_changed_cells};
static const Part set_part = {"set", false, is_set, write_changed_cells};
static const Part remove_part = {"remove", false, is_removed, write_old_id};

static bool next_row(const Part *part, RowPairs *pairs)
{
    while (row_pairs_next(pairs)) {
        if (part->concerns(pairs)) {
            return true;
        }
    }
    return false;
}

static void write_part(JsonWriter *writer, const Part *part, const Snapshot *baseline,
                       const Snapshot *snapshot)
{
    bool has_begun = false;
    for (int table = 0; table < snapshot->schema->table_count; table++) {
        RowPairs pairs = {.before = baseline, .after = snapshot, .table = table};
        bool has_row = snapshot_table_differs(baseline, snapshot, table) && next_row(part, &pairs);
        if (!has_row && !part->has_every_table) {
            continue;
        }
        if (!has_begun) {
            json_begin_object(writer, part->key);
            has_begun = true;
        }
        json_begin_array(writer, snapshot->schema->tables[table].name);
        for (; has_row; has_row = next_row(part, &pairs)) {
            part->write_row(writer, &pairs);
        }
        json_end_array(writer);
    }
    if (has_begun) {
        json_end_object(writer);
    }
}

void json_frame_encode(const Snapshot *baseline, const Snapshot *snapshot, Buffer *output)
{
    JsonWriter writer = {.buffer = output};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", baseline ? "delta" : "keyframe");
    json_write_int(&writer, "tick", snapshot->tick);
    if (baseline) {
        write_part(&writer, &set_part, baseline, snapshot);
        write_part(&writer, &remove_part, baseline, snapshot);
    } else {
        write_part(&writer, &tables_part, NULL, snapshot);
    }
    json_end_object(&writer);
}
