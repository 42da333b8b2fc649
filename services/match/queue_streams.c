/* Streams of players' statuses. Each process keeps its own in one room, which follows the database:
 * it asks which players have changed, and reads those of them who have a stream here. It also reads
 * each now and then, which shows what is kept elsewhere (a seat, a name) and that they are there.
 */
#include <math.h>

#include "base/hash.h"
#include "base/key_index.h"
#include "base/memory.h"
#include "options.h"
#include "queue_handlers.h"
#include "queue_players.h"
#include "queue_status.h"
#include "runtime/clock.h"
#include "server/forms.h"

#define ROOM_ID "statuses"

enum {
    TICKS_BETWEEN_LOOKS = 3,
    MOST_READINGS = 256, /* In one look. */
    NO_REVISION = -1,
};

typedef struct {
    Stream *stream;
    uint64_t player; /* A hash of the id. A collision costs one reading too many. */
    uint64_t shown;  /* The gist of the last message. */
    double due;      /* When it is read next, by the steady clock. */
    int reading;     /* Its place in the look that is under way, or -1. */
} Follower;

typedef struct {
    const char *player;
    Buffer message;
    uint64_t gist; /* Changes with the status, but not with time alone. */
    bool wants_sighting;
} Reading;

/* The store's thread has the members from `revision` on during a look. It outlives its room until
 * that has ended. */
typedef struct {
    Room *room; /* NULL once that has closed. */
    Follower *followers;
    int follower_count;
    int ticks_to_look;
    bool is_looking;

    int64_t revision; /* Changes up to this one have been seen. */
    int64_t next_revision;
    KeyIndex changed;
    Reading readings[MOST_READINGS];
    int reading_count;
    Region region;
} Audience;

/* ---- On the store's thread ---- */

static void read_changes(Database *database, Audience *audience)
{
    const Row *latest = database_query(database, "SELECT revision FROM queue_revision");
    audience->next_revision = latest ? row_int(latest, "revision") : 0;
    const Row *rows = NULL;
    if (audience->revision != NO_REVISION && audience->revision != audience->next_revision) {
        rows = database_query(database, "SELECT player FROM queue_players WHERE revision > $1",
                              sql_int(audience->revision));
    }
    int count = 0;
    for (const Row *row = rows; row; row = row->next) {
        count++;
    }
    key_index_reset(&audience->changed, count);
    for (const Row *row = rows; row; row = row->next) {
        key_index_add(&audience->changed, hash_text(HASH_START, row_text(row, "player")), 0);
    }
}

static void read_status(Database *database, Reading *reading)
{
    QueueStatus status = queue_status_read(database, reading->player);
    reading->wants_sighting = status.wants_sighting;
    Buffer *message = &reading->message;
    message->size = 0;
    queue_status_write(&(JsonWriter){.buffer = message}, NULL, database, &status, 0);
    reading->gist = hash_bytes(hash_word(HASH_START, status.entry), message->data, message->size);

    message->size = 0;
    JsonWriter writer = {.buffer = message};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", "keyframe");
    queue_status_write(&writer, "status", database, &status, database_now(database));
    json_end_object(&writer);
}

static bool look(Database *database, void *context)
{
    Audience *audience = context;
    read_changes(database, audience);
    for (int i = 0; i < audience->reading_count; i++) {
        read_status(database, &audience->readings[i]);
    }
    return true;
}

static bool write_sightings(Database *database, void *context)
{
    const Audience *audience = context;
    QueueChange change = queue_change_begin(database);
    for (int i = 0; i < audience->reading_count; i++) {
        if (audience->readings[i].wants_sighting) {
            queue_players_note_sighting(&change, audience->readings[i].player);
        }
    }
    return true;
}

/* ---- On the loop ---- */

static void destroy(Audience *audience)
{
    key_index_free(&audience->changed);
    free(audience->followers);
    free(audience);
}

static void end_look(void *context, const StoreOutcome *outcome)
{
    (void)outcome; /* Whoever was not read stays due, and a sighting is wanted again. */
    Audience *audience = context;
    for (int i = 0; i < audience->reading_count; i++) {
        buffer_free(&audience->readings[i].message);
    }
    region_free(&audience->region);
    audience->is_looking = false;
    if (!audience->room) {
        destroy(audience);
    }
}

