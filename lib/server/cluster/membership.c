/* Who lives. A replica counts up the beats in its row, and reads the others'. It expels one whose
 * count has stood still for --lease-seconds while its own beats went through, so no two clocks are
 * ever compared.
 *
 * That row is also the fence. Writers take turns, each write first looks for its own replica's row,
 * and an expulsion is a write like any other. So nothing that a replica writes can follow it. */
#include <math.h>

#include "base/memory.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "server/cluster/state.h"

enum {
    BEATS_IN_LEASE = 6
};

#define SLOWEST_BEAT_SECONDS 0.5

double membership_beat_seconds(const Cluster *cluster)
{
    return fmin((double)cluster->server->settings.lease_seconds / BEATS_IN_LEASE,
                SLOWEST_BEAT_SECONDS);
}

static bool check_fence(Database *database, void *context)
{
    const Cluster *cluster = context;
    return database_query(database, "SELECT id FROM replicas WHERE id = $1", sql_text(cluster->id));
}

bool membership_is_sure(Cluster *cluster)
{
    Membership *membership = &cluster->membership;
    double now = clock_steady();
    bool stood_still = now - membership->last_awake > cluster->server->settings.lease_seconds / 2.0;
    membership->last_awake = now;
    if (stood_still && membership->standing <= STANDING_IN_DOUBT) {
        membership->standing = STANDING_IN_DOUBT;
        membership->doubted_at = now;
        membership->next_beat = 0;
    }
    return membership->standing == STANDING_MEMBER;
}

/* ---- Expelling ---- */

typedef struct {
    Cluster *cluster;
    char id[ID_SIZE];
    int64_t beats;
    bool is_done;
} Expulsion;

static bool expel(Database *database, void *context)
{
    Expulsion *expulsion = context;
    expulsion->is_done = database_run(database, "DELETE FROM replicas WHERE id = $1 AND beats = $2",
                                      sql_text(expulsion->id), sql_int(expulsion->beats)) > 0;
    return true;
}

static void after_expelling(void *context, const StoreOutcome *outcome)
{
    Expulsion *expulsion = context;
    Membership *membership = &expulsion->cluster->membership;
    membership->is_expelling = false;
    if (outcome->status == STORE_OK && expulsion->is_done) {
        log_warning("took the leases of a silent replica", LOG_TEXT("replica", expulsion->id));
        membership->next_beat = 0;
    }
    free(expulsion);
}

static void expel_one_that_is_silent(Cluster *cluster)
{
    Server *server = cluster->server;
    Peer *peer = TAILQ_FIRST(&cluster->peers);
    while (peer && peer->silent_seconds < server->settings.lease_seconds) {
        peer = TAILQ_NEXT(peer, peers_link);
    }
    if (peer && !cluster->membership.is_expelling && !server_is_stopping(server)) {
        Expulsion expulsion = {cluster, .beats = peer->beats};
        memcpy(expulsion.id, peer->id, ID_SIZE);
        cluster->membership.is_expelling = true;
        store_submit(server->store, STORE_MUST_KEEP, expel, after_expelling,
                     memory_copy(&expulsion, sizeof expulsion));
    }
}

static void give_up_rooms(Cluster *cluster)
{
    log_error("lost its leases to another replica, and drops its rooms");
    cluster->membership.standing = STANDING_EXPELLED;
    cluster->expulsions++;
    cluster->needs_reconciling = true;
    rooms_close_all(cluster->server, "moved");
    peers_begin_again(cluster);
}

/* One that only the database cannot reach would otherwise go on running rooms that others have
 * adopted. Any other reads of it for itself, and may have joined again since this was said. */
void membership_hear_expelled(Peer *peer, Message *message)
{
    (void)message;
    Membership *membership = &peer->cluster->membership;
    if (!membership->has_database && membership->standing <= STANDING_IN_DOUBT) {
        membership->is_told_of_expulsion = true;
    }
}

/* ---- Beating ---- */

typedef struct {
    Cluster *cluster;
    bool joins;
    bool is_leaving;
    uint64_t count;

    bool is_member;
    const Row *peers;
    bool has_orphans;
    double database_age; /* In seconds. */
} Beat;

