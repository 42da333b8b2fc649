#include "session_room.h"

#include "base/memory.h"
#include "options.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "server/budget.h"
#include "server/forms.h"
#include "session_archive.h"
#include "session_messages.h"
#include "json/parse.h"

enum {
    RETRY_TICKS = TICKS_PER_SECOND,
    FRAMES_A_DEBUG_MESSAGE = 6,
};

static LiveSession *unstored;

int64_t session_room_wall(void)
{
    return (int64_t)(clock_steady() * 1000);
}

static void destroy(LiveSession *live)
{
    session_destroy(live->session);
    region_free(&live->region);
    buffer_free(&live->setup);
    buffer_free(&live->run_setup);
    free(live->debuggers);
    free(live);
}

/* ---- Frames ---- */

static void publish(LiveSession *live)
{
    live->shown = live->session->film.latest;
    room_publish(live->room);
}

static void encode_keyframe(Room *room, StreamForm form, Buffer *out)
{
    const LiveSession *live = room_state(room);
    form_encode_frame(form, NULL, live->shown, out);
}

static void encode_delta(Room *room, StreamForm form, Buffer *out)
{
    const LiveSession *live = room_state(room);
    const Film *film = &live->session->film;
    form_encode_frame(form, film->previous, film->latest, out);
}

void session_room_add_debugger(LiveSession *live, Stream *stream)
{
    live->debuggers =
        memory_resize(live->debuggers, live->debugger_count + 1, sizeof *live->debuggers);
    live->debuggers[live->debugger_count++] = stream;
}

static void forget_debugger(Room *room, Stream *stream)
{
    LiveSession *live = room_state(room);
    for (int i = 0; i < live->debugger_count; i++) {
        if (live->debuggers[i] == stream) {
            live->debuggers[i] = live->debuggers[--live->debugger_count];
        }
    }
}

static void send_debug(LiveSession *live)
{
    Buffer message = {0};
    session_messages_write_debug(live->session, &message);
    for (int i = 0; i < live->debugger_count; i++) {
        form_send_json(live->debuggers[i], buffer_bytes(&message));
    }
    buffer_free(&message);
}

/* ---- The end ---- */

static bool write_result(Database *database, void *context)
{
    const LiveSession *live = context;
    session_archive_conclude(database, &(SessionResult){
                                           .record = &live->record,
                                           .session = live->session,
                                           .run_setup = buffer_bytes(&live->run_setup),
                                           .resets = live->resets,
                                       });
    return true;
}

static void after_result(void *context, const StoreOutcome *outcome)
{
    LiveSession *live = context;
    const SessionRecord *record = &live->record;
    live->is_concluding = false;
    live->is_concluded = outcome->status == STORE_OK;
    if (live->is_concluded) {
        log_info("session ended", LOG_TEXT("session", record->id), LOG_TEXT("state", record->state),
                 LOG_TEXT("abort_reason", record->abort_reason));
    } else if (live->failures++ == 0) {
        log_error("cannot store the result of a session", LOG_TEXT("session", record->id),
                  LOG_TEXT("cause", outcome->message));
    }

    if (!live->room && live->is_concluded) {
        destroy(live);
    } else if (!live->room) {
        live->next_unstored = unstored;
        unstored = live;
    } else if (live->is_concluded) {
        publish(live);
        room_close(live->room, record->state);
    } else {
        live->retry_in = RETRY_TICKS;
    }
}

void session_room_end(LiveSession *live, const char *abort_reason)
{
    SessionRecord *record = &live->record;
    if (!record->ended_at) {
        session_abort(live->session, session_room_wall());
        session_record_update(record, live->session);
        record->abort_reason = live->session->state == SESSION_FINISHED ? NULL : abort_reason;
        record->ended_at = clock_unix_milliseconds();
    }
    if (!live->is_concluding) {
        live->is_concluding = true;
        store_submit(live->store, STORE_MUST_KEEP, write_result, after_result, live);
    }
}

void session_room_retry_unstored(void)
{
    for (; unstored; unstored = unstored->next_unstored) {
        session_room_end(unstored, NULL);
    }
}

void session_room_drop_unstored(void)
{
    while (unstored) {
        LiveSession *live = unstored;
        unstored = live->next_unstored;
        log_error("stopped without the result of a session", LOG_TEXT("session", live->record.id));
        destroy(live);
    }
}

/* For after anything that moves the clock. */
static bool goes_on(LiveSession *live)
{
    if (session_is_over(live->session) && !live->record.ended_at) {
        session_room_end(live, NULL);
    }
    return !live->record.ended_at;
}

