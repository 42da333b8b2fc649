/* The server's side of the protocol. A host holds what all of a match's clients share, its frames
 * and its notices, and has a peer for each client. The caller carries the bytes, and gives the
 * time in seconds. */
#pragma once

#include "wire/bulletin.h"
#include "wire/controls_queue.h"
#include "wire/history.h"
#include "wire/link.h"
#include "wire/play_format.h"

enum {
    PLAY_MAX_PACKET_RATE = 60 /* From one client in a second, and at once. */
};

typedef struct PlayPeer PlayPeer;

/* Start from {.terms, .drops}. Must not be moved while it has peers. */
typedef struct {
    PlayTerms terms;
    Drops *drops;
    History history;
    Bulletin notices;
    PlayPeer *peers;
} PlayHost;

struct PlayPeer {
    PlayHost *host; /* NULL once it has been ended. */
    PlayPeer *next;
    Link link;
    ControlsQueue controls; /* Take one for each tick. */
    uint32_t held_frame;
    double allowance_full_at;
    bool has_overflowed;
    bool has_left;
};

/* Makes this the frame that packets carry. Its transient rows go to each peer reliably. */
void play_host_show(PlayHost *host, const Snapshot *frame);

/* Tells every peer, and each that joins before it is withdrawn or its key is used again. */
void play_host_post(PlayHost *host, uint16_t key, Bytes body);
void play_host_withdraw(PlayHost *host, uint16_t key);

/* Each peer must have been ended or destroyed. */
void play_host_free(PlayHost *host);

PlayPeer *play_peer_create(PlayHost *host, int seat, double now);
void play_peer_destroy(PlayPeer *peer);

void play_peer_receive(PlayPeer *peer, Bytes input, double now);

/* Appends the next packet. `own` is NULL for a player without a body. */
void play_peer_write(PlayPeer *peer, const OwnState *own, double now, Buffer *output);

/* Why a peer that has not been ended should be: "left", "timeout" or "too_slow". Else NULL. */
const char *play_peer_trouble(const PlayPeer *peer, double now);

/* For a transport with no end of its own. The peer leaves its host, and from then on its packets
 * carry only the messages that wait, the last of which has the reason and the latest frame. */
void play_peer_end(PlayPeer *peer, const char *reason);

static inline bool play_peer_has_said_all(const PlayPeer *peer)
{
    return peer->has_left || send_queue_count(&peer->link.sending) == 0;
}
