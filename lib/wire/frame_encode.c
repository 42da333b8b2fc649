#include "wire/frame.h"

#include "wire/bits.h"

static void write_schema(BitWriter *bits, const WireSchema *schema)
{
    bits_write_unsigned(bits, (uint32_t)schema->table_count);
    for (int i = 0; i < schema->table_count; i++) {
        const WireTable *table = &schema->tables[i];
        bits_write_text(bits, table->name);
        bits_write(bits, table->is_transient, 1);
        bits_write_unsigned(bits, (uint32_t)table->column_count);
        for (int column = 0; column < table->column_count; column++) {
            bits_write_text(bits, table->columns[column].name);
            bits_write_unsigned(bits, table->columns[column].kind);
            bits_write_unsigned(bits, (uint32_t)table->columns[column].scale);
        }
    }
}

/* Wraps round, as the decoder's sum does, so that any two cells have a difference. */
static int32_t difference(int32_t to, int32_t from)
{
    return (int32_t)((uint32_t)to - (uint32_t)from);
}

static void write_cell(BitWriter *bits, WireKind kind, int32_t from, int32_t to, Tick now)
{
    if (kind == WIRE_TICK) {
        bits_write(bits, to != 0, 1);
        if (to != 0) {
            bits_write_signed(bits, difference(to, now));
        }
    } else if (kind != WIRE_FLAG) {
        bits_write_signed(bits, difference(to, from));
    }
}

/* A changed cell is a 1, a 0 for each cell skipped, a 1, and its value. A 0 ends the row. */
static void write_changes(BitWriter *bits, const WireTable *table, const int32_t *from,
                          const int32_t *to, Tick now)
{
    int skipped = 0;
    for (int column = 0; column < table->column_count; column++) {
        if (from[column + 1] == to[column + 1]) {
            skipped++;
            continue;
        }
        bits_write(bits, 1, 1);
        for (; skipped > 0; skipped--) {
            bits_write(bits, 0, 1);
        }
        bits_write(bits, 1, 1);
        write_cell(bits, table->columns[column].kind, from[column + 1], to[column + 1], now);
    }
    bits_write(bits, 0, 1);
}

static void write_table(BitWriter *bits, const Snapshot *baseline, const Snapshot *snapshot,
                        int table)
{
    const WireTable *shape = &snapshot->schema->tables[table];
    static const int32_t zeros[WIRE_MAX_COLUMNS + 1] = {-1};
    const int32_t *previous = zeros;

    RowPairs pairs = {.before = baseline, .after = snapshot, .table = table};
    while (row_pairs_next(&pairs)) {
        if (!pairs.new_row) {
            bits_write(bits, FRAME_ROW_REMOVED, 2);
            continue;
        }
        if (pairs.old_row) {
            bits_write(bits, FRAME_ROW_KEPT, 1);
            write_changes(bits, shape, pairs.old_row, pairs.new_row, snapshot->tick);
        } else {
            /* Neighbours are alike, so a new row is told as a change to the one before it. */
            bits_write(bits, FRAME_ROW_ADDED, 3);
            if (!shape->is_transient) {
                bits_write_unsigned(bits, (uint32_t)(pairs.new_row[0] - 1 - previous[0]));
            }
            write_changes(bits, shape, previous, pairs.new_row, snapshot->tick);
        }
        previous = pairs.new_row;
    }
    bits_write(bits, FRAME_ROW_END, 3);
}

void frame_encode(const Snapshot *baseline, const Snapshot *snapshot, Buffer *output)
{
    BitWriter bits = {.output = output};
    bits_write(&bits, baseline ? FRAME_DELTA : FRAME_KEYFRAME, 8);
    if (!baseline) {
        write_schema(&bits, snapshot->schema);
    }
    bits_write_unsigned(&bits, (uint32_t)(snapshot->tick - (baseline ? baseline->tick : 0)));

    int known = baseline ? baseline->name_count : 0;
    bits_write_unsigned(&bits, (uint32_t)(snapshot->name_count - known));
    for (int number = known + 1; number <= snapshot->name_count; number++) {
        bits_write_text(&bits, wire_names_text(snapshot->names, number));
    }

    for (int table = 0; table < snapshot->schema->table_count; table++) {
        bool differs = snapshot_table_differs(baseline, snapshot, table);
        bits_write(&bits, differs, 1);
        if (differs) {
            write_table(&bits, baseline, snapshot, table);
        }
    }
    bits_finish(&bits);
}
