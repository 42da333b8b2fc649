/* LAN discovery: a question that is broadcast, and the answers of the servers that hear it. A
 * question is padded to the size of the largest answer, so that a forged sender gains nothing.
 * IPv4 only. docs/protocol.md gives both byte by byte. */
#pragma once

#include "runtime/udp.h"

enum {
    LAN_DEFAULT_PORT = 8079,
    LAN_NONCE_BYTES = 8,
    LAN_HEAD_BYTES = 8 + LAN_NONCE_BYTES,
    LAN_QUESTION_BYTES = 1400,
    LAN_MAX_ANSWER_JSON = LAN_QUESTION_BYTES - LAN_HEAD_BYTES,
    LAN_MAX_NETWORKS = 64,
};

/* An answer repeats its question's. */
typedef struct {
    uint8_t bytes[LAN_NONCE_BYTES];
} LanNonce;

void lan_write_question(LanNonce nonce, Buffer *output);
bool lan_read_question(Bytes input, LanNonce *nonce);

void lan_write_answer(LanNonce nonce, Bytes json, Buffer *output);
bool lan_read_answer(Bytes input, LanNonce nonce, Bytes *json);

/* The broadcast address of each network that this machine is on, loopback too, or of only the one
 * that `member` is in. Gives their count. */
int lan_find_broadcasts(const UdpAddress *member, int port, UdpAddress found[LAN_MAX_NETWORKS]);
