#include "flock_room.h"

#include "base/memory.h"
#include "base/text.h"
#include "content/flock.h"
#include "runtime/clock.h"
#include "server/forms.h"
#include "json/parse.h"

enum {
    MOST_CREATURES_ON_LOOP = 500,
    MAX_TICKS_OWED = 8, /* Any further behind, a flock loses time rather than race. */
};

/* ---- Stepping ---- */

static bool is_frame_due(const Flock *flock)
{
    return flock->tick % FLOCK_TICKS_PER_FRAME == 0;
}

static void run_steps(void *context)
{
    LiveFlock *live = context;
    for (int i = 0; i < live->steps; i++) {
        flock_step(live->flock, live->step_input);
        live->step_input.deed = DEED_NONE;
    }
    if (is_frame_due(live->flock)) {
        flock_view_capture(&live->view, live->flock);
    }
}

static void publish_any_frame(LiveFlock *live)
{
    if (is_frame_due(live->flock)) {
        film_finish_frame(&live->view.film, live->flock->tick);
        room_publish(live->room);
    }
}

static void take_back(void *context);

/* Steps go no further than the next frame, so that none is missed in catching up. */
static void start_steps(LiveFlock *live)
{
    int until_frame = FLOCK_TICKS_PER_FRAME - live->flock->tick % FLOCK_TICKS_PER_FRAME;
    live->steps = min_int(live->ticks_owed, until_frame);
    live->step_input = live->input;
    if (live->definition.creature_count > MOST_CREATURES_ON_LOOP) {
        Workers *workers = server_workers(room_server(live->room));
        live->is_lent = workers_submit(workers, LANE_SHORT, run_steps, take_back, live);
        if (!live->is_lent) {
            return;
        }
    } else {
        run_steps(live);
        publish_any_frame(live);
    }
    live->ticks_owed -= live->steps;
    live->input.deed = DEED_NONE;
}

static void take_back(void *context)
{
    LiveFlock *live = context;
    live->is_lent = false;
    for (int i = 0; i < live->visitor_count; i++) {
        request_resume(live->visitors[i].request, live->visitors[i].step, live);
    }
    live->visitor_count = 0;
    if (!live->room) {
        live_flock_destroy(live);
        return;
    }
    publish_any_frame(live);
    if (live->ticks_owed > 0) {
        start_steps(live);
    }
}

static void tick(Room *room)
{
    LiveFlock *live = room_state(room);
    live->ticks_owed = min_int(live->ticks_owed + 1, MAX_TICKS_OWED);
    if (!live->is_lent) {
        start_steps(live);
    }
}

void live_flock_visit(Request *request, LiveFlock *live, Step *step)
{
    if (!live->is_lent) {
        step(request, live);
    } else if (live->visitor_count == FLOCK_MAX_VISITORS) {
        reply_problem(request, 503, "%d requests wait for this flock already.", FLOCK_MAX_VISITORS);
    } else {
        live->visitors[live->visitor_count].request = request;
        live->visitors[live->visitor_count++].step = step;
        request_suspend(request);
    }
}

/* ---- Streams ---- */

static void encode_keyframe(Room *room, StreamForm form, Buffer *out)
{
    const LiveFlock *live = room_state(room);
    form_encode_frame(form, NULL, live->view.film.latest, out);
}

static void encode_delta(Room *room, StreamForm form, Buffer *out)
{
    const LiveFlock *live = room_state(room);
    form_encode_frame(form, live->view.film.previous, live->view.film.latest, out);
}

bool live_flock_steer(LiveFlock *live, const json_t *document, const Stream *stream, Fault *fault)
{
    if (!flock_read_input(document, &live->input, fault)) {
        return false;
    }
    if (json_is_array(json_object_get(document, "move"))) {
        live->steering = stream;
    }
    return true;
}

static void receive(Room *room, Stream *stream, Bytes message)
{
    Fault fault;
    if (!room_obeys(room, stream_caller(stream))) {
        fault_set(&fault, "", "Only the flock's owner may steer it. Connect with that ticket.");
        form_send_problem(stream, 403, &fault);
        return;
    }
    json_t *document = json_parse(message, JSON_DEFAULT_DEPTH, &fault);
    if (!document || !live_flock_steer(room_state(room), document, stream, &fault)) {
        form_send_problem(stream, document ? 422 : 400, &fault);
    }
    json_decref(document);
}

/* A player whose connection drops stands still, rather than walk into the fence for ever. */
static void leave(Room *room, Stream *stream)
{
    LiveFlock *live = room_state(room);
    if (live->steering == stream) {
        live->steering = NULL;
        live->input.move = (Vec2){0, 0};
    }
}

/* ---- The room ---- */

static void close_room(Room *room, const char *reason)
{
    (void)reason;
    LiveFlock *live = room_state(room);
    live->room = NULL;
    if (!live->is_lent) {
        live_flock_destroy(live);
    }
}

const RoomKind flock_kind = {
    .name = "flock",
    .tick = tick,
    .encode_keyframe = encode_keyframe,
    .encode_delta = encode_delta,
    .receive = receive,
    .leave = leave,
    .close = close_room,
};

void live_flock_populate(LiveFlock *live)
{
    live->flock = flock_create(&live->definition);
    live->input.food = FOOD_APPLE;
    flock_view_init(&live->view, live->definition.brain);
    flock_view_capture(&live->view, live->flock);
    film_finish_frame(&live->view.film, 0);
}

void live_flock_destroy(LiveFlock *live)
{
    if (live->flock) {
        flock_destroy(live->flock);
        film_free(&live->view.film);
    }
    region_free(&live->region);
    free(live);
}

bool live_flock_open(Request *request, LiveFlock *live)
{
    live->room = request_create_room(request, (RoomDefinition){&flock_kind, live});
    if (!live->room) {
        return false;
    }
    text_copy(live->id, sizeof live->id, room_id(live->room));
    live->created_at = clock_unix_milliseconds();
    room_publish(live->room);
    return true;
}
