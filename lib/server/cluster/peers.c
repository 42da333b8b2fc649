/* The other replicas, and the conversation with each. Whatever is said to one in a turn of the loop
 * leaves together. */
#include "base/memory.h"
#include "base/text.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "server/cluster/state.h"

enum {
    SECONDS_BETWEEN_COMPLAINTS = 60
};

Peer *peer_find(const Cluster *cluster, const char *id)
{
    Peer *peer = TAILQ_FIRST(&cluster->peers);
    while (peer && strcmp(peer->id, id) != 0) {
        peer = TAILQ_NEXT(peer, peers_link);
    }
    return peer;
}

Peer *peer_after(const Cluster *cluster, const char *id)
{
    Peer *peer = TAILQ_FIRST(&cluster->peers);
    while (peer && (peer->has_left || strcmp(peer->id, id) <= 0)) {
        peer = TAILQ_NEXT(peer, peers_link);
    }
    return peer;
}

bool peer_is_dependable(const Peer *peer)
{
    return !peer->is_unreachable && (peer->beats > 0 || !peer->cluster->membership.has_database);
}

Peer *peer_add(Cluster *cluster, const char *id)
{
    Peer *peer = NEW(Peer);
    peer->cluster = cluster;
    text_copy(peer->id, sizeof peer->id, id);
    peer->seen_in_beat = cluster->membership.beats;
    peer->conversation = ++cluster->last_number;
    peer->last_heard = clock_steady();
    Peer *next = peer_after(cluster, id);
    if (next) {
        TAILQ_INSERT_BEFORE(next, peer, peers_link);
    } else {
        TAILQ_INSERT_TAIL(&cluster->peers, peer, peers_link);
    }
    peer_say(peer, SAY_PING);
    return peer;
}

/* The dialogue has begun again already, so what is said from here on belongs to the new
 * conversation. Calls go first, since a relay whose call is open has no socket yet. */
static void end_conversation(Peer *peer)
{
    Cluster *cluster = peer->cluster;
    peer->conversation = ++cluster->last_number;
    calls_cut_off(peer);
    relays_cut_off(peer);
    proxies_cut_off(peer);
}

void peer_remove(Peer *peer)
{
    TAILQ_REMOVE(&peer->cluster->peers, peer, peers_link);
    end_conversation(peer);
    dialogue_free(&peer->dialogue);
    free(peer);
}

static void give_up_on(Peer *peer)
{
    if (!peer->is_unreachable) {
        peer->is_unreachable = true;
        dialogue_begin_again(&peer->dialogue);
        end_conversation(peer);
    }
}

void peers_begin_again(Cluster *cluster)
{
    for (Peer *peer = TAILQ_FIRST(&cluster->peers); peer; peer = TAILQ_NEXT(peer, peers_link)) {
        give_up_on(peer);
    }
}

/* ---- Sending ---- */

Buffer *peer_say(Peer *peer, Saying saying)
{
    Buffer *out = dialogue_begin_message(&peer->dialogue);
    put_number(out, saying);
    return out;
}

Buffer *peer_say_of(Peer *peer, Saying saying, uint64_t number)
{
    Buffer *out = peer_say(peer, saying);
    put_number(out, number);
    return out;
}

static void flush(Peer *peer)
{
    Cluster *cluster = peer->cluster;
    size_t max_content = bus_parcel_limit(cluster->bus) - PARCEL_OVERHEAD;
    Parcel parcel = {cluster->id, peer->id};
    bool is_sent = true;
    while (dialogue_next_parcel(&peer->dialogue, max_content, &parcel)) {
        parcel_write(&parcel, &cluster->server->guard.secret, &cluster->parcel);
        is_sent = is_sent && bus_send(cluster->bus, peer->id, buffer_bytes(&cluster->parcel));
    }
    if (!is_sent) {
        give_up_on(peer);
    }
}

