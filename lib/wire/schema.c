#include "wire/schema.h"

#include <string.h>

int wire_table_named(const WireSchema *schema, const char *name)
{
    for (int table = 0; table < schema->table_count; table++) {
        if (strcmp(schema->tables[table].name, name) == 0) {
            return table;
        }
    }
    return -1;
}

int wire_cell_named(const WireTable *table, const char *name)
{
    for (int column = 0; column < table->column_count; column++) {
        if (strcmp(table->columns[column].name, name) == 0) {
            return column + 1;
        }
    }
    return -1;
}
