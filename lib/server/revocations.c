#include "server/revocations.h"

#include "base/hash.h"
#include "base/memory.h"
#include "runtime/clock.h"
#include "server/state.h"

enum {
    FIRST_CAPACITY = 64,
    MAX_LISTENERS = 8,
    SWEEP_SECONDS = 60, /* After a revocation; longer than any handshake takes. */
};

/* An open hash table, at most half full. A slot of generation 0 is free. */
static struct {
    Revocation *slots;
    size_t capacity;
    size_t count;
    double sweep_until;
} revoked;

static RevocationListener *listeners[MAX_LISTENERS];

static Revocation *slot_of(const PlayerDigest *player)
{
    size_t index = hash_text(HASH_START, player->hex) % revoked.capacity;
    while (revoked.slots[index].generation > 0 &&
           strcmp(revoked.slots[index].player.hex, player->hex) != 0) {
        index = (index + 1) % revoked.capacity;
    }
    return &revoked.slots[index];
}

static void make_room(void)
{
    if (2 * revoked.count < revoked.capacity) {
        return;
    }
    Revocation *old = revoked.slots;
    size_t old_capacity = revoked.capacity;
    revoked.capacity = old ? 2 * old_capacity : FIRST_CAPACITY;
    revoked.slots = NEW_ARRAY(Revocation, revoked.capacity);
    for (size_t i = 0; old && i < old_capacity; i++) {
        if (old[i].generation > 0) {
            *slot_of(&old[i].player) = old[i];
        }
    }
    free(old);
}

/* NULL when the caller's token stands. */
static const Revocation *find(Caller caller)
{
    if (caller.role != ROLE_PLAYER || revoked.count == 0) {
        return NULL;
    }
    PlayerDigest player = player_digest(caller.subject);
    const Revocation *revocation = slot_of(&player);
    return caller.generation < revocation->generation ? revocation : NULL;
}

bool request_check_not_revoked(Request *request)
{
    const Revocation *revocation = find(request->caller);
    return !revocation ||
           reply_problem(request, 401, "This token was revoked when its player was %s.",
                         revocation->reason);
}

bool revocation_is_of(const Revocation *revocation, const char *player)
{
    PlayerDigest digest = player_digest(player);
    return strcmp(digest.hex, revocation->player.hex) == 0;
}

void revocations_listen(RevocationListener *listener)
{
    size_t i = 0;
    while (listeners[i] && listeners[i] != listener) {
        i++;
        assert(i < MAX_LISTENERS);
    }
    listeners[i] = listener;
}

static void end_revoked_streams(Server *server)
{
    Stream *stream = TAILQ_FIRST(&server->streams.all);
    while (stream) {
        Stream *next = TAILQ_NEXT(stream, link);
        const Revocation *revocation = find(stream_caller(stream));
        if (revocation) {
            stream_end(stream, revocation->reason);
        }
        stream = next;
    }
}

void revocations_take(Server *server, const Notice *notice)
{
    if (notice->kind != NOTICE_BANNED && notice->kind != NOTICE_ERASED) {
        return;
    }
    make_room();
    Revocation *slot = slot_of(&notice->digest);
    if (slot->generation >= notice->generation) {
        return;
    }
    Revocation revocation = {notice->digest, notice->generation, notice_kind_names[notice->kind]};
    revoked.count += slot->generation == 0;
    revoked.sweep_until = clock_steady() + SWEEP_SECONDS;
    *slot = revocation;

    end_revoked_streams(server);
    for (Room *room = TAILQ_FIRST(&server->rooms.all); room; room = TAILQ_NEXT(room, link)) {
        if (room->owner && revocation_is_of(&revocation, room->owner)) {
            room_close(room, revocation.reason);
        }
    }
    for (size_t i = 0; i < MAX_LISTENERS && listeners[i]; i++) {
        listeners[i](server, &revocation);
    }
}

void revocations_sweep(Server *server)
{
    if (clock_steady() < revoked.sweep_until) {
        end_revoked_streams(server);
    }
}

void revocations_free(void)
{
    free(revoked.slots);
    memset(&revoked, 0, sizeof revoked);
}
