/* A replica's life among the others. */
#include "server/cluster/cluster.h"

#include "base/memory.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "server/cluster/state.h"

enum {
    PULSE_MILLISECONDS = 50
};

bool server_is_replica(const Server *server)
{
    return server->cluster != NULL;
}

bool cluster_is_expelled(const Cluster *cluster)
{
    return cluster->membership.standing == STANDING_EXPELLED;
}

bool cluster_check_settings(const ServerSettings *settings, Fault *fault)
{
    if (!settings->database || !store_url_is_shared(settings->database)) {
        return fault_set(fault, "",
                         "--nats needs --database postgres://..., which is where replicas agree on "
                         "who owns each room.");
    }
    return settings->secret ||
           fault_set(fault, "",
                     "--nats needs FRACAS_SECRET, the same on every replica, so that they accept "
                     "each other's tokens and messages. Make one with: openssl rand -hex 32");
}

static void pulse(uv_timer_t *timer)
{
    Cluster *cluster = timer->data;
    membership_pulse(cluster);
    peers_pulse(cluster, clock_steady());
    routing_pulse(cluster);
}

static void settle_turn(uv_prepare_t *handle)
{
    Cluster *cluster = handle->data;
    visits_settle(cluster);
    proxies_free_ended(cluster);
    peers_flush(cluster);
}

static Cluster *create(Server *server)
{
    Cluster *cluster = NEW(Cluster);
    cluster->server = server;
    cluster->rules = server->service->rules ? server->service->rules : "";
    id_generate(cluster->id);
    TAILQ_INIT(&cluster->peers);
    TAILQ_INIT(&cluster->waiting_errands);
    TAILQ_INIT(&cluster->finished_visits);
    TAILQ_INIT(&cluster->ended_proxies);
    uv_timer_init(&server->loop, &cluster->pulse);
    uv_prepare_init(&server->loop, &cluster->before_waiting);
    cluster->pulse.data = cluster;
    cluster->before_waiting.data = cluster;
    return cluster;
}

bool cluster_start(Server *server, StoreDefinition store, Fault *fault)
{
    Cluster *cluster = server->cluster = create(server);
    BusDefinition bus = {
        .urls = server->settings.nats,
        .service = store.service,
        .address = cluster->id,
        .queue_bytes = 2 * (size_t)server->settings.max_relayed_bytes,
        .receive = peers_receive,
        .context = cluster,
    };
    /* It listens before anyone can read of it, so that no first parcel is lost. */
    cluster->bus = bus_open(&server->loop, bus, fault);
    if (!cluster->bus || !membership_start(cluster, store, fault)) {
        return false;
    }
    peers_flush(cluster);
    uv_timer_start(&cluster->pulse, pulse, PULSE_MILLISECONDS, PULSE_MILLISECONDS);
    uv_prepare_start(&cluster->before_waiting, settle_turn);
    return true;
}

static bool has_rooms_bound_by_rules(Server *server)
{
    for (Room *room = TAILQ_FIRST(&server->rooms.all); room; room = TAILQ_NEXT(room, link)) {
        if (!room->closed && room->kind->needs_same_rules && room->kind->needs_same_rules(room)) {
            return true;
        }
    }
    return false;
}

/* With no other replica at all, the next start has to make the best of the rooms. */
static bool only_strangers_stay(const Cluster *cluster)
{
    bool has_stranger = false;
    for (Peer *peer = TAILQ_FIRST(&cluster->peers); peer; peer = TAILQ_NEXT(peer, peers_link)) {
        bool stays = peer->beats > 0 && !peer->is_leaving;
        if (stays && peer->has_same_rules) {
            return false;
        }
        has_stranger |= stays;
    }
    return has_stranger;
}

bool cluster_must_drain(Cluster *cluster)
{
    Membership *membership = &cluster->membership;
    if (!has_rooms_bound_by_rules(cluster->server)) {
        return false;
    }
    /* A newer replica may have joined a moment ago, so this takes a fresh look at them all. */
    if (!membership->has_given_notice && membership->has_database) {
        membership->next_beat = 0;
        membership_pulse(cluster);
        return true;
    }
    bool must = only_strangers_stay(cluster);
    if (must && !cluster->has_logged_drain) {
        cluster->has_logged_drain = true;
        log_info("letting rooms finish, since the other replicas run other rules");
    }
    return must;
}

static void free_cluster(uv_handle_t *handle)
{
    free(handle->data);
}

static void close_the_other_handle(uv_handle_t *handle)
{
    Cluster *cluster = handle->data;
    uv_close((uv_handle_t *)&cluster->before_waiting, free_cluster);
}

void cluster_stop(Cluster *cluster)
{
    store_close(cluster->membership.store);
    settle_turn(&cluster->before_waiting);
    while (!TAILQ_EMPTY(&cluster->peers)) {
        peer_remove(TAILQ_FIRST(&cluster->peers));
    }
    bus_close(cluster->bus);
    buffer_free(&cluster->parcel);
    uv_prepare_stop(&cluster->before_waiting);
    uv_close((uv_handle_t *)&cluster->pulse, close_the_other_handle);
}

void cluster_write_metrics(const Cluster *cluster, Buffer *out)
{
    int reachable = 1;
    for (Peer *peer = TAILQ_FIRST(&cluster->peers); peer; peer = TAILQ_NEXT(peer, peers_link)) {
        reachable += !peer->is_unreachable;
    }
    metrics_gauge(out, "fracas_replicas", "Replicas that this one can reach, itself included.",
                  reachable);
    metrics_gauge(out, "fracas_nats_connected", "1 while it is connected to NATS.",
                  bus_is_connected(cluster->bus));
    metrics_counter(out, "fracas_rooms_adopted_total", "Rooms taken over from other replicas.",
                    cluster->adopted_rooms);
    metrics_counter(out, "fracas_leases_lost_total", "Times that it was taken for dead.",
                    cluster->expulsions);
    metrics_counter(out, "fracas_relay_gaps_total", "Times that it missed a replica's messages.",
                    cluster->gaps);
    metrics_counter(out, "fracas_relayed_requests_total", "Requests passed to other replicas.",
                    cluster->relayed_requests);
    metrics_counter(out, "fracas_relayed_frames_total", "Frames sent to other replicas.",
                    cluster->relayed_frames);
}
