#include "queues.h"

#include "announcements.h"
#include "launch.h"
#include "lookup.h"
#include "queue_handlers.h"
#include "ranking/rating.h"

/* ---- Reading ---- */

static const Row *find_stored(Database *database, const char *name)
{
    return database_query(database, "SELECT document FROM queues WHERE name = $1", sql_text(name));
}

QueueLookup queues_find(Database *database, const char *name, Region *region, Queue *queue)
{
    const Row *row = find_stored(database, name);
    if (!row && strcmp(name, USUAL_QUEUE) != 0) {
        return QUEUE_MISSING;
    }
    Bytes text = row ? row_bytes(row, "document")
                     : (Bytes){(const uint8_t *)usual_queue_document, strlen(usual_queue_document)};
    Fault ignored;
    return queue_parse(text, region, queue, &ignored) ? QUEUE_FOUND : QUEUE_UNREADABLE;
}

/* Rows of `name`, in order, without the usual queue's. */
static const Row *list_names(Database *database, const char *after, int limit)
{
    return database_query(
        database, "SELECT name FROM queues WHERE name > $1 AND name <> $2 ORDER BY name LIMIT $3",
        sql_text(after), sql_text(USUAL_QUEUE), sql_int(limit));
}

static bool refuse_name(Request *request, Database *database, const char *name)
{
    NearestName nearest = {.given = name};
    nearest_name_offer(&nearest, USUAL_QUEUE);
    return lookup_refuse_name(request, "queue", nearest,
                              list_names(database, "", NAMES_SUGGESTED_FROM));
}

bool queues_require(Request *request, Database *database, Queue *queue)
{
    const char *name = request_parameter(request, "name");
    switch (queues_find(database, name, request_region(request), queue)) {
    case QUEUE_FOUND:
        return true;
    case QUEUE_MISSING:
        return refuse_name(request, database, name);
    default:
        return reply_problem(request, 503, "This queue was stored by a later version of Fracas.");
    }
}

static void write_queue(JsonWriter *writer, Database *database, const char *name,
                        const Queue *queue)
{
    const Row *waiting = database_query(
        database,
        "SELECT COUNT(*) AS players FROM queue_players WHERE state = 'waiting' AND queue = $1",
        sql_text(name));
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", name);
    json_write_text(writer, "name", name);
    json_write_bool(writer, "builtin", !find_stored(database, name));
    json_encode_members(writer, &queue_shape, queue);
    json_write_int(writer, "waiting", waiting ? row_int(waiting, "players") : 0);
    json_end_object(writer);
}

static void add_to_page(Page *page, Database *database, const char *name, const char *key)
{
    Queue queue;
    if (page_add(page, "%s", key) &&
        queues_find(database, name, database_region(database), &queue) == QUEUE_FOUND) {
        write_queue(page->writer, database, name, &queue);
    }
}

static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Page *page = state;
    if (!page->after) {
        add_to_page(page, database, USUAL_QUEUE, "");
    }
    const Row *names = list_names(database, page->after ? page->after : "", page->limit + 1);
    for (const Row *row = names; row; row = row->next) {
        add_to_page(page, database, row_text(row, "name"), row_text(row, "name"));
    }
    reply_page(page);
}

void list_queues(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_list, NULL, page);
    }
}

static void read_queue(Request *request, Database *database, void *state)
{
    (void)state;
    Queue queue;
    if (queues_require(request, database, &queue)) {
        write_queue(reply_json(request, 200), database, request_parameter(request, "name"), &queue);
    }
}

void show_queue(Request *request)
{
    request_read(request, read_queue, NULL, NULL);
}

/* ---- Changing. The matchmaker's next pass sends away those whom a change shuts out ---- */

typedef struct {
    Request *request;
    const char *name;
    Queue queue;
} Change;

static const JsonField name_fields[] = {FIELD_IDENTIFIER(Change, name)};
static const JsonShape name_shape = SHAPE(Change, name_fields);

static void store_queue(Request *request, Database *database, void *state)
{
    const Change *change = state;
    Buffer text = {0};
    json_encode(&(JsonWriter){.buffer = &text}, NULL, &queue_shape, &change->queue);
    bool is_new = strcmp(change->name, USUAL_QUEUE) != 0 && !find_stored(database, change->name);
    database_run(database,
                 "INSERT INTO queues (name, document) VALUES ($1, $2)"
                 " ON CONFLICT (name) DO UPDATE SET document = $2",
                 sql_text(change->name), sql_text_bytes(buffer_bytes(&text)));
    buffer_free(&text);
    JsonWriter *writer =
        is_new ? reply_created(request, "/v1/queues/%s", change->name) : reply_json(request, 200);
    write_queue(writer, database, change->name, &change->queue);
}

static void keep(Request *request, void *change)
{
    request_write(request, store_queue, NULL, change);
}

static void after_trial(void *context, const Built *built)
{
    Change *change = context;
    if (!built->game) {
        Built refusal = *built;
        fault_within(&refusal.fault, "/match");
        building_refuse(change->request, &refusal);
    }
    request_resume(change->request, keep, change);
}

/* Builds a match of full teams, so that the operator hears of a mistake before any player does. */
static void try_match(Request *request, Change *change)
{
    QueuedPlayer players[MAX_PLAYERS];
    TeamLayout layout = change->queue.layout;
    for (int i = 0; i < teams_seats(layout); i++) {
        players[i] = (QueuedPlayer){.id = region_format(request_region(request), "p%d", i),
                                    .team = i / layout.team_size,
                                    .rating = RATING_NEW_MU};
    }
    json_t *match = queue_match_request(&change->queue, players, teams_seats(layout));
    request_suspend(request);
    Launch trial = {.request = match, .only_checks = true, .done = after_trial, .context = change};
    match_launch(request_server(request), trial);
    json_decref(match);
}

/* What GET gives may be sent back as it is. */
static bool read_body(Request *request, Queue *queue)
{
    static const char *const shown_only[] = {"id", "name", "builtin", "waiting"};
    json_t *body = json_deep_copy(request_document(request));
    for (size_t i = 0; i < COUNT_OF(shown_only); i++) {
        json_object_del(body, shown_only[i]);
    }
    Fault fault;
    bool is_read = json_decode(&queue_shape, body, queue, request_region(request), &fault);
    json_decref(body);
    return is_read || reply_fault(request, 422, &fault);
}

void put_queue(Request *request)
{
    Change *change = REQUEST_NEW(request, Change);
    change->request = request;
    if (!request_path(request, &name_shape, change) || !read_body(request, &change->queue)) {
        return;
    }
    if (strcmp(change->name, "me") == 0) {
        reply_bad_parameter(request, "name", "/v1/queues/me is a player's own status.");
    } else if (change->queue.source == SOURCE_REPORTED && !announcements_are_sent()) {
        Fault fault;
        fault_set(&fault, "/match/source",
                  "A studio hears of its matches by webhook. Start with --webhook-url.");
        reply_fault(request, 422, &fault);
    } else {
        try_match(request, change);
    }
}

static void erase_queue(Request *request, Database *database, void *state)
{
    (void)state;
    const char *name = request_parameter(request, "name");
    if (database_run(database, "DELETE FROM queues WHERE name = $1", sql_text(name)) > 0) {
        reply_empty(request);
    } else if (strcmp(name, USUAL_QUEUE) == 0) {
        reply_problem(request, 409, "This queue is built in. To close it, PUT {\"open\": false}.");
    } else {
        refuse_name(request, database, name);
    }
}

void delete_queue(Request *request)
{
    request_write(request, erase_queue, NULL, NULL);
}
