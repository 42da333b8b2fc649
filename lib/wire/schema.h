/* What a stream shows, described as tables. A row is a struct of int32_t cells whose first is its
 * `id`. Every keyframe carries the schema, so a client or a stored replay needs no other knowledge
 * of it, and a table or a column can be added without breaking either. */
#pragma once

#include "base/basics.h"

enum {
    WIRE_MAX_TABLES = 32,
    WIRE_MAX_COLUMNS = 48,
    WIRE_MAX_ROWS = 1 << 16,
};

/* These numbers are part of the binary form. */
typedef enum {
    WIRE_NUMBER = 0, /* The value times the column's scale. */
    WIRE_FLAG = 1,
    WIRE_NAME = 2,  /* A place in the stream's WireNames; 0 is none. */
    WIRE_TICK = 3,  /* A moment, sent as its distance from the frame's own; 0 is none. */
    WIRE_INDEX = 4, /* The id of some row, such as a player's seat; -1 is none. */
    WIRE_KIND_COUNT,
} WireKind;

typedef struct {
    const char *name;
    WireKind kind;
    int scale;
} WireColumn;

typedef struct {
    const char *name;
    const WireColumn *columns; /* Those that change most come first, which shortens a delta. */
    int column_count;
    bool is_transient; /* Its rows are events: each belongs to one frame, and has no id. */
} WireTable;

typedef struct {
    const WireTable *tables;
    int table_count;
} WireSchema;

/* For a client, which learns the schema from a keyframe. Each gives -1 when there is none. */
int wire_table_named(const WireSchema *schema, const char *name);

/* The column's place among a row's cells, where the id has place 0. */
int wire_cell_named(const WireTable *table, const char *name);

/* Describes a member of a row struct, and puts the description at that member's place. */
#define WIRE_COLUMN(Row, member, kind, scale)                                                      \
    [offsetof(Row, member) / sizeof(int32_t) - 1] = {#member, (kind), (scale)}

#define WIRE_TABLE(name_, columns_)                                                                \
    .name = (name_), .columns = (columns_), .column_count = COUNT_OF(columns_)
