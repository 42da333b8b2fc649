/* Requests that have no connection. They go through the same steps as any other. */
#include "base/memory.h"
#include "runtime/clock.h"
#include "server/cluster/state.h"

Visit *visit_create(Cluster *cluster)
{
    Visit *visit = NEW(Visit);
    visit->request.server = cluster->server;
    visit->request.visit = visit;
    visit->request.started = clock_steady();
    return visit;
}

void visit_run(Visit *visit, Message *packed)
{
    if (unpack_request(&visit->request, packed)) {
        steps_begin(&visit->request);
    } else {
        visit_finish(&visit->request);
    }
}

void visits_hear_request(Peer *peer, Message *message)
{
    Cluster *cluster = peer->cluster;
    uint64_t call = take_number(message);
    if (server_is_stopping(cluster->server) || cluster_is_expelled(cluster)) {
        peer_say_of(peer, SAY_NOT_HERE, call);
        return;
    }
    Visit *visit = visit_create(cluster);
    memcpy(visit->peer, peer->id, ID_SIZE);
    visit->conversation = peer->conversation;
    visit->call = call;
    visit->purpose = (Purpose)take_number(message);
    visit_run(visit, message);
}

void visit_answer(Visit *visit)
{
    Request *request = &visit->request;
    RoomName name;
    if (visit->purpose == PURPOSE_ROOM) {
        visit->is_misdirected =
            !routing_name_room(request, &name) || !routing_stay_here(request, &name);
    } else if (visit->purpose == PURPOSE_WORK) {
        visit->is_misdirected = !server_takes_work(request->server);
    }
    if (visit->is_misdirected) {
        reply_empty(request);
    } else {
        request->endpoint->route->handle(request);
    }
}

/* NULL when nobody waits for the answer any longer. */
static Peer *caller_of(const Visit *visit)
{
    Peer *peer = peer_find(visit->request.server->cluster, visit->peer);
    return peer && peer->conversation == visit->conversation ? peer : NULL;
}

Stream *visit_resumed_stream(Request *request)
{
    Stream *stream = request->visit->resumed;
    return stream && !stream->outlet.closing ? stream : NULL;
}

void visit_accept_stream(Request *request, Stream *stream)
{
    Peer *peer = caller_of(request->visit);
    if (peer) {
        proxy_open(stream, peer, request->visit->call);
    }
}

/* Whoever ended its chain may still be looking at it. */
void visit_finish(Request *request)
{
    TAILQ_INSERT_TAIL(&request->server->cluster->finished_visits, request->visit, link);
}

static void send_reply(Visit *visit, Peer *peer)
{
    Request *request = &visit->request;
    const int *limit = &request->server->settings.max_relayed_bytes;
    if (visit->is_misdirected) {
        peer_say_of(peer, SAY_NOT_HERE, visit->call);
        return;
    }
    if (request->reply.body.size > (size_t)*limit) {
        reply_over_limit(request, 503, limit,
                         "The reply has too many bytes to pass to another replica.");
    }
    pack_reply(request, peer_say_of(peer, SAY_REPLY, visit->call));
}

static void settle(Visit *visit)
{
    Request *request = &visit->request;
    Stream *stream = request->stream;
    if (stream && stream->proxy) {
        proxy_connect(stream, request->reply.status == 101);
    } else if (stream && stream != visit->resumed) {
        stream_free(stream);
    }
    Peer *peer = caller_of(visit);
    if (peer) {
        send_reply(visit, peer);
    } else if (visit->resumed) {
        relay_end_resumption(visit);
    }
    request_release(request);
    free(visit);
}

void visits_settle(Cluster *cluster)
{
    while (!TAILQ_EMPTY(&cluster->finished_visits)) {
        Visit *visit = TAILQ_FIRST(&cluster->finished_visits);
        TAILQ_REMOVE(&cluster->finished_visits, visit, link);
        settle(visit);
    }
}
