#include "match_room.h"

#include "archive.h"
#include "base/memory.h"
#include "content/report.h"
#include "document.h"
#include "options.h"
#include "recovery.h"
#include "runtime/log.h"
#include "saving.h"
#include "server/forms.h"
#include "server/revocations.h"
#include "turns.h"

enum {
    RETRY_TICKS = TICKS_PER_SECOND
};

typedef struct {
    Stream **items;
    int count;
} StreamList;

/* It outlives its room until the store has finished with it. */
typedef struct {
    Game *game;
    Room *room; /* NULL once that has closed. */
    Store *store;
    Play *play;            /* NULL unless people can play, and the room is open. */
    const Snapshot *shown; /* The frame that was published last. */

    StreamList followers; /* Of directives, or in a hosted match of its seats. */
    int told_changes;
    Mask told_present;
    MatchState last_state;
    int last_rounds_closed;

    bool is_concluding; /* The store's thread is reading the game. */
    bool is_concluded;
    int failures;
    Tick retry_in;
} LiveMatch;

static void publish(LiveMatch *live)
{
    live->shown = game_film(live->game)->latest;
    room_publish(live->room);
    play_show(live->play, live->shown);
}

static void encode_keyframe(Room *room, StreamForm form, Buffer *out)
{
    const LiveMatch *live = room_state(room);
    form_encode_frame(form, NULL, live->shown, out);
}

static void encode_delta(Room *room, StreamForm form, Buffer *out)
{
    const LiveMatch *live = room_state(room);
    const Film *film = game_film(live->game);
    const Hosted *hosted = live->game->hosted;
    if (form == FORM_BINARY && hosted) {
        buffer_append(out, hosted->delta.data, hosted->delta.size);
    } else {
        form_encode_frame(form, film->previous, film->latest, out);
    }
}

/* ---- Messages beside the frames ---- */

static void add_stream(StreamList *list, Stream *stream)
{
    list->items = memory_resize(list->items, list->count + 1, sizeof(Stream *));
    list->items[list->count++] = stream;
}

static void remove_stream(StreamList *list, const Stream *stream)
{
    for (int i = 0; i < list->count; i++) {
        if (list->items[i] == stream) {
            list->items[i] = list->items[--list->count];
        }
    }
}

static void send_keyframe(Room *room, Stream *stream)
{
    Buffer keyframe = {0};
    encode_keyframe(room, stream_form(stream), &keyframe);
    stream_send(stream, buffer_bytes(&keyframe));
    buffer_free(&keyframe);
}

void match_room_send_directive(Stream *stream, Bytes directive)
{
    Buffer message = {0};
    JsonWriter writer = {.buffer = &message};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", "directive");
    json_write_raw(&writer, "directive", directive);
    json_end_object(&writer);
    form_send_json(stream, buffer_bytes(&message));
    buffer_free(&message);
}

static void send_seats(const Game *game, Stream *const *streams, int count)
{
    Buffer message = {0};
    document_write_seats(&(JsonWriter){.buffer = &message}, game);
    for (int i = 0; i < count; i++) {
        form_send_json(streams[i], buffer_bytes(&message));
    }
    buffer_free(&message);
}

static void tell_any_change_of_seats(LiveMatch *live)
{
    const Seating *seating = &live->game->seating;
    /* A lobby has no frames, and a client takes silence for a lost connection. */
    bool is_due =
        game_state(live->game) == MATCH_LOBBY && seating->lobby_left % TICKS_PER_SECOND == 0;
    if (is_due || seating->changes != live->told_changes ||
        seating->present != live->told_present) {
        live->told_changes = seating->changes;
        live->told_present = seating->present;
        send_seats(live->game, live->followers.items, live->followers.count);
    }
}

/* ---- The end ---- */

