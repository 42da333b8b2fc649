/* The leases of this replica's rooms. Their jobs share the server's store, whose order puts a lease
 * ahead of all that its room writes, and its release behind. */
#include "base/memory.h"
#include "base/text.h"
#include "runtime/log.h"
#include "server/cluster/state.h"

RoomName room_name(const RoomKind *kind, const char *id)
{
    RoomName name = {kind};
    text_copy(name.id, sizeof name.id, id);
    return name;
}

bool room_names_equal(const RoomName *a, const RoomName *b)
{
    return a->kind == b->kind && strcmp(a->id, b->id) == 0;
}

static bool needs_lease(const Room *room)
{
    const ServiceDefinition *service = room->server->service;
    for (size_t i = 0; i < service->room_route_count; i++) {
        if (service->room_routes[i].kind == room->kind) {
            return true;
        }
    }
    return false;
}

/* ---- One lease ---- */

typedef struct {
    Cluster *cluster;
    RoomName name;
    const char *rules;
    bool is_anothers;
} Lease;

static Lease lease_of(Room *room)
{
    Cluster *cluster = room->server->cluster;
    bool is_bound = room->kind->needs_same_rules && room->kind->needs_same_rules(room);
    return (Lease){cluster, room_name(room->kind, room->id), is_bound ? cluster->rules : NULL};
}

static bool write_lease(Database *database, void *context)
{
    Lease *lease = context;
    lease->is_anothers =
        database_run(database,
                     "INSERT INTO leases (kind, room, replica, rules) VALUES ($1, $2, $3, $4)"
                     " ON CONFLICT (kind, room) DO UPDATE SET replica = $3, rules = $4"
                     " WHERE leases.replica IS NULL OR leases.replica = $3",
                     sql_text(lease->name.kind->name), sql_text(lease->name.id),
                     sql_text(lease->cluster->id), sql_text(lease->rules)) == 0;
    return true;
}

static bool delete_lease(Database *database, void *context)
{
    const Lease *lease = context;
    database_run(database, "DELETE FROM leases WHERE kind = $1 AND room = $2 AND replica = $3",
                 sql_text(lease->name.kind->name), sql_text(lease->name.id),
                 sql_text(lease->cluster->id));
    return true;
}

static void yield_if_anothers(const Lease *lease)
{
    Room *room = room_find(lease->cluster->server, lease->name.kind, lease->name.id);
    if (room && lease->is_anothers) {
        log_error("another replica has the lease of a room", LOG_TEXT("room", room->id));
        room_close(room, "moved");
    }
}

static void after_lease(void *context, const StoreOutcome *outcome)
{
    Lease *lease = context;
    if (outcome->status == STORE_OK) {
        yield_if_anothers(lease);
    } else {
        lease->cluster->needs_reconciling = true;
    }
    free(lease);
}

static void submit(Lease lease, StoreWork *work)
{
    store_submit(lease.cluster->server->store, STORE_MUST_KEEP, work, after_lease,
                 memory_copy(&lease, sizeof lease));
}

void leases_take(Room *room)
{
    if (needs_lease(room)) {
        submit(lease_of(room), write_lease);
    }
}

/* A replica that stops keeps its leases until it leaves, and so passes them on. */
static void release_unless_used(Cluster *cluster, const RoomName *name)
{
    Server *server = cluster->server;
    if (!server_is_stopping(server) && !cluster_is_expelled(cluster) && !hold_find(cluster, name) &&
        !room_find(server, name->kind, name->id)) {
        submit((Lease){cluster, *name}, delete_lease);
    }
}

void leases_release(Room *room)
{
    RoomName name = room_name(room->kind, room->id);
    if (needs_lease(room)) {
        release_unless_used(room->server->cluster, &name);
    }
}

static bool read_nothing(Database *database, void *context)
{
    (void)database;
    (void)context;
    return true;
}

static void resume(void *request, const StoreOutcome *outcome)
{
    (void)outcome;
    request_resume(request, NULL, NULL);
}

void leases_await(Request *request)
{
    if (store_submit(request->server->store, STORE_READ, read_nothing, resume, request)) {
        request_suspend(request);
    }
}

/* ---- Holds ---- */

Hold *hold_find(const Cluster *cluster, const RoomName *name)
{
    Hold *hold = LIST_FIRST(&cluster->holds);
    while (hold && !room_names_equal(&hold->name, name)) {
        hold = LIST_NEXT(hold, link);
    }
    return hold;
}

Hold *hold_take(Cluster *cluster, const RoomName *name)
{
    Hold *hold = hold_find(cluster, name);
    if (!hold) {
        hold = NEW(Hold);
        hold->name = *name;
        LIST_INSERT_HEAD(&cluster->holds, hold, link);
    }
    hold->count++;
    return hold;
}

void hold_release(Cluster *cluster, Hold *hold, bool passes_on)
{
    if (--hold->count > 0) {
        return;
    }
    LIST_REMOVE(hold, link);
    if (passes_on) {
        cluster->needs_reconciling = true;
    } else {
        release_unless_used(cluster, &hold->name);
    }
    free(hold);
}

/* ---- All of them ---- */

typedef struct {
    Cluster *cluster;
    Buffer leases; /* Of Lease, for each room and each hold. */
} Reckoning;

static void add_lease(Reckoning *reckoning, Lease lease)
{
    buffer_append(&reckoning->leases, &lease, sizeof lease);
}

/* Those that it holds for nothing become orphans, and adoption finds out what they are worth. */
static bool write_all(Database *database, void *context)
{
    const Reckoning *reckoning = context;
    database_run(database, "UPDATE leases SET replica = NULL WHERE replica = $1",
                 sql_text(reckoning->cluster->id));
    Lease *leases = (Lease *)reckoning->leases.data;
    for (size_t i = 0; i < reckoning->leases.size / sizeof *leases; i++) {
        write_lease(database, &leases[i]);
    }
    return true;
}

static void after_all(void *context, const StoreOutcome *outcome)
{
    Reckoning *reckoning = context;
    const Lease *leases = (const Lease *)reckoning->leases.data;
    size_t count = outcome->status == STORE_OK ? reckoning->leases.size / sizeof *leases : 0;
    for (size_t i = 0; i < count; i++) {
        yield_if_anothers(&leases[i]);
    }
    reckoning->cluster->needs_reconciling |= outcome->status != STORE_OK;
    buffer_free(&reckoning->leases);
    free(reckoning);
}

void leases_reconcile(Cluster *cluster)
{
    Server *server = cluster->server;
    if (!cluster->needs_reconciling || cluster->claims_pending > 0 || server_is_stopping(server)) {
        return;
    }
    cluster->needs_reconciling = false;
    Reckoning *reckoning = NEW(Reckoning);
    reckoning->cluster = cluster;
    for (const Hold *hold = LIST_FIRST(&cluster->holds); hold; hold = LIST_NEXT(hold, link)) {
        add_lease(reckoning, (Lease){cluster, hold->name});
    }
    for (Room *room = TAILQ_FIRST(&server->rooms.all); room; room = TAILQ_NEXT(room, link)) {
        if (!room->closed && needs_lease(room)) {
            add_lease(reckoning, lease_of(room));
        }
    }
    store_submit(server->store, STORE_MUST_KEEP, write_all, after_all, reckoning);
}
