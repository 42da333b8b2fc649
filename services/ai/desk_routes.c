/* The REST side of desks. */
#include <inttypes.h>

#include "desk_queue.h"
#include "options.h"
#include "runtime/clock.h"

static const char *owner_for(const Request *request)
{
    Caller caller = request_caller(request);
    return caller.role == ROLE_PLAYER ? caller.subject : NULL;
}

/* ---- Creating ---- */

typedef struct {
    const DeskKind *kind;
    Desk *desk; /* NULL once its room has it. */
    char id[ID_SIZE];
    int64_t created_at;
    const char *name;
    const char *document;
} Creation;

static void discard(Request *request, void *state)
{
    const Creation *creation = state;
    Room *room = room_find(request_server(request), &creation->kind->room, creation->id);
    if (creation->desk) {
        desk_free(creation->desk);
    } else if (room && request_failed(request)) {
        room_close(room, "not_stored");
    }
}

static void build(Request *request, void *state)
{
    Creation *creation = state;
    Desk *desk = creation->desk;
    Fault fault;
    desk->state = desk->kind->create(request_document(request), &fault);
    if (!desk->state) {
        reply_fault(request, 422, &fault);
        return;
    }
    const char *name = desk->kind->name ? desk->kind->name(desk->state) : NULL;
    if (name) {
        creation->name = region_text(request_region(request), name);
    }
    if (desk->kind->save) {
        desk->kind->save(desk->state, &(JsonWriter){.buffer = &desk->document});
        creation->document = region_text(request_region(request), buffer_text(&desk->document));
    }
    desk_write_view(desk,
                    reply_created(request, "%s/%s", desk->kind->collection, desk->id)->buffer);
}

static void insert(Request *request, Database *database, void *state)
{
    const Creation *creation = state;
    const char *owner = owner_for(request);
    const Row *owned = database_query(
        database, "SELECT COUNT(*) AS count FROM desks WHERE owner = $1", sql_text(owner));
    if (owned && row_int(owned, "count") >= ai_options.max_player_stored) {
        reply_over_limit(request, 429, &ai_options.max_player_stored,
                         "You have as many towns and maps as a player may. Delete one first.");
        return;
    }
    database_run(database,
                 "INSERT INTO desks (id, kind, owner, name, created_at, revision, document) VALUES "
                 "($1, $2, $3, $4, $5, 0, $6)",
                 sql_text(creation->id), sql_text(creation->kind->room.name), sql_text(owner),
                 sql_text(creation->name), sql_int(creation->created_at),
                 sql_text(creation->document));
}

static void open_built(Request *request, void *state)
{
    Creation *creation = state;
    Desk *desk = creation->desk;
    desk->room = request_create_room(request, (RoomDefinition){&desk->kind->room, desk, desk->id});
    creation->desk = desk->room ? NULL : desk;
    if (desk->room && creation->document) {
        request_write(request, insert, NULL, creation);
    }
}

void desk_create(Request *request, const DeskKind *kind)
{
    Creation *creation = REQUEST_NEW(request, Creation);
    *creation = (Creation){.kind = kind, .created_at = clock_unix_milliseconds()};
    creation->name = json_string_value(json_object_get(request_document(request), "name"));
    id_generate(creation->id);
    creation->desk = desk_new(kind, request_server(request), creation->id, owner_for(request),
                              creation->created_at);
    request_finally(request, discard, creation);
    request_work(request, kind->save ? LANE_LONG : LANE_SHORT, build, open_built, creation);
}

/* ---- Listing ---- */

typedef struct {
    const DeskKind *kind;
    Page page;
} Listing;

static void write_item(JsonWriter *writer, const char *id, const char *name, const char *owner,
                       int64_t created_at)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", id);
    json_write_text(writer, "name", name);
    json_write_text(writer, "owner", owner);
    json_write_time(writer, "created_at", created_at);
    json_end_object(writer);
}

