#include "match_room.h"

#include "archive.h"
#include "base/memory.h"
#include "options.h"
#include "runtime/log.h"
#include "wire/frame.h"
#include "json/frame.h"

enum {
    RETRY_TICKS = TICKS_PER_SECOND
};

/* It outlives its room until the store has finished with it. */
typedef struct {
    Game *game;
    Room *room; /* NULL once that has closed. */
    Store *store;
    const Snapshot *shown; /* The frame that was published last. */

    MatchState stored_state;
    int stored_rounds;

    bool is_concluding; /* The store's thread is reading the game. */
    bool is_concluded;
    int failures;
    Tick retry_in;
} LiveMatch;

static void publish(LiveMatch *live)
{
    live->shown = live->game->hosted->film.latest;
    room_publish(live->room);
}

static void encode_keyframe(Room *room, StreamForm form, Buffer *out)
{
    const LiveMatch *live = room_state(room);
    if (form == FORM_JSON) {
        json_frame_encode(NULL, live->shown, out);
    } else {
        frame_encode(NULL, live->shown, out);
    }
}

static void encode_delta(Room *room, StreamForm form, Buffer *out)
{
    const LiveMatch *live = room_state(room);
    const Hosted *hosted = live->game->hosted;
    if (form == FORM_JSON) {
        json_frame_encode(hosted->film.previous, hosted->film.latest, out);
    } else {
        buffer_append(out, hosted->delta.data, hosted->delta.size);
    }
}

/* ---- Progress, which lists filter by and a crash leaves behind ---- */

static bool write_progress(Database *database, void *record)
{
    archive_update(database, record);
    return true;
}

static void free_record(MatchRecord *record)
{
    match_record_free(record);
    free(record);
}

static void after_progress(void *context, const StoreOutcome *outcome)
{
    MatchRecord *record = context;
    if (outcome->status != STORE_OK) {
        log_warning("cannot store the progress of a match", LOG_TEXT("match", record->id),
                    LOG_TEXT("cause", outcome->message));
    }
    free_record(record);
}

static void store_any_progress(LiveMatch *live)
{
    MatchState state = game_state(live->game);
    int rounds = live->game->hosted->match.rounds_closed;
    if (state == live->stored_state && rounds == live->stored_rounds) {
        return;
    }
    MatchRecord *record = NEW(MatchRecord);
    *record = match_record_take(live->game);
    if (store_submit(live->store, STORE_WRITE, write_progress, after_progress, record)) {
        live->stored_state = state;
        live->stored_rounds = rounds;
    } else {
        free_record(record);
    }
}

/* ---- The end ---- */

static void destroy(LiveMatch *live)
{
    game_destroy(live->game);
    free(live);
}

static bool write_conclusion(Database *database, void *context)
{
    const LiveMatch *live = context;
    archive_conclude(database, live->game);
    return true;
}

static void after_conclusion(void *context, const StoreOutcome *outcome)
{
    LiveMatch *live = context;
    const Game *game = live->game;
    const char *state = match_state_names[game_state(game)];
    live->is_concluding = false;
    live->is_concluded = outcome->status == STORE_OK;
    if (live->is_concluded) {
        log_info("match ended", LOG_TEXT("match", game->id), LOG_TEXT("state", state),
                 LOG_TEXT("reason", game->abort_reason));
    } else if (live->failures++ == 0 || !live->room) {
        log_error("cannot store the result of a match", LOG_TEXT("match", game->id),
                  LOG_TEXT("cause", outcome->message));
    }

    if (!live->room) {
        destroy(live);
    } else if (live->is_concluded) {
        publish(live);
        room_close(live->room, state);
    } else {
        live->retry_in = RETRY_TICKS;
    }
}

static void conclude(LiveMatch *live)
{
    live->is_concluding = true;
    store_submit(live->store, STORE_MUST_KEEP, write_conclusion, after_conclusion, live);
}

static void notice_change(LiveMatch *live)
{
    if (hosted_is_over(live->game->hosted)) {
        conclude(live);
    } else {
        store_any_progress(live);
    }
}

/* ---- The room ---- */

static void tick(Room *room)
{
    LiveMatch *live = room_state(room);
    const Hosted *hosted = live->game->hosted;
    if (hosted_is_over(hosted)) {
        if (!live->is_concluding && --live->retry_in <= 0) {
            conclude(live);
        }
        return;
    }
    if (game_step(live->game) && !hosted_is_over(hosted)) {
        publish(live);
    }
    notice_change(live);
}

static void close_room(Room *room, const char *reason)
{
    LiveMatch *live = room_state(room);
    live->room = NULL;
    if (!hosted_is_over(live->game->hosted)) {
        game_abort(live->game, reason);
    }
    if (live->is_concluded) {
        destroy(live);
    } else if (!live->is_concluding) {
        conclude(live);
    }
}

static const RoomKind match_kind = {
    .name = "match",
    .limit = &match_options.max_matches,
    .never_idle = true,
    .tick = tick,
    .encode_keyframe = encode_keyframe,
    .encode_delta = encode_delta,
    .close = close_room,
};

bool match_room_open(Request *request, Game *game)
{
    LiveMatch *live = NEW(LiveMatch);
    live->game = game;
    live->store = server_store(request_server(request));
    live->stored_state = game_state(game);
    live->room = request_create_room(request, (RoomDefinition){&match_kind, live, game->id});
    if (!live->room) {
        free(live);
        return false;
    }
    publish(live);
    return true;
}

Room *match_room_find(Server *server, const char *id)
{
    return room_find(server, &match_kind, id);
}

Game *match_room_find_game(Server *server, const char *id)
{
    const Room *room = match_room_find(server, id);
    const LiveMatch *live = room ? room_state(room) : NULL;
    return live && !hosted_is_over(live->game->hosted) ? live->game : NULL;
}

void match_room_notice_change(Server *server, const Game *game)
{
    notice_change(room_state(match_room_find(server, game->id)));
}
