#include "server/export.h"

#include "runtime/clock.h"
#include "server/state.h"

enum {
    EXPORT_VERSION = 1
};

typedef struct {
    const ExportSection *section;
    bool is_begun;
    int64_t place;
    JsonWriter *writer;
    size_t reserved;
} Export;

static void write_column(JsonWriter *writer, const Row *row, const char *name, SqlType type)
{
    size_t length = strlen(name);
    if (type == SQL_NULL) {
        json_write_null(writer, name);
    } else if (length > 3 && strcmp(name + length - 3, "_at") == 0) {
        json_write_time(writer, name, row_int(row, name));
    } else if (type == SQL_INTEGER) {
        json_write_int(writer, name, row_int(row, name));
    } else if (type == SQL_REAL) {
        json_write_double(writer, name, row_real(row, name));
    } else if (strcmp(name, "document") == 0) {
        json_write_raw(writer, name, row_bytes(row, name));
    } else {
        json_write_text(writer, name, row_text(row, name));
    }
}

void export_write_columns(JsonWriter *writer, const Row *row)
{
    for (int i = 0; i < row->column_count; i++) {
        if (strcmp(row->names[i], "place") != 0) {
            write_column(writer, row, row->names[i], row->values[i].type);
        }
    }
}

static void read_page(Request *request, Database *database, void *state)
{
    Export *export = state;
    const ExportSection *section = export->section;
    const char *player = request_parameter(request, "id");
    if (!export->is_begun) {
        json_begin_array(export->writer, section->key);
        export->is_begun = true;
    }
    const SqlValue values[] = {sql_text(player), sql_int(export->place),
                               sql_int(section->page_size)};
    const Row *row =
        database_query_with(database, section->sql, values, section->page_size ? 3 : 1);
    int count = 0;
    for (; row; row = row->next, count++) {
        export->place = section->page_size ? row_int(row, "place") : 0;
        if (section->write) {
            section->write(export->writer, database, row, player);
        } else {
            json_begin_object(export->writer, NULL);
            export_write_columns(export->writer, row);
            json_end_object(export->writer);
        }
    }
    if (section->page_size == 0 || count < section->page_size) {
        json_end_array(export->writer);
        *export = (Export){section + 1, .writer = export->writer, .reserved = export->reserved};
    }
}

static void carry_on(Request *request, void *state)
{
    Export *export = state;
    size_t size = export->writer->buffer->size;
    if (!request_reserve_reply(request, size - export->reserved)) {
        return;
    }
    export->reserved = size;
    if (export->section->key) {
        request_read(request, read_page, carry_on, export);
    } else {
        json_end_object(export->writer);
    }
}

void request_export(Request *request, const ExportSection *sections)
{
    const char *service = service_names[request->server->service->id];
    Export *export = REQUEST_NEW(request, Export);
    *export = (Export){sections, .writer = reply_json(request, 200)};
    reply_header(request, "Content-Disposition", "attachment; filename=\"player-%s.json\"",
                 service);
    json_begin_object(export->writer, NULL);
    json_write_int(export->writer, "version", EXPORT_VERSION);
    json_write_text(export->writer, "service", service);
    json_write_text(export->writer, "player", request_parameter(request, "id"));
    json_write_time(export->writer, "exported_at", clock_unix_milliseconds());
    carry_on(request, export);
}