void peers_flush(Cluster *cluster)
{
    for (Peer *peer = TAILQ_FIRST(&cluster->peers); peer; peer = TAILQ_NEXT(peer, peers_link)) {
        flush(peer);
    }
}

/* A ping shows the other side that it has missed the last parcel, or that it has not. */
void peers_pulse(Cluster *cluster, double now)
{
    if (!bus_is_connected(cluster->bus)) {
        peers_begin_again(cluster);
    }
    if (now < cluster->next_ping) {
        return;
    }
    cluster->next_ping = now + membership_beat_seconds(cluster);
    for (Peer *peer = TAILQ_FIRST(&cluster->peers); peer; peer = TAILQ_NEXT(peer, peers_link)) {
        bool is_silent = now - peer->last_heard > cluster->server->settings.lease_seconds;
        if (is_silent && !peer->is_unreachable && membership_is_sure(cluster)) {
            log_warning("a replica does not answer through NATS", LOG_TEXT("replica", peer->id));
            give_up_on(peer);
        }
        peer_say(peer, SAY_PING);
    }
}

/* ---- Receiving ---- */

static void hear_farewell(Peer *peer, Message *message)
{
    (void)message;
    peer->is_leaving = peer->has_left = peer->is_unreachable = true;
    calls_take_back(peer);
    peer->cluster->membership.next_beat = 0;
}

static void (*const hearers[SAY_COUNT])(Peer *peer, Message *message) = {
    [SAY_FAREWELL] = hear_farewell,
    [SAY_REQUEST] = visits_hear_request,
    [SAY_FROM_CLIENT] = proxies_hear_client,
    [SAY_LEFT] = proxies_hear_left,
    [SAY_WANT_KEYFRAME] = proxies_hear_want_keyframe,
    [SAY_REPLY] = calls_hear_reply,
    [SAY_NOT_HERE] = calls_hear_not_here,
    [SAY_ACCEPTED] = relays_hear_accepted,
    [SAY_SKIP_FRAMES] = relays_hear_skip_frames,
    [SAY_TO_CLIENT] = relays_hear_message,
    [SAY_END] = relays_hear_end,
    [SAY_KEYFRAME] = mirrors_hear_keyframe,
    [SAY_DELTA] = mirrors_hear_delta,
    [SAY_MAY_RESUME] = relays_hear_may_resume,
    [SAY_EXPELLED] = membership_hear_expelled,
};

static void take_parcel(Peer *peer, const Parcel *parcel)
{
    ParcelVerdict verdict = dialogue_take_parcel(&peer->dialogue, parcel);
    if (verdict == PARCEL_STALE) {
        return;
    }
    peer->last_heard = clock_steady();
    peer->is_unreachable = peer->has_left;
    peer->cluster->gaps += verdict == PARCEL_GAP;
    if (verdict != PARCEL_TAKEN) {
        peer_say(peer, SAY_PING);
        end_conversation(peer);
    }
    for (Message message; dialogue_next_message(&peer->dialogue, &message);) {
        uint64_t saying = take_number(&message);
        if (saying < SAY_COUNT && hearers[saying]) {
            hearers[saying](peer, &message);
        }
    }
}

void peers_receive(void *context, Bytes bytes)
{
    Cluster *cluster = context;
    double now = clock_steady();
    Parcel parcel;
    if (parcel_read(bytes, &cluster->server->guard.secret, &parcel) &&
        strcmp(parcel.recipient, cluster->id) == 0) {
        /* One that has just joined speaks before our next beat reads of it. */
        Peer *peer = peer_find(cluster, parcel.sender);
        take_parcel(peer ? peer : peer_add(cluster, parcel.sender), &parcel);
    } else if (now > cluster->next_complaint) {
        cluster->next_complaint = now + SECONDS_BETWEEN_COMPLAINTS;
        log_error("ignored a message from NATS; every replica needs the same FRACAS_SECRET");
    }
    ticker_run_due(cluster->server, now);
}
