/* Asks the database who owns a room, once for all the requests that want to know. */
#include "base/memory.h"
#include "server/cluster/state.h"

typedef struct Search {
    Cluster *cluster;
    RoomName name;
    SearchDone *done;
    const Row *lease;
    LIST_ENTRY(Search) link;
} Search;

static bool read_lease(Database *database, void *context)
{
    Search *search = context;
    const RoomKind *kind = search->name.kind;
    if (kind->opens_on_demand) {
        database_run(database,
                     "INSERT INTO leases (kind, room, replica) VALUES ($1, $2, $3)"
                     " ON CONFLICT (kind, room) DO UPDATE SET replica = $3"
                     " WHERE leases.replica IS NULL AND $4",
                     sql_text(kind->name), sql_text(search->name.id), sql_text(search->cluster->id),
                     sql_bool(!kind->adopt));
    }
    search->lease =
        database_query(database, "SELECT replica FROM leases WHERE kind = $1 AND room = $2",
                       sql_text(kind->name), sql_text(search->name.id));
    return true;
}

static void report(const Search *search)
{
    Cluster *cluster = search->cluster;
    const RoomName *name = &search->name;
    const char *owner = search->lease ? row_text(search->lease, "replica") : NULL;
    if (!owner) {
        bool is_orphan = search->lease && name->kind->adopt;
        search->done(cluster, name, is_orphan, NULL);
    } else if (strcmp(owner, cluster->id) != 0) {
        search->done(cluster, name, true, peer_find(cluster, owner));
    } else if (name->kind->opens_on_demand && !cluster_is_expelled(cluster)) {
        Hold *hold = hold_take(cluster, name);
        search->done(cluster, name, true, NULL);
        hold_release(cluster, hold, false);
    } else {
        search->done(cluster, name, true, NULL);
    }
}

static void after_reading(void *context, const StoreOutcome *outcome)
{
    Search *search = context;
    LIST_REMOVE(search, link);
    search->cluster->search_count--;
    search->cluster->claims_pending -= search->name.kind->opens_on_demand;
    if (outcome->status == STORE_OK) {
        report(search);
    }
    free(search);
}

void search_begin(Cluster *cluster, const RoomName *name, SearchDone *done)
{
    for (Search *search = LIST_FIRST(&cluster->searches); search;
         search = LIST_NEXT(search, link)) {
        if (room_names_equal(&search->name, name)) {
            return;
        }
    }
    Search *search = NEW(Search);
    *search = (Search){cluster, *name, done};
    bool claims = name->kind->opens_on_demand;
    if (store_submit(cluster->server->store, claims ? STORE_WRITE : STORE_READ, read_lease,
                     after_reading, search)) {
        LIST_INSERT_HEAD(&cluster->searches, search, link);
        cluster->search_count++;
        cluster->claims_pending += claims;
    } else {
        free(search);
    }
}
