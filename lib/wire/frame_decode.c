#include "wire/frame.h"

#include <string.h>

#include "wire/bits.h"

static const char *read_label(BitReader *bits, Region *region)
{
    char text[BITS_MAX_TEXT + 1];
    bits_read_text(bits, text);
    return region_text(region, text);
}

static WireTable read_table_shape(BitReader *bits, Region *region)
{
    WireTable table = {.name = read_label(bits, region)};
    table.is_transient = bits_read(bits, 1);
    table.column_count = bits_read_count(bits, WIRE_MAX_COLUMNS);
    WireColumn *columns = REGION_ARRAY(region, WireColumn, table.column_count);
    for (int i = 0; i < table.column_count; i++) {
        columns[i].name = read_label(bits, region);
        columns[i].kind = (WireKind)bits_read_count(bits, WIRE_KIND_COUNT - 1);
        columns[i].scale = bits_read_count(bits, INT32_MAX);
        bits->failed |= columns[i].scale == 0;
    }
    table.columns = columns;
    return table;
}

static WireSchema read_schema(BitReader *bits, Region *region)
{
    int count = bits_read_count(bits, WIRE_MAX_TABLES);
    WireTable *tables = REGION_ARRAY(region, WireTable, count);
    for (int i = 0; i < count; i++) {
        tables[i] = read_table_shape(bits, region);
    }
    return (WireSchema){tables, count};
}

static void start_over(FrameDecoder *decoder, BitReader *bits)
{
    frame_decoder_free(decoder);
    decoder->schema = read_schema(bits, &decoder->region);
    for (size_t i = 0; i < COUNT_OF(decoder->snapshots); i++) {
        decoder->snapshots[i] = (Snapshot){.schema = &decoder->schema, .names = &decoder->names};
    }
}

/* Gives the count that it brings `known` to. Another frame may have told some of them already. */
static int read_names(BitReader *bits, WireNames *names, int known)
{
    int count = known + bits_read_count(bits, WIRE_MAX_NAMES - known);
    for (int number = known + 1; number <= count && !bits->failed; number++) {
        char text[BITS_MAX_TEXT + 1];
        bits_read_text(bits, text);
        bits->failed |= wire_names_number(names, text) != number;
    }
    return count;
}

static int32_t read_offset_from(BitReader *bits, int32_t start)
{
    return (int32_t)((uint32_t)start + (uint32_t)bits_read_signed(bits));
}

static int32_t read_cell(BitReader *bits, WireKind kind, int32_t old, Tick now)
{
    if (kind == WIRE_TICK) {
        return bits_read(bits, 1) ? read_offset_from(bits, now) : 0;
    }
    return kind == WIRE_FLAG ? !old : read_offset_from(bits, old);
}

/* Changes `row` in place, and adds it to the snapshot. */
static void read_row(BitReader *bits, Snapshot *snapshot, int table, int32_t *row)
{
    const WireTable *shape = &snapshot->schema->tables[table];
    for (int column = 0; bits_read(bits, 1); column++) {
        while (column < shape->column_count && !bits_read(bits, 1)) {
            column++;
        }
        if (column == shape->column_count) {
            bits->failed = true;
            return;
        }
        row[column + 1] =
            read_cell(bits, shape->columns[column].kind, row[column + 1], snapshot->tick);
    }

    int count = snapshot->row_counts[table];
    bits->failed |= count == WIRE_MAX_ROWS || row[0] < 0;
    bits->failed |= count > 0 && row[0] <= snapshot_row(snapshot, table, count - 1)[0];
    if (!bits->failed) {
        memcpy(snapshot_add(snapshot, table, row[0]), row, sizeof *row * (shape->column_count + 1));
    }
}

static FrameRowStep read_step(BitReader *bits)
{
    if (!bits_read(bits, 1)) {
        return FRAME_ROW_KEPT;
    }
    if (!bits_read(bits, 1)) {
        return FRAME_ROW_REMOVED;
    }
    return bits_read(bits, 1) ? FRAME_ROW_END : FRAME_ROW_ADDED;
}

static void read_table(BitReader *bits, const Snapshot *baseline, Snapshot *snapshot, int table)
{
    const WireTable *shape = &snapshot->schema->tables[table];
    int old_count = snapshot_lasting_rows(baseline, table);
    int old_index = 0;
    int32_t row[WIRE_MAX_COLUMNS + 1] = {-1};

    for (FrameRowStep step = read_step(bits); step != FRAME_ROW_END && !bits->failed;
         step = read_step(bits)) {
        if (step == FRAME_ROW_ADDED) {
            uint32_t gap = shape->is_transient ? 0 : bits_read_unsigned(bits);
            row[0] = (int32_t)((uint32_t)row[0] + 1 + gap);
            read_row(bits, snapshot, table, row);
        } else if (old_index == old_count) {
            bits->failed = true;
        } else if (step == FRAME_ROW_KEPT) {
            const int32_t *old_row = snapshot_row(baseline, table, old_index++);
            memcpy(row, old_row, sizeof *row * (shape->column_count + 1));
            read_row(bits, snapshot, table, row);
        } else {
            old_index++;
        }
    }
    bits->failed |= old_index != old_count;
}

static void read_snapshot(BitReader *bits, const Snapshot *baseline, Snapshot *snapshot)
{
    Tick since = baseline ? baseline->tick : 0;
    snapshot->tick = since + bits_read_count(bits, INT32_MAX - since);
    snapshot_clear(snapshot);
    snapshot->name_count = read_names(bits, snapshot->names, baseline ? baseline->name_count : 0);

    for (int table = 0; table < snapshot->schema->table_count; table++) {
        if (bits_read(bits, 1)) {
            read_table(bits, baseline, snapshot, table);
        } else if (snapshot_lasting_rows(baseline, table) > 0) {
            const Buffer *rows = &baseline->rows[table];
            buffer_append(&snapshot->rows[table], rows->data, rows->size);
            snapshot->row_counts[table] = baseline->row_counts[table];
        }
    }
}

bool frame_decode(FrameDecoder *decoder, Bytes frame)
{
    BitReader bits = {.input = frame};
    uint32_t kind = bits_read(&bits, 8);
    if (kind == FRAME_KEYFRAME) {
        start_over(decoder, &bits);
    } else if (kind != FRAME_DELTA || !decoder->current) {
        decoder->current = NULL;
        return false;
    }
    Snapshot *next = &decoder->snapshots[decoder->current == &decoder->snapshots[0]];
    read_snapshot(&bits, decoder->current, next);
    decoder->current = bits.failed ? NULL : next;
    return !bits.failed;
}

bool frame_decode_from(FrameDecoder *decoder, Bytes frame, const Snapshot *baseline,
                       Snapshot *result)
{
    BitReader bits = {.input = frame};
    if (bits_read(&bits, 8) != (baseline ? FRAME_DELTA : FRAME_KEYFRAME)) {
        return false;
    }
    if (!baseline && decoder->schema.table_count == 0) {
        start_over(decoder, &bits);
    } else if (!baseline) {
        Region unwanted = {0};
        read_schema(&bits, &unwanted);
        region_free(&unwanted);
    }
    result->schema = &decoder->schema;
    result->names = &decoder->names;
    read_snapshot(&bits, baseline, result);
    return !bits.failed;
}

void frame_decoder_free(FrameDecoder *decoder)
{
    for (size_t i = 0; i < COUNT_OF(decoder->snapshots); i++) {
        snapshot_free(&decoder->snapshots[i]);
    }
    wire_names_free(&decoder->names);
    region_free(&decoder->region);
    *decoder = (FrameDecoder){0};
}