static void list_stored(Request *request, Database *database, void *state)
{
    (void)request;
    Listing *listing = state;
    Page *page = &listing->page;
    const Row *row = database_query(database,
                                    "SELECT number, id, name, owner, created_at FROM desks WHERE "
                                    "kind = $1 AND number < $2 ORDER BY number DESC LIMIT $3",
                                    sql_text(listing->kind->room.name), sql_int(page->below),
                                    sql_int(page->limit + 1));
    for (; row && page_add(page, "%" PRId64, row_int(row, "number")); row = row->next) {
        write_item(page->writer, row_text(row, "id"), row_text(row, "name"), row_text(row, "owner"),
                   row_int(row, "created_at"));
    }
    reply_page(page);
}

static void write_live_item(JsonWriter *writer, Request *request, Room *room)
{
    (void)request;
    const Desk *desk = room_state(room);
    write_item(writer, desk->id, NULL, desk->owner, desk->created_at);
}

void desk_list(Request *request, const DeskKind *kind)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    listing->kind = kind;
    if (!kind->save) {
        reply_rooms(request, &kind->room, write_live_item);
    } else if (request_page(request, NULL, NULL, &listing->page)) {
        request_read(request, list_stored, NULL, listing);
    }
}

/* ---- One desk ---- */

typedef struct Visit Visit;

struct Visit {
    DeskOrder order;
    void (*then)(Request *request, Desk *desk, Visit *visit);
    const Row *stored;
};

static bool refuse_unknown(Request *request, const Visit *visit)
{
    return reply_problem(request, 404, "There is no %s with the id \"%s\".",
                         visit->order.kind->room.name, visit->order.id);
}

static void read_stored(Request *request, Database *database, void *state)
{
    Visit *visit = state;
    visit->stored = database_query(
        database,
        "SELECT owner, created_at, revision, document FROM desks WHERE id = $1 AND kind = $2",
        sql_text(visit->order.id), sql_text(visit->order.kind->room.name));
    if (!visit->stored) {
        refuse_unknown(request, visit);
    }
}

/* Another request may have opened its room while this one read. */
static void open_stored(Request *request, void *state)
{
    Visit *visit = state;
    const DeskKind *kind = visit->order.kind;
    Server *server = request_server(request);
    Room *room = room_find(server, &kind->room, visit->order.id);
    if (!room) {
        const Row *row = visit->stored;
        Desk *desk = desk_new(kind, server, visit->order.id, row_text(row, "owner"),
                              row_int(row, "created_at"));
        desk->revision = row_int(row, "revision");
        buffer_append_text(&desk->document, row_text(row, "document"));
        room = desk->room = room_create(server, (RoomDefinition){&kind->room, desk, desk->id});
        if (!room) {
            desk_free(desk);
            reply_problem(request, 503,
                          "There is no room to load the %s in: the service is stopping, or is at "
                          "--max-rooms, --max-room-bytes or --max-tick-percent.",
                          kind->room.name);
            return;
        }
    }
    visit->then(request, room_state(room), visit);
}

static void visit_desk(Request *request, DeskOrder order, void (*then)(Request *, Desk *, Visit *))
{
    Visit *visit = REQUEST_NEW(request, Visit);
    order.id = order.id ? order.id : request_parameter(request, "id");
    *visit = (Visit){.order = order, .then = then};
    Room *room = room_find(request_server(request), &order.kind->room, order.id);
    if (room) {
        room_note_activity(room);
        then(request, room_state(room), visit);
    } else if (order.kind->save) {
        request_read(request, read_stored, open_stored, visit);
    } else {
        refuse_unknown(request, visit);
    }
}

static bool check_caller(Request *request, const Desk *desk, Audience audience)
{
    return desk_admits(desk, audience, request_caller(request)) ||
           reply_problem(request, 403, "Only the %s's owner may do that.", desk->kind->room.name);
}

