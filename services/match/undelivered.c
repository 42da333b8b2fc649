/* /v1/webhooks: the operator's view of the webhooks that have not been delivered. */
#include <inttypes.h>

#include "handlers.h"
#include "runtime/clock.h"
#include "store/outbox.h"

static void write_message(JsonWriter *writer, const Row *row)
{
    bool is_given_up = row_is_null(row, "due_at");
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", row_text(row, "id"));
    json_write_text(writer, "type", row_text(row, "type"));
    json_write_text(writer, "subject", row_text(row, "subject"));
    json_write_text(writer, "state", is_given_up ? "given_up" : "pending");
    json_write_time(writer, "created_at", row_int(row, "created_at"));
    if (is_given_up) {
        json_write_null(writer, "due_at");
    } else {
        json_write_time(writer, "due_at", row_int(row, "due_at"));
    }
    json_write_int(writer, "failures", row_int(row, "failures"));
    json_write_text(writer, "last_error", row_text(row, "last_error"));
    json_end_object(writer);
}

static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Page *page = state;
    const Row *row = outbox_list(database, page->after_number, page->limit + 1);
    for (; row && page_add(page, "%" PRId64, row_int(row, "number")); row = row->next) {
        write_message(page->writer, row);
    }
    reply_page(page);
}

void list_webhooks(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_list, NULL, page);
    }
}

static void make_all_due(Request *request, Database *database, void *state)
{
    (void)state;
    int64_t now = clock_unix_milliseconds();
    outbox_hasten(database, now);
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_int(writer, "revived", outbox_revive(database, now));
    json_end_object(writer);
}

void retry_webhooks(Request *request)
{
    request_write(request, make_all_due, NULL, NULL);
}

static void discard(Request *request, Database *database, void *state)
{
    (void)state;
    const char *id = request_parameter(request, "id");
    if (outbox_discard(database, id)) {
        reply_empty(request);
    } else {
        reply_problem(request, 404, "No undelivered webhook has the id \"%s\".", id);
    }
}

void discard_webhook(Request *request)
{
    request_write(request, discard, NULL, NULL);
}