bool session_room_catch_up(LiveSession *live)
{
    session_advance(live->session, session_room_wall());
    return goes_on(live);
}

/* ---- Pausing. The store hears of it only for the sake of lists ---- */

typedef struct {
    char id[ID_SIZE];
    SessionState state;
    Millis time;
} StateNote;

static bool write_note(Database *database, void *context)
{
    const StateNote *note = context;
    session_archive_note_state(database, note->id, note->state, note->time);
    return true;
}

static void free_note(void *note, const StoreOutcome *outcome)
{
    (void)outcome;
    free(note);
}

void session_room_set_paused(LiveSession *live, bool paused)
{
    Session *session = live->session;
    SessionState before = session->state;
    live->last_heard = session_room_wall();
    if (paused) {
        session_pause(session, live->last_heard);
    } else {
        session_resume(session, live->last_heard);
    }
    if (goes_on(live) && session->state != before) {
        StateNote *note = NEW(StateNote);
        *note = (StateNote){.state = session->state, .time = session->time};
        memcpy(note->id, live->record.id, ID_SIZE);
        if (!store_submit(live->store, STORE_WRITE, write_note, free_note, note)) {
            free(note);
        }
    }
}

/* ---- Input ---- */

int session_room_take_input(LiveSession *live, const json_t *document, Buffer *ack, Fault *fault)
{
    live->last_heard = session_room_wall();
    int status = session_messages_take_input(live->session, live->last_heard, document, ack, fault);
    goes_on(live);
    return status;
}

static int take_message(Room *room, Stream *stream, Bytes message, Buffer *ack, Fault *fault)
{
    if (!room_obeys(room, stream_caller(stream))) {
        fault_set(fault, "", "Only its owner may play a session. Open the stream with a ticket.");
        return 403;
    }
    json_t *document = json_parse(message, JSON_DEFAULT_DEPTH, fault);
    int status = document ? session_room_take_input(room_state(room), document, ack, fault) : 400;
    json_decref(document);
    return status;
}

static void receive(Room *room, Stream *stream, Bytes message)
{
    Buffer ack = {0};
    Fault fault;
    int status = take_message(room, stream, message, &ack, &fault);
    if (status == 0) {
        form_send_json(stream, buffer_bytes(&ack));
    } else {
        form_send_problem(stream, status, &fault);
    }
    buffer_free(&ack);
}

/* ---- The room ---- */

static bool is_abandoned(const LiveSession *live)
{
    int64_t silence = session_room_wall() - live->last_heard;
    return silence >= (int64_t)trainer_options.session_idle_seconds * 1000;
}

static void count_memory(LiveSession *live)
{
    Server *server = room_server(live->room);
    Session *session = live->session;
    budget_hold(server, BUDGET_ROOMS, &live->held_bytes,
                session->frames.size + session->journal.size);
    session->keeps_no_more_frames |= budget_is_spent(server, BUDGET_ROOMS);
}

static void tick(Room *room)
{
    LiveSession *live = room_state(room);
    if (!session_room_catch_up(live)) {
        if (!live->is_concluding && --live->retry_in <= 0) {
            session_room_end(live, NULL);
        }
    } else if (is_abandoned(live)) {
        session_room_end(live, "abandoned");
    } else {
        count_memory(live);
        session_make_frame(live->session);
        publish(live);
        if (live->debugger_count > 0 && live->shown->tick % FRAMES_A_DEBUG_MESSAGE == 0) {
            send_debug(live);
        }
    }
}

static void close_room(Room *room, const char *reason)
{
    LiveSession *live = room_state(room);
    budget_hold(room_server(room), BUDGET_ROOMS, &live->held_bytes, 0);
    live->room = NULL;
    if (live->is_concluded) {
        destroy(live);
    } else {
        /* A session does not move with its lease. */
        session_room_end(live, strcmp(reason, "moved") == 0 ? "shutdown" : reason);
    }
}

const RoomKind session_kind = {
    .name = "session",
    .never_idle = true,
    .tick = tick,
    .encode_keyframe = encode_keyframe,
    .encode_delta = encode_delta,
    .receive = receive,
    .leave = forget_debugger,
    .close = close_room,
};

bool session_room_open(Request *request, LiveSession *live)
{
    live->room =
        request_create_room(request, (RoomDefinition){&session_kind, live, live->record.id});
    if (!live->room) {
        destroy(live);
        return false;
    }
    live->store = server_store(request_server(request));
    live->last_heard = session_room_wall();
    publish(live);
    return true;
}

LiveSession *session_room_find(Server *server, const char *id)
{
    const Room *room = room_find(server, &session_kind, id);
    return room ? room_state(room) : NULL;
}