static void reply_with_result(Request *request, void *state)
{
    const Job *job = state;
    const Call *call = &job->call;
    Bytes result = buffer_bytes(job->command ? &job->result : &job->view);
    if (job->has_failed && (call->status == 422 || call->fault.pointer[0])) {
        reply_fault(request, call->status, &call->fault);
    } else if (job->has_failed) {
        reply_problem(request, call->status, "%s", call->fault.detail);
    } else if (call->status == 204) {
        reply_empty(request);
    } else if (call->status == 201) {
        json_write_raw(reply_created(request, "%s", call->created), NULL, result);
    } else {
        json_write_raw(reply_json(request, call->status), NULL, result);
    }
}

static void resume_with_result(Desk *desk, Job *job)
{
    if (job->call.created) {
        job->call.created = region_format(&job->region, "%s/%s/%s", desk->kind->collection,
                                          desk->id, job->call.created);
    }
    request_resume(job->request, reply_with_result, job);
}

static void submit_command(Request *request, Desk *desk, Visit *visit)
{
    Job job = {
        .request = request, .finish = resume_with_result, .call.subject = visit->order.subject};
    if (visit->order.command) {
        job.command = desk_find_command(desk->kind, visit->order.command, &job.call.fault);
        job.call.body = request_document(request);
    }
    if (!job.command || check_caller(request, desk, job.command->audience)) {
        request_suspend(request);
        desk_submit(desk, job);
    }
}

void desk_command(Request *request, DeskOrder order)
{
    visit_desk(request, order, submit_command);
}

void desk_show(Request *request, const DeskKind *kind)
{
    desk_command(request, (DeskOrder){.kind = kind});
}

static void open_stream(Request *request, void *room)
{
    reply_stream(request, room);
}

static void resume_with_stream(Desk *desk, Job *job)
{
    if (job->has_failed) {
        resume_with_result(desk, job);
    } else if (desk->room) {
        request_resume(job->request, open_stream, desk->room);
    } else {
        reply_problem(job->request, 503, "Its room closed first. Try again.");
        request_resume(job->request, NULL, NULL);
    }
}

/* The view is kept up only while someone watches, so a joiner first has it made afresh. */
static void show_then_watch(Request *request, Desk *desk, Visit *visit)
{
    (void)visit;
    request_suspend(request);
    desk_submit(desk, (Job){.request = request, .finish = resume_with_stream, .wants_view = true});
}

void desk_watch(Request *request, const DeskKind *kind)
{
    visit_desk(request, (DeskOrder){.kind = kind}, show_then_watch);
}

/* It goes by the row alone, since there may be no room to load the desk in. */
static void erase(Request *request, Database *database, void *state)
{
    const Visit *visit = state;
    Desk stored = {.kind = visit->order.kind};
    const Row *row = database_query(database, "SELECT owner FROM desks WHERE id = $1 AND kind = $2",
                                    sql_text(visit->order.id), sql_text(stored.kind->room.name));
    if (!row) {
        refuse_unknown(request, visit);
        return;
    }
    const char *owner = row_text(row, "owner");
    stored.owner = owner ? region_text(request_region(request), owner) : NULL;
    if (check_caller(request, &stored, AUDIENCE_OWNER)) {
        database_run(database, "DELETE FROM desks WHERE id = $1", sql_text(visit->order.id));
    }
}

static void close_deleted(Request *request, void *state)
{
    const Visit *visit = state;
    Room *room = room_find(request_server(request), &visit->order.kind->room, visit->order.id);
    if (room) {
        room_close(room, "deleted");
    }
    reply_empty(request);
}

static void close_own(Request *request, Desk *desk, Visit *visit)
{
    if (check_caller(request, desk, AUDIENCE_OWNER)) {
        close_deleted(request, visit);
    }
}

void desk_delete(Request *request, const DeskKind *kind)
{
    DeskOrder order = {.kind = kind, .id = request_parameter(request, "id")};
    if (kind->save) {
        Visit *visit = REQUEST_NEW(request, Visit);
        visit->order = order;
        request_write(request, erase, close_deleted, visit);
    } else {
        visit_desk(request, order, close_own);
    }
}
