/* A player's side of the protocol, for one connection. It knows no transport and no clock: the
 * caller carries the bytes, and gives the time in seconds. lib/client adds both. */
#pragma once

#include "wire/bulletin.h"
#include "wire/frame.h"
#include "wire/history.h"
#include "wire/link.h"
#include "wire/play_format.h"

/* Read the first group; change it only through the functions below. */
typedef struct {
    int seat; /* -1 until the welcome has come. */
    PlayTerms terms;
    Snapshot frame; /* The newest, with each event that came since the one before. */
    bool has_own;
    OwnState own; /* As it was after the controls numbered `applied`. */
    uint32_t applied;
    Bulletin notices;
    char end_reason[PLAY_REASON_SIZE]; /* Empty until the server ends it. */
    Drops drops;
    Link link;

    ClientPayload outgoing; /* The controls that the server has not confirmed. */
    FrameDecoder decoder;
    Snapshot baselines[HISTORY_FRAMES];
    uint32_t baseline_numbers[HISTORY_FRAMES];
    Snapshot scratch;
    Buffer early_events; /* Messages that wait for their frame, each after its length. */
} PlayClient;

PlayClient *play_client_create(double now);
void play_client_destroy(PlayClient *client);

/* Call it once for each tick. Gives the number of these controls. */
uint32_t play_client_push(PlayClient *client, Controls controls);

/* Appends the next packet. Send terms.input_rate of them a second. */
void play_client_write(PlayClient *client, double now, Buffer *output);

/* True when it brought a new `frame`, which lasts until the next call. */
bool play_client_receive(PlayClient *client, Bytes input, double now);

/* Has the next packets tell the server that the player is going. */
void play_client_leave(PlayClient *client);

static inline bool play_client_has_timed_out(const PlayClient *client, double now)
{
    return now - client->link.heard_at > client->terms.timeout;
}