static bool write_beat(Database *database, void *context)
{
    Beat *beat = context;
    const Cluster *cluster = beat->cluster;
    /* Were this process to freeze here, the lock on its row would hold up its expulsion. */
    const Row *general = database_query(
        database,
        "SELECT set_config('idle_in_transaction_session_timeout', $1, TRUE) AS patience,"
        " set_config('synchronous_commit', 'off', TRUE) AS syncing,"
        " CAST(EXTRACT(EPOCH FROM now() - pg_postmaster_start_time()) AS DOUBLE PRECISION) AS age,"
        " EXISTS (SELECT 1 FROM leases WHERE replica IS NULL) AS has_orphans",
        sql_text(region_format(database_region(database), "%ds",
                               cluster->server->settings.lease_seconds)));
    beat->database_age = general ? row_real(general, "age") : 0;
    beat->has_orphans = general && row_bool(general, "has_orphans");
    if (beat->joins) {
        database_run(database,
                     "INSERT INTO replicas (id, rules, beats, is_leaving) VALUES ($1, $2, 0, FALSE)"
                     " ON CONFLICT DO NOTHING",
                     sql_text(cluster->id), sql_text(cluster->rules));
    }
    beat->is_member =
        database_run(database, "UPDATE replicas SET beats = $2, is_leaving = $3 WHERE id = $1",
                     sql_text(cluster->id), sql_int((int64_t)beat->count),
                     sql_bool(beat->is_leaving)) > 0;
    beat->peers =
        database_query(database, "SELECT id, rules, beats, is_leaving FROM replicas WHERE id <> $1",
                       sql_text(cluster->id));
    return true;
}

static void read_peers(Cluster *cluster, const Beat *beat, double watched_seconds)
{
    for (const Row *row = beat->peers; row; row = row->next) {
        Peer *peer = peer_find(cluster, row_text(row, "id"));
        peer = peer ? peer : peer_add(cluster, row_text(row, "id"));
        bool is_silent = peer->beats == row_int(row, "beats");
        peer->silent_seconds = is_silent ? peer->silent_seconds + watched_seconds : 0;
        peer->beats = row_int(row, "beats");
        peer->has_same_rules = strcmp(row_text(row, "rules"), cluster->rules) == 0;
        peer->is_leaving |= row_bool(row, "is_leaving");
        peer->seen_in_beat = beat->count;
    }
    for (Peer *peer = TAILQ_FIRST(&cluster->peers), *next; peer; peer = next) {
        next = TAILQ_NEXT(peer, peers_link);
        if (peer->seen_in_beat < beat->count) {
            peer_say(peer, SAY_EXPELLED);
            peers_flush(cluster);
            peer_remove(peer);
        }
    }
}

/* After an outage every count has stood still, and the owners may be slower to reconnect. */
static bool is_in_grace(Cluster *cluster, const Beat *beat, double now)
{
    Membership *membership = &cluster->membership;
    const ServerSettings *settings = &cluster->server->settings;
    bool was_away =
        !membership->has_database || now - membership->beat_began > settings->lease_seconds;
    if (was_away && beat->count > 1) {
        membership->grace_until = now + settings->grace_seconds;
    }
    return now < membership->grace_until || beat->database_age < settings->grace_seconds;
}

static void take_good_beat(Cluster *cluster, const Beat *beat)
{
    Membership *membership = &cluster->membership;
    double now = clock_steady();
    bool may_expel = !is_in_grace(cluster, beat, now);
    /* Whatever held up this beat may have held up theirs. */
    double watched = fmin(now - membership->last_good_beat, 2 * membership_beat_seconds(cluster));
    membership->last_good_beat = now;
    if (membership->standing == STANDING_EXPELLED && !beat->joins) {
        return; /* It was told so while this beat was under way. */
    }
    if (!beat->is_member) {
        give_up_rooms(cluster);
        return;
    }
    if (beat->joins) {
        membership->standing = STANDING_MEMBER;
        log_info("joined the replicas", LOG_TEXT("replica", cluster->id));
    }
    read_peers(cluster, beat, watched);
    if (may_expel) {
        expel_one_that_is_silent(cluster);
    }
    leases_reconcile(cluster);
    if (beat->has_orphans) {
        adoption_seek(cluster);
    }
}