static void update_follower(const Audience *audience, Follower *follower, double next_due)
{
    const Reading *reading = follower->reading >= 0 ? &audience->readings[follower->reading] : NULL;
    if (key_index_find(&audience->changed, follower->player) >= 0) {
        follower->due = 0;
    } else if (reading) {
        follower->due = next_due;
    }
    if (reading && reading->gist != follower->shown) {
        follower->shown = reading->gist;
        form_send_json(follower->stream, buffer_bytes(&reading->message));
    }
}

static void after_look(void *context, const StoreOutcome *outcome)
{
    Audience *audience = context;
    if (outcome->status != STORE_OK || !audience->room) {
        audience->ticks_to_look = TICKS_PER_SECOND;
        end_look(audience, outcome);
        return;
    }
    audience->revision = audience->next_revision;
    double span = fmin(match_options.queue_vanish_seconds, match_options.party_idle_seconds);
    double next_due = clock_steady() + span / SIGHTINGS_IN_SPAN;
    for (int i = audience->follower_count - 1; i >= 0; i--) {
        update_follower(audience, &audience->followers[i], next_due);
    }
    bool has_sightings = false;
    for (int i = 0; i < audience->reading_count; i++) {
        has_sightings |= audience->readings[i].wants_sighting;
    }
    Store *store = server_store(room_server(audience->room));
    if (!has_sightings || !store_submit(store, STORE_WRITE, write_sightings, end_look, audience)) {
        end_look(audience, outcome);
    }
}

/* Starts at a follower of chance, so that an overload starves nobody. */
static void choose_readings(Audience *audience)
{
    double now = clock_steady();
    int first = (int)(hash_double(HASH_START, now) % (uint64_t)audience->follower_count);
    audience->reading_count = 0;
    for (int i = 0; i < audience->follower_count; i++) {
        Follower *follower = &audience->followers[(first + i) % audience->follower_count];
        follower->reading = -1;
        if (follower->due <= now && audience->reading_count < MOST_READINGS) {
            const char *player = stream_caller(follower->stream).subject;
            follower->reading = audience->reading_count++;
            audience->readings[follower->reading] =
                (Reading){region_text(&audience->region, player)};
        }
    }
}

static void tick(Room *room)
{
    Audience *audience = room_state(room);
    if (audience->is_looking || audience->follower_count == 0 || --audience->ticks_to_look > 0) {
        return;
    }
    choose_readings(audience);
    audience->ticks_to_look = audience->reading_count > 0 ? 1 : TICKS_BETWEEN_LOOKS;
    audience->is_looking = true;
    if (!store_submit(server_store(room_server(room)), STORE_READ, look, after_look, audience)) {
        end_look(audience, NULL);
    }
}

static void forget_follower(Room *room, Stream *stream)
{
    Audience *audience = room_state(room);
    for (int i = 0; i < audience->follower_count; i++) {
        if (audience->followers[i].stream == stream) {
            audience->followers[i] = audience->followers[--audience->follower_count];
            return;
        }
    }
}

static void close_room(Room *room, const char *reason)
{
    (void)reason;
    Audience *audience = room_state(room);
    audience->room = NULL;
    if (!audience->is_looking) {
        destroy(audience);
    }
}

static const RoomKind queue_kind = {
    .name = "queue",
    .tick = tick,
    .leave = forget_follower,
    .close = close_room,
};

static Room *open_room(Request *request)
{
    Audience *audience = NEW(Audience);
    audience->revision = NO_REVISION;
    RoomDefinition definition = {&queue_kind, audience, ROOM_ID, .is_restored = true};
    Room *room = audience->room = room_create(request_server(request), definition);
    if (!room) {
        destroy(audience);
        reply_problem(request, 503, "The service is stopping.");
    }
    return room;
}

void watch_queue_status(Request *request)
{
    if (!queue_status_require_player(request)) {
        return;
    }
    Room *room = room_find(request_server(request), &queue_kind, ROOM_ID);
    room = room ? room : open_room(request);
    Stream *stream = room ? reply_stream(request, room) : NULL;
    if (stream) {
        Audience *audience = room_state(room);
        audience->followers =
            memory_resize(audience->followers, audience->follower_count + 1, sizeof(Follower));
        audience->followers[audience->follower_count++] = (Follower){
            stream, hash_text(HASH_START, request_caller(request).subject), .reading = -1};
        audience->ticks_to_look = 0;
    }
}
