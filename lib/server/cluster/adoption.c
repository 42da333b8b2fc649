/* Rooms whose owner has died or stopped. Each replica claims a few at a time, and more as it gets
 * them running, so they spread over those that have time for them. */
#include "base/memory.h"
#include "runtime/log.h"
#include "server/cluster/state.h"

enum {
    ADOPTIONS_AT_ONCE = 8
};

typedef struct {
    Cluster *cluster;
    int wanted;
    RoomName claimed[ADOPTIONS_AT_ONCE];
    int count;
} Claim;

static void claim_of_kind(Database *database, Claim *claim, const RoomKind *kind)
{
    const Cluster *cluster = claim->cluster;
    const Row *row = database_query(
        database,
        "UPDATE leases SET replica = $2 WHERE kind = $1 AND room IN"
        " (SELECT room FROM leases AS orphan WHERE kind = $1 AND replica IS NULL"
        " AND (orphan.rules = $3 OR NOT EXISTS"
        " (SELECT 1 FROM replicas WHERE replicas.rules = orphan.rules AND NOT is_leaving))"
        " LIMIT $4) RETURNING room",
        sql_text(kind->name), sql_text(cluster->id), sql_text(cluster->rules),
        sql_int(claim->wanted - claim->count));
    for (; row && claim->count < claim->wanted; row = row->next) {
        claim->claimed[claim->count++] = room_name(kind, row_text(row, "room"));
    }
}

static bool claim_orphans(Database *database, void *context)
{
    Claim *claim = context;
    const ServiceDefinition *service = claim->cluster->server->service;
    for (size_t i = 0; i < service->room_route_count; i++) {
        const RoomKind *kind = service->room_routes[i].kind;
        if (kind->adopt) {
            claim_of_kind(database, claim, kind);
        } else {
            database_run(database, "DELETE FROM leases WHERE kind = $1 AND replica IS NULL",
                         sql_text(kind->name));
        }
    }
    return true;
}

static void begin_adoption(Cluster *cluster, const RoomName *name)
{
    Server *server = cluster->server;
    if (!server_takes_work(server) || hold_find(cluster, name)) {
        cluster->needs_reconciling = true;
    } else if (!room_find(server, name->kind, name->id)) {
        hold_take(cluster, name)->is_adoption = true;
        cluster->adoptions++;
        name->kind->adopt(server, name->id);
    }
}

static void after_claim(void *context, const StoreOutcome *outcome)
{
    Claim *claim = context;
    Cluster *cluster = claim->cluster;
    cluster->claims_pending--;
    cluster->is_seeking_orphans = false;
    for (int i = 0; outcome->status == STORE_OK && i < claim->count; i++) {
        begin_adoption(cluster, &claim->claimed[i]);
    }
    free(claim);
}

void adoption_seek(Cluster *cluster)
{
    int wanted = ADOPTIONS_AT_ONCE - cluster->adoptions;
    if (wanted > 0 && !cluster->is_seeking_orphans && server_takes_work(cluster->server)) {
        cluster->is_seeking_orphans = true;
        cluster->claims_pending++;
        store_submit(cluster->server->store, STORE_MUST_KEEP, claim_orphans, after_claim,
                     memory_copy(&(Claim){cluster, wanted}, sizeof(Claim)));
    }
}

void room_adoption_ended(Server *server, const RoomKind *kind, const char *id, bool try_again)
{
    Cluster *cluster = server->cluster;
    RoomName name = room_name(kind, id);
    Hold *hold = cluster ? hold_find(cluster, &name) : NULL;
    if (!hold) {
        return;
    }
    if (room_find(server, kind, id)) {
        cluster->adopted_rooms++;
        log_info("room adopted", LOG_TEXT("kind", kind->name), LOG_TEXT("room", id));
    }
    hold->is_adoption = false;
    hold_release(cluster, hold, try_again);
    if (--cluster->adoptions <= ADOPTIONS_AT_ONCE / 2 && !try_again) {
        adoption_seek(cluster);
    }
}

static bool write_offer(Database *database, void *context)
{
    const RoomName *name = context;
    database_run(database, "INSERT INTO leases (kind, room) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                 sql_text(name->kind->name), sql_text(name->id));
    return true;
}

static void after_offer(void *context, const StoreOutcome *outcome)
{
    RoomName *name = context;
    if (outcome->status != STORE_OK) {
        log_error("cannot offer a room for adoption", LOG_TEXT("room", name->id),
                  LOG_TEXT("cause", outcome->message));
    }
    free(name);
}

void room_offer(Server *server, const RoomKind *kind, const char *id)
{
    assert(server->cluster && kind->adopt);
    RoomName name = room_name(kind, id);
    store_submit(server->store, STORE_MUST_KEEP, write_offer, after_offer,
                 memory_copy(&name, sizeof name));
}