static void after_beat(void *context, const StoreOutcome *outcome)
{
    Beat *beat = context;
    Cluster *cluster = beat->cluster;
    Membership *membership = &cluster->membership;
    membership->is_beating = false;
    /* With the database away nobody can expel it, so it carries on. */
    if (!membership_is_sure(cluster) && membership->standing == STANDING_IN_DOUBT &&
        membership->beat_began >= membership->doubted_at) {
        membership->standing = STANDING_MEMBER;
    }
    if (outcome->status == STORE_OK) {
        take_good_beat(cluster, beat);
    } else if (membership->has_database || beat->count == 1) {
        log_warning("cannot renew its leases", LOG_TEXT("cause", outcome->message));
    }
    membership->has_database = outcome->status == STORE_OK;
    membership->has_given_notice = beat->is_leaving;
    free(beat);
}

static void submit_beat(Cluster *cluster, double now)
{
    Membership *membership = &cluster->membership;
    Beat beat = {
        .cluster = cluster,
        .joins = membership->standing == STANDING_EXPELLED,
        .is_leaving = cluster->server->is_draining,
        .count = ++membership->beats,
    };
    membership->is_beating = true;
    membership->beat_began = now;
    membership->next_beat = now + membership_beat_seconds(cluster);
    store_submit(membership->store, STORE_MUST_KEEP, write_beat, after_beat,
                 memory_copy(&beat, sizeof beat));
}

void membership_pulse(Cluster *cluster)
{
    Membership *membership = &cluster->membership;
    Server *server = cluster->server;
    membership_is_sure(cluster);
    double now = clock_steady();
    if (membership->is_beating && now - membership->beat_began > server->settings.lease_seconds) {
        membership->has_database = false;
    }
    if (membership->is_told_of_expulsion && membership->standing <= STANDING_IN_DOUBT) {
        give_up_rooms(cluster);
    }
    membership->is_told_of_expulsion = false;
    /* To join again lifts the fence, so all that it began as an owner must have failed by then. */
    bool may_beat = membership->standing == STANDING_EXPELLED
                        ? !server_has_jobs(server) && !server_is_stopping(server)
                        : membership->standing != STANDING_GONE;
    if (may_beat && !membership->is_beating && now >= membership->next_beat) {
        submit_beat(cluster, now);
    }
}

bool membership_start(Cluster *cluster, StoreDefinition store, Fault *fault)
{
    Membership *membership = &cluster->membership;
    Server *server = cluster->server;
    store.writes_out_of_turn = true;
    membership->store = store_open(&server->loop, store, fault);
    if (!membership->store) {
        return false;
    }
    store_set_fence(server->store, check_fence, cluster);
    membership->standing = STANDING_EXPELLED;
    membership->last_awake = membership->last_good_beat = clock_steady();
    submit_beat(cluster, membership->last_awake);
    store_drain(membership->store);
    return membership->has_database ||
           fault_set(fault, "", "Cannot join the replicas in the database. The log has the cause.");
}

/* ---- Leaving ---- */

static bool resign(Database *database, void *context)
{
    const Cluster *cluster = context;
    database_run(database, "DELETE FROM replicas WHERE id = $1", sql_text(cluster->id));
    return true;
}

static void say_farewell(Cluster *cluster)
{
    for (Peer *peer = TAILQ_FIRST(&cluster->peers); peer; peer = TAILQ_NEXT(peer, peers_link)) {
        peer_say(peer, SAY_FAREWELL);
    }
    peers_flush(cluster);
}

/* This second farewell has the others look for its rooms at once. */
static void after_resigning(void *context, const StoreOutcome *outcome)
{
    Cluster *cluster = context;
    if (outcome->status != STORE_OK) {
        log_warning("cannot hand over its leases, which will run out",
                    LOG_TEXT("cause", outcome->message));
    }
    say_farewell(cluster);
}

bool cluster_leave(Cluster *cluster)
{
    Membership *membership = &cluster->membership;
    if (membership->is_beating) {
        return false;
    }
    bool is_member = membership->standing <= STANDING_IN_DOUBT;
    membership->standing = STANDING_GONE;
    if (is_member) {
        /* A peer that first found its row gone could not tell what became of its last requests. */
        visits_settle(cluster);
        say_farewell(cluster);
        store_submit(cluster->server->store, STORE_MUST_KEEP, resign, after_resigning, cluster);
    }
    return !is_member;
}
