/* What the packets of a player and a match hold: a payload for each direction, and the kinds of
 * reliable message. docs/protocol.md gives them byte by byte. */
#pragma once

#include "base/buffer.h"
#include "wire/controls.h"
#include "wire/own_state.h"

enum {
    PLAY_VERSION = 1,
    PLAY_MAX_CONTROLS = 40, /* In one packet. */
    PLAY_REASON_SIZE = 32,
};

/* The first byte of a reliable message. A client passes over a kind that it does not know. */
typedef enum {
    PLAY_WELCOME = 1,
    PLAY_EVENTS = 2,
    PLAY_NOTICE = 3,
    PLAY_WITHDRAWAL = 4,
    PLAY_END = 5, /* The only one that a client sends. */
} PlayMessageKind;

typedef struct {
    int input_rate; /* Packets a second, from the client. */
    int frame_rate;
    double timeout; /* Seconds of silence after which either end gives up. */
} PlayTerms;

/* A reliable message. Each kind has only some of the members. */
typedef struct {
    PlayMessageKind kind;
    int version;                   /* Welcome. */
    int seat;                      /* Welcome. */
    PlayTerms terms;               /* Welcome. */
    uint32_t frame;                /* Events: the frame that they belong to. */
    Tick tick;                     /* Events: that frame's. */
    uint16_t key;                  /* Notice and withdrawal. */
    char reason[PLAY_REASON_SIZE]; /* End. */
    Bytes body; /* Events: a delta of transient tables. Notice: its own. End: any last keyframe. */
} PlayMessage;

typedef struct {
    uint32_t held_frame;   /* The newest that the client has, or 0. */
    uint32_t first_number; /* Of controls[0]. Numbers start at 1. */
    int count;
    Controls controls[PLAY_MAX_CONTROLS];
} ClientPayload;

typedef struct {
    uint32_t received; /* The numbers of the client's controls. */
    uint32_t applied;
    bool has_own;
    OwnState own;
    uint32_t frame;   /* 0 when none is sent. */
    int baseline_age; /* How many frames before it the baseline is; 0 for a keyframe. */
    Bytes frame_bytes;
} ServerPayload;

/* Readers borrow from their input, and give false when it is damaged. */
void play_message_write(const PlayMessage *message, Buffer *output);
bool play_message_read(Bytes input, PlayMessage *message);

void client_payload_write(const ClientPayload *payload, Buffer *output);
bool client_payload_read(Bytes input, ClientPayload *payload);

void server_payload_write(const ServerPayload *payload, Buffer *output);
bool server_payload_read(Bytes input, ServerPayload *payload);