static void destroy(LiveMatch *live)
{
    game_release(live->game);
    free(live->followers.items);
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

/* Lists filter by the state, and webhooks follow the rounds, so neither waits for the others. */
static void save(LiveMatch *live)
{
    Server *server = room_server(live->room);
    MatchState state = game_state(live->game);
    int rounds_closed = game_match(live->game)->rounds_closed;
    if (state != live->last_state || rounds_closed != live->last_rounds_closed) {
        live->last_state = state;
        live->last_rounds_closed = rounds_closed;
        saving_save_now(server, live->game);
    }
    saving_tick(server);
}

static void notice_change(LiveMatch *live)
{
    if (game_is_over(live->game)) {
        conclude(live);
    } else if (live->game->hosted) {
        tell_any_change_of_seats(live);
        save(live);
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
    if (game->hosted) {
        hosted_prefetch(game->hosted);
    }
    play_tick(live->play);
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

static void receive(Room *room, Stream *stream, Bytes message)
{
    play_receive(match_room_play(room), stream, message);
}

static void forget_stream(Room *room, Stream *stream)
{
    LiveMatch *live = room_state(room);
    remove_stream(&live->followers, stream);
    play_leave(live->play, stream);
}

static void close_room(Room *room, const char *reason)
{
    LiveMatch *live = room_state(room);
    live->room = NULL;
    play_close(live->play, reason);
    live->play = NULL;
    if (live->game->hosted && !game_is_over(live->game) && strcmp(reason, "shutdown") == 0) {
        saving_save_now(room_server(room), live->game);
    }
    bool has_result_to_store =
        game_is_over(live->game) && !live->is_concluded && strcmp(reason, "moved") != 0;
    if (!has_result_to_store && !live->is_concluding) {
        destroy(live);
    } else if (!live->is_concluding) {
        conclude(live);
    }
}

static void unseat_revoked(Server *server, const Revocation *revocation)
{
    for (Room *room = room_first(server, &match_kind); room; room = room_next(room)) {
        Game *game = match_room_game(room);
        FOR_EACH_IN_MASK (seat, game_is_over(game) ? 0 : game->seating.taken) {
            if (revocation_is_of(revocation, game->seating.seats[seat].player)) {
                seating_vacate(game, seat, false);
            }
        }
    }
}

static bool needs_same_rules(const Room *room)
{
    return match_room_game(room)->hosted != NULL;
}

const RoomKind match_kind = {
    .name = "match",
    .limit = &match_options.max_matches,
    .never_idle = true,
    .tick = tick,
    .encode_keyframe = encode_keyframe,
    .encode_delta = encode_delta,
    .receive = receive,
    .leave = forget_stream,
    .close = close_room,
    .adopt = recovery_adopt,
    .needs_same_rules = needs_same_rules,
};

static RoomDefinition define_room(Server *server, Game *game)
{
    revocations_listen(unseat_revoked);
    LiveMatch *live = NEW(LiveMatch);
    live->game = game_hold(game);
    live->store = server_store(server);
    live->told_changes = game->seating.changes;
    live->last_state = game_state(game);
    return (RoomDefinition){&match_kind, live, game->id};
}

static bool move_in(LiveMatch *live, Room *room)
{
    if (!room) {
        destroy(live);
        return false;
    }
    live->room = room;
    live->play = game_has_people(live->game) ? play_create(live->game) : NULL;
    publish(live);
    return true;
}

bool match_room_open(Request *request, Game *game)
{
    RoomDefinition definition = define_room(request_server(request), game);
    return move_in(definition.state, request_create_room(request, definition));
}

bool match_room_launch(Server *server, Game *game)
{
    RoomDefinition definition = define_room(server, game);
    return move_in(definition.state, room_create(server, definition));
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

Game *match_room_game(const Room *room)
{
    const LiveMatch *live = room_state(room);
    return live->game;
}

Play *match_room_play(const Room *room)
{
    const LiveMatch *live = room_state(room);
    return live->play;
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
         live->followers.count > 0 && i < consequences->directives.size / sizeof *directives; i++) {
        document.size = 0;
        directive_write(&(JsonWriter){.buffer = &document}, game->reported, &directives[i]);
        for (int follower = 0; follower < live->followers.count; follower++) {
            match_room_send_directive(live->followers.items[follower], buffer_bytes(&document));
        }
    }
    buffer_free(&document);
    notice_change(live);
}

void match_room_follow(Room *room, Stream *stream)
{
    LiveMatch *live = room_state(room);
    add_stream(&live->followers, stream);
    send_keyframe(room, stream);
}

void match_room_watch(Room *room, Stream *stream)
{
    const Game *game = match_room_game(room);
    if (game_has_people(game)) {
        stream_allow_resuming(stream);
        match_room_follow(room, stream);
        send_seats(game, &stream, 1);
    }
}
