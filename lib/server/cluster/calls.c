/* Requests that a peer is answering. A call lasts as long as the conversation, since the peer
 * bounds its own waits. */
#include "server/cluster/state.h"

bool call_begin(Call *call, Peer *peer, Purpose purpose)
{
    Cluster *cluster = peer->cluster;
    const int *limit = &cluster->server->settings.max_relayed_bytes;
    if (call->request->body.size > (size_t)*limit) {
        return reply_over_limit(call->request, 413, limit,
                                "The body has too many bytes to pass to another replica.");
    }
    call->numbered.number = ++cluster->last_number;
    numbers_add(&peer->calls, &call->numbered);
    Buffer *out = peer_say_of(peer, SAY_REQUEST, call->numbered.number);
    put_number(out, purpose);
    pack_request(call->request, out);
    cluster->relayed_requests++;
    return true;
}

static void end(Call *call, CallOutcome outcome)
{
    numbers_remove(&call->numbered);
    call->done(call, outcome);
}

void calls_hear_reply(Peer *peer, Message *message)
{
    Call *call = numbers_find(&peer->calls, take_number(message));
    if (call) {
        unpack_reply(call->request, message);
        end(call, CALL_ANSWERED);
    }
}

void calls_hear_not_here(Peer *peer, Message *message)
{
    Call *call = numbers_find(&peer->calls, take_number(message));
    if (call) {
        end(call, CALL_NOT_HERE);
    }
}

/* A stream that was accepted is its relay's to see to. */
static void cut_off(void *item)
{
    Call *call = item;
    end(call, call->request->reply.status == 101 ? CALL_ANSWERED : CALL_CUT_OFF);
}

static void take_back(void *call)
{
    end(call, CALL_NOT_HERE);
}

void calls_take_back(Peer *peer)
{
    numbers_clear(&peer->calls, take_back);
}

void calls_cut_off(Peer *peer)
{
    numbers_clear(&peer->calls, cut_off);
}
