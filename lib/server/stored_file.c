#include "server/stored_file.h"

typedef struct {
    const char *size_query;
    size_t size;
    StoreStep *read;
    Step *then;
    void *state;
} Reading;

static void read_size(Request *request, Database *database, void *state)
{
    Reading *reading = state;
    const Row *row =
        database_query(database, reading->size_query, sql_text(request_parameter(request, "id")));
    reading->size = row ? (size_t)row_int(row, "size") : 0;
}

static void read_if_it_fits(Request *request, void *state)
{
    const Reading *reading = state;
    if (request_reserve_reply(request, reading->size)) {
        request_read(request, reading->read, reading->then, reading->state);
    }
}

void request_read_file(Request *request, const char *size_query, StoreStep *read, Step *then,
                       void *state)
{
    Reading *reading = REQUEST_NEW(request, Reading);
    *reading = (Reading){.size_query = size_query, .read = read, .then = then, .state = state};
    request_read(request, read_size, read_if_it_fits, reading);
}
