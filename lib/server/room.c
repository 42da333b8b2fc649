#include "server/room.h"

#include <sodium.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "server/state.h"

void id_generate(char id[ID_SIZE])
{
    /* Without i, l, o and u, which people misread. */
    static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
    uint8_t random[ID_SIZE - 1];
    randombytes_buf(random, sizeof random);
    for (size_t i = 0; i < sizeof random; i++) {
        id[i] = alphabet[random[i] % (sizeof alphabet - 1)];
    }
    id[sizeof random] = '\0';
}

static size_t bucket_of(const char *id)
{
    return hash_text(HASH_START, id) % ROOM_BUCKETS;
}

static int *count_of_kind(Rooms *rooms, const RoomKind *kind)
{
    for (size_t i = 0; i < rooms->kind_count; i++) {
        if (rooms->kinds[i].kind == kind) {
            return &rooms->kinds[i].count;
        }
    }
    rooms->kinds = memory_resize(rooms->kinds, rooms->kind_count + 1, sizeof(KindCount));
    rooms->kinds[rooms->kind_count] = (KindCount){kind, 0};
    return &rooms->kinds[rooms->kind_count++].count;
}

static const int *cap_of(const Server *server, const RoomKind *kind)
{
    return kind->limit ? kind->limit : &server->settings.max_rooms;
}

static bool is_at_cap(const Server *server, const RoomKind *kind)
{
    int count = 0;
    for (size_t i = 0; i < server->rooms.kind_count; i++) {
        if (server->rooms.kinds[i].kind->limit == kind->limit) {
            count += server->rooms.kinds[i].count;
        }
    }
    return count >= *cap_of(server, kind);
}

/* The last quarter is for those that are open to grow in. */
static bool is_memory_full(const Server *server)
{
    return budget_used(server, BUDGET_ROOMS) > (size_t)server->settings.max_room_bytes / 4 * 3;
}

static bool has_space_for(const Server *server, const RoomKind *kind)
{
    return !is_at_cap(server, kind) && !is_memory_full(server) &&
           !(kind->tick && ticker_will_be_full(server));
}

static bool reply_ticks_are_full(Request *request, const char *what)
{
    return reply_over_limit(request, 503, &request->server->settings.max_tick_percent,
                            "Live rooms take too much of the service's time for another %s.", what);
}

bool request_check_spectator_fits(Request *request)
{
    /* A player may be on the way to a seat, and another replica serves its own spectators. */
    return request->caller.role == ROLE_PLAYER || request->visit ||
           !ticker_is_full(request->server) || reply_ticks_are_full(request, "spectator");
}

/* While it drains it refuses only what would keep it longer. */
static bool is_closed_to(const Server *server, const RoomKind *kind)
{
    return server_is_stopping(server) || (server->is_draining && kind->needs_same_rules) ||
           (server->cluster && cluster_is_expelled(server->cluster));
}

static int64_t next_serial(Rooms *rooms)
{
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    int64_t serial = now.tv_sec * 1000000 + now.tv_usec;
    rooms->last_serial = serial > rooms->last_serial ? serial : rooms->last_serial + 1;
    return rooms->last_serial;
}

Room *room_create(Server *server, RoomDefinition definition)
{
    if (is_closed_to(server, definition.kind) ||
        (!definition.is_restored && !has_space_for(server, definition.kind))) {
        return NULL;
    }
    Room *room = NEW(Room);
    room->server = server;
    room->kind = definition.kind;
    room->state = definition.state;
    room->serial = next_serial(&server->rooms);
    room->last_active = clock_steady();
    if (definition.id) {
        assert(strlen(definition.id) < ID_SIZE && !room_find(server, room->kind, definition.id));
        text_copy(room->id, sizeof room->id, definition.id);
    } else {
        id_generate(room->id);
    }
    TAILQ_INIT(&room->feed.streams);
    TAILQ_INSERT_HEAD(&server->rooms.all, room, link);
    LIST_INSERT_HEAD(&server->rooms.buckets[bucket_of(room->id)], room, bucket_link);
    ++*count_of_kind(&server->rooms, room->kind);
    ticker_add(room);
    if (server->cluster) {
        leases_take(room);
    }
    log_debug("room opened", LOG_TEXT("kind", room->kind->name), LOG_TEXT("room", room->id));
    return room;
}

static bool is_owned_by(const Room *room, Caller caller)
{
    return caller.role == ROLE_PLAYER && room->owner && strcmp(room->owner, caller.subject) == 0;
}

