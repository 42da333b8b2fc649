#include "match_room.h"

#include "archive.h"
#include "base/memory.h"
#include "content/report.h"
#include "messages.h"
#include "options.h"
#include "runtime/log.h"
#include "turns.h"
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

    Stream **followers; /* The streams that want directives. */
    int follower_count;

    MatchState stored_state;
    int stored_rounds;

    bool is_concluding; /* The store's thread is reading the game. */
    bool is_concluded;
    int failures;
    Tick retry_in;
} LiveMatch;

static void publish(LiveMatch *live)
{
    live->shown = game_film(live->game)->latest;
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
    const Film *film = game_film(live->game);
    const Hosted *hosted = live->game->hosted;
    if (form == FORM_JSON) {
        json_frame_encode(film->previous, film->latest, out);
    } else if (hosted) {
        buffer_append(out, hosted->delta.data, hosted->delta.size);
    } else {
        frame_encode(film->previous, film->latest, out);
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
    game_release(live->game);
    free(live->followers);
    free(live);
}

static bool write_conclusion(Database *database, void *context)
{
    const LiveMatch *live = context;
    archive_catch_up(database, live->game);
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
    if (game_is_over(live->game)) {
        conclude(live);
    } else if (live->game->hosted) {
        store_any_progress(live);
    }
}

/* ---- The room ---- */

static bool has_gone_silent(const Game *game)
{
    return game->reported && game->silent_for >= game->request.silence && !turns_is_taken(game->id);
}

static void tick(Room *room)
{
    LiveMatch *live = room_state(room);
    Game *game = live->game;
    if (game_is_over(game)) {
        if (!live->is_concluding && --live->retry_in <= 0) {
            conclude(live);
        }
        return;
    }
    if (has_gone_silent(game)) {
        game_abort(game, "silence");
    } else if (game_step(game) && !game_is_over(game)) {
        publish(live);
    }
    notice_change(live);
}

static void forget_follower(Room *room, Stream *stream)
{
    LiveMatch *live = room_state(room);
    for (int i = 0; i < live->follower_count; i++) {
        if (live->followers[i] == stream) {
            live->followers[i] = live->followers[--live->follower_count];
        }
    }
}

static void close_room(Room *room, const char *reason)
{
    LiveMatch *live = room_state(room);
    live->room = NULL;
    if (live->game->hosted && !game_is_over(live->game)) {
        game_abort(live->game, reason);
    }
    if (live->is_concluded || !game_is_over(live->game)) {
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
    .leave = forget_follower,
    .close = close_room,
};

static RoomDefinition define_room(Server *server, Game *game)
{
    LiveMatch *live = NEW(LiveMatch);
    live->game = game_hold(game);
    live->store = server_store(server);
    live->stored_state = game_state(game);
    return (RoomDefinition){&match_kind, live, game->id};
}

static bool move_in(LiveMatch *live, Room *room)
{
    if (!room) {
        destroy(live);
        return false;
    }
    live->room = room;
    publish(live);
    return true;
}

bool match_room_open(Request *request, Game *game)
{
    RoomDefinition definition = define_room(request_server(request), game);
    return move_in(definition.state, request_create_room(request, definition));
}

void match_room_reopen(Server *server, Game *game)
{
    RoomDefinition definition = define_room(server, game);
    definition.is_restored = true;
    move_in(definition.state, room_create(server, definition));
}

Room *match_room_find(Server *server, const char *id)
{
    return room_find(server, &match_kind, id);
}

Game *match_room_find_game(Server *server, const char *id)
{
    const Room *room = match_room_find(server, id);
    const LiveMatch *live = room ? room_state(room) : NULL;
    return live && !game_is_over(live->game) ? live->game : NULL;
}

void match_room_notice_change(Server *server, const Game *game)
{
    notice_change(room_state(match_room_find(server, game->id)));
}

void match_room_notice_events(Server *server, const Game *game, const Consequences *consequences)
{
    Room *room = match_room_find(server, game->id);
    if (!room) {
        return;
    }
    LiveMatch *live = room_state(room);
    const NumberedDirective *directives = (const NumberedDirective *)consequences->directives.data;
    Buffer document = {0};
    for (size_t i = 0;
         live->follower_count > 0 && i < consequences->directives.size / sizeof *directives; i++) {
        document.size = 0;
        directive_write(&(JsonWriter){.buffer = &document}, game->reported, &directives[i]);
        for (int follower = 0; follower < live->follower_count; follower++) {
            messages_send_directive(live->followers[follower], buffer_bytes(&document));
        }
    }
    buffer_free(&document);
    notice_change(live);
}

void match_room_follow(Room *room, Stream *stream)
{
    LiveMatch *live = room_state(room);
    live->followers =
        memory_resize(live->followers, live->follower_count + 1, sizeof *live->followers);
    live->followers[live->follower_count++] = stream;

    Buffer keyframe = {0};
    encode_keyframe(room, stream_form(stream), &keyframe);
    stream_send(stream, buffer_bytes(&keyframe));
    buffer_free(&keyframe);
}
