/* Reading, steering and watching a session. One that is over is always read from the store, so that
 * nobody hears of a result before it is there. */
#include "handlers.h"
#include "server/forms.h"
#include "session_room.h"

static LiveSession *find_room(Request *request)
{
    return session_room_find(request_server(request), request_parameter(request, "id"));
}

static LiveSession *find_under_way(Request *request)
{
    LiveSession *live = find_room(request);
    return live && session_room_catch_up(live) ? live : NULL;
}

static void refuse_as_over(Request *request, Database *database, void *state)
{
    (void)state;
    SessionRecord record;
    if (session_record_find(request, database, &record)) {
        reply_problem(request, 409, "This session is no longer live.");
    }
}

/* On NULL, the reply is made or on its way. */
static LiveSession *require_own_live(Request *request)
{
    LiveSession *live = find_under_way(request);
    if (!live) {
        request_read(request, refuse_as_over, NULL, NULL);
        return NULL;
    }
    return trainee_require_owner(request, live->record.trainee, "session") ? live : NULL;
}

/* ---- Reading ---- */

static void read_stored(Request *request, Database *database, void *state)
{
    (void)state;
    SessionRecord record;
    if (session_record_find(request, database, &record)) {
        session_record_write(reply_json(request, 200), &record);
    }
}

static void reply_session(Request *request, LiveSession *live)
{
    if (live && !session_is_over(live->session)) {
        session_record_update(&live->record, live->session);
        session_record_write(reply_json(request, 200), &live->record);
    } else {
        request_read(request, read_stored, NULL, NULL);
    }
}

void show_session(Request *request)
{
    reply_session(request, find_under_way(request));
}

typedef struct {
    SessionFilter filter;
    SessionState state;
    bool has_state;
    Page page;
} Listing;

static const JsonField listing_fields[] = {
    FIELD_MERGED(Listing, filter.terms, &board_filter_shape),
    FIELD_TEXT(Listing, filter.trainee, DEFAULT_TEXT("")),
    FIELD_ENUM(Listing, state, session_state_names, GIVEN(Listing, has_state)),
};
static const JsonShape listing_shape = SHAPE(Listing, listing_fields);

static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Listing *listing = state;
    listing->filter.board = "";
    listing->filter.state = listing->has_state ? session_state_names[listing->state] : "";
    session_record_reply_page(database, &listing->filter, &listing->page);
}

void list_sessions(Request *request)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    if (request_page(request, &listing_shape, listing, &listing->page)) {
        request_read(request, read_list, NULL, listing);
    }
}

void show_session_areas(Request *request)
{
    const LiveSession *live = find_under_way(request);
    if (live) {
        run_write_areas(session_run(live->session),
                        reply_bytes(request, 200, "text/plain; charset=utf-8"));
    } else {
        request_read(request, refuse_as_over, NULL, NULL);
    }
}

/* ---- Steering ---- */

static void set_paused(Request *request, bool paused)
{
    LiveSession *live = require_own_live(request);
    if (live) {
        session_room_set_paused(live, paused);
        reply_session(request, live);
    }
}

void pause_session(Request *request)
{
    set_paused(request, true);
}

void resume_session(Request *request)
{
    set_paused(request, false);
}

#define HAS_ENDED "The session has ended, and its result will be stored when the database takes it."

static void read_result(Request *request, Database *database, void *state)
{
    (void)state;
    SessionRecord record;
    if (!session_record_find(request, database, &record) ||
        !trainee_require_owner(request, record.trainee, "session")) {
        return;
    }
    if (record.ended_at) {
        session_record_write(reply_json(request, 200), &record);
    } else {
        reply_problem(request, 503, HAS_ENDED);
    }
}

void end_session(Request *request)
{
    LiveSession *live = find_room(request);
    if (live) {
        if (!trainee_require_owner(request, live->record.trainee, "session")) {
            return;
        }
        session_room_end(live, "request");
        request_note_effect(request, HAS_ENDED);
    }
    request_read(request, read_result, NULL, NULL);
}

void post_session_inputs(Request *request)
{
    LiveSession *live = require_own_live(request);
    if (!live) {
        return;
    }
    Buffer ack = {0};
    Fault fault;
    int status = session_room_take_input(live, request_document(request), &ack, &fault);
    if (status == 0) {
        json_write_raw(reply_json(request, 200), NULL, buffer_bytes(&ack));
    } else {
        reply_fault(request, status, &fault);
    }
    buffer_free(&ack);
}

/* ---- Watching ---- */

typedef struct {
    bool debug;
    SessionRecord record;
    Bytes last_frame;
} Watching;

static const JsonField watching_fields[] = {FIELD_BOOL(Watching, debug)};
static const JsonShape watching_shape = SHAPE(Watching, watching_fields);

static void read_last_frame(Request *request, Database *database, void *state)
{
    Watching *watching = state;
    if (!session_record_find(request, database, &watching->record)) {
        return;
    }
    const Row *row =
        database_query(database, "SELECT last_frame FROM session_replays WHERE session = $1",
                       sql_text(watching->record.id));
    if (row) {
        watching->last_frame = row_bytes(row, "last_frame");
    } else {
        reply_problem(request, 409, "This session was cut off by a crash, and left no frames.");
    }
}

static void send_last_frame(Request *request, void *state)
{
    const Watching *watching = state;
    Stream *stream = reply_stream(request, NULL);
    form_send_keyframe(stream, watching->last_frame);
    stream_end(stream, watching->record.state);
}

void watch_session(Request *request)
{
    Watching *watching = REQUEST_NEW(request, Watching);
    if (!request_query(request, &watching_shape, watching)) {
        return;
    }
    LiveSession *live = find_room(request);
    if (!live) {
        request_read(request, read_last_frame, send_last_frame, watching);
        return;
    }
    Stream *stream = reply_stream(request, live->room);
    if (watching->debug) {
        session_room_add_debugger(live, stream);
    }
}