bool room_obeys(const Room *room, Caller caller)
{
    return caller.role == ROLE_OPERATOR || is_owned_by(room, caller);
}

static int count_owned(const Server *server, Caller caller)
{
    int count = 0;
    for (Room *room = TAILQ_FIRST(&server->rooms.all); room; room = TAILQ_NEXT(room, link)) {
        count += !room->closed && is_owned_by(room, caller);
    }
    return count;
}

Room *request_create_room(Request *request, RoomDefinition definition)
{
    Server *server = request->server;
    Caller caller = request->caller;
    const int *quota = &server->settings.max_player_rooms;
    if (caller.role == ROLE_PLAYER && count_owned(server, caller) >= *quota) {
        reply_over_limit(request, 429, quota, "You have as many live rooms as a player may.");
        return NULL;
    }
    Room *room = room_create(server, definition);
    request->awaits_lease = room && server->cluster;
    if (!room && is_closed_to(server, definition.kind)) {
        reply_stopping(request);
    } else if (!room && is_memory_full(server)) {
        reply_over_limit(request, 503, &server->settings.max_room_bytes,
                         "Live rooms take over three quarters of their memory, so there is none "
                         "for another %s.",
                         definition.kind->name);
    } else if (!room && !is_at_cap(server, definition.kind)) {
        reply_ticks_are_full(request, definition.kind->name);
    } else if (!room) {
        reply_over_limit(request, 503, cap_of(server, definition.kind),
                         "There is no room for another %s.", definition.kind->name);
    } else if (caller.role == ROLE_PLAYER) {
        room->owner = memory_copy(caller.subject, strlen(caller.subject) + 1);
    }
    return room;
}

Room *room_find(Server *server, const RoomKind *kind, const char *id)
{
    Room *room = LIST_FIRST(&server->rooms.buckets[bucket_of(id)]);
    while (room && (room->kind != kind || strcmp(room->id, id) != 0)) {
        room = LIST_NEXT(room, bucket_link);
    }
    return room;
}

Room *request_room(Request *request, const RoomKind *kind)
{
    const char *id = request_parameter(request, "id");
    Room *room = room_find(request->server, kind, id);
    if (room) {
        room_note_activity(room);
    } else {
        reply_problem(request, 404, "There is no live %s with the id \"%s\".", kind->name, id);
    }
    return room;
}

Room *request_own_room(Request *request, const RoomKind *kind)
{
    Room *room = request_room(request, kind);
    if (room && !room_obeys(room, request->caller)) {
        reply_problem(request, 403, "This %s belongs to somebody else.", kind->name);
        return NULL;
    }
    return room;
}

static Room *open_room_from(Room *room, const RoomKind *kind)
{
    while (room && (room->closed || room->kind != kind)) {
        room = TAILQ_NEXT(room, link);
    }
    return room;
}

Room *room_first(Server *server, const RoomKind *kind)
{
    return open_room_from(TAILQ_FIRST(&server->rooms.all), kind);
}

Room *room_next(Room *room)
{
    return open_room_from(TAILQ_NEXT(room, link), room->kind);
}

const char *room_id(const Room *room)
{
    return room->id;
}

void *room_state(const Room *room)
{
    return room->state;
}

Server *room_server(const Room *room)
{
    return room->server;
}

void room_close(Room *room, const char *reason)
{
    if (room->closed) {
        return;
    }
    room->closed = true;
    LIST_REMOVE(room, bucket_link);
    --*count_of_kind(&room->server->rooms, room->kind);
    log_debug("room closed", LOG_TEXT("kind", room->kind->name), LOG_TEXT("room", room->id),
              LOG_TEXT("reason", reason));
    while (!TAILQ_EMPTY(&room->feed.streams)) {
        stream_end(TAILQ_FIRST(&room->feed.streams), reason);
    }
    feed_free(room);
    if (room->kind->close) {
        room->kind->close(room, reason);
    }
    if (room->server->cluster) {
        leases_release(room);
    }
}

void rooms_close_all(Server *server, const char *reason)
{
    for (Room *room = TAILQ_FIRST(&server->rooms.all); room; room = TAILQ_NEXT(room, link)) {
        room_close(room, reason);
    }
}

void room_release(Room *room)
{
    TAILQ_REMOVE(&room->server->rooms.all, room, link);
    free(room->owner);
    free(room);
}

void room_note_activity(Room *room)
{
    room->last_active = clock_steady();
}
