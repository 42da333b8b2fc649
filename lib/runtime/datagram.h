/* The datagrams of a UDP session. Each is sealed (ChaCha20-Poly1305) with a key that both ends got
 * by REST, and is numbered, so that none can be forged, read or played again. docs/protocol.md
 * gives them byte by byte. */
#pragma once

#include "base/buffer.h"
#include "wire/drops.h"
#include "wire/fragments.h"

enum {
    SESSION_ID_BYTES = 8,
    SESSION_KEY_BYTES = 32,
    COOKIE_BYTES = 16,
    DATAGRAM_OVERHEAD = 34,
    MAX_DATAGRAM_CONTENTS = FRAGMENT_HEAD_BYTES + FRAGMENT_BYTES,
    MAX_DATAGRAM_BYTES = DATAGRAM_OVERHEAD + MAX_DATAGRAM_CONTENTS,
};

typedef enum {
    DATAGRAM_HELLO = 1,     /* From the client: the cookie of the last challenge, or zeros. */
    DATAGRAM_CHALLENGE = 2, /* From the server: a cookie that is good for one address. */
    DATAGRAM_FRAGMENT = 3,
} DatagramKind;

/* One end of a session. Start from the first three members. */
typedef struct {
    uint8_t id[SESSION_ID_BYTES];
    uint8_t key[SESSION_KEY_BYTES];
    bool is_server;
    uint64_t sent;     /* The number of the last that was sealed; they start at 1. */
    uint64_t newest;   /* The highest number that was accepted. */
    uint64_t accepted; /* Bit N stands for `newest` - N. */
} Seal;

typedef struct {
    DatagramKind kind;
    uint64_t number;
    size_t size;
    uint8_t contents[MAX_DATAGRAM_CONTENTS];
} Datagram;

/* What it gives lies in `output`. */
Bytes datagram_seal(Seal *seal, DatagramKind kind, Bytes contents,
                    uint8_t output[MAX_DATAGRAM_BYTES]);

/* The id that it claims, or NULL when it is no datagram of this version. */
const uint8_t *datagram_session_id(Bytes input);

/* False, and counted, unless the other end sealed it and it has not been accepted before. */
bool datagram_open(const Seal *seal, Bytes input, Datagram *datagram, Drops *drops);

/* Uses up its number. This is apart from opening, so that a copy which an eavesdropper rushes in
 * from elsewhere does not spoil the original. */
void datagram_accept(Seal *seal, const Datagram *datagram);
