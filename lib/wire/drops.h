/* Why a packet was not used. Each reason has a counter. */
#pragma once

#include "base/basics.h"

typedef enum {
    DROP_DAMAGED,     /* It does not have the form of a packet. */
    DROP_DUPLICATE,   /* It came before. */
    DROP_STALE,       /* It is too far behind the newest to tell. */
    DROP_TOO_FAST,    /* Its sender is over the rate. */
    DROP_NO_BASELINE, /* Its frame is a delta from one that the client lacks. */
    DROP_INCOMPLETE,  /* Some of its fragments never came. */
    DROP_UNKNOWN,     /* The datagram names no session. */
    DROP_FORGED,      /* The datagram was not sealed with its session's key. */
    DROP_UNPROVEN,    /* The datagram's address has not answered a challenge. */
    DROP_UNSENT,      /* It was too large to send, or the socket had no room. */
    DROP_KIND_COUNT,
} DropKind;

extern const char *const drop_names[DROP_KIND_COUNT];

typedef struct {
    uint64_t counts[DROP_KIND_COUNT];
} Drops;

/* Returns false, so that a failed check reads `return drops_count(...)`. */
static inline bool drops_count(Drops *drops, DropKind kind)
{
    drops->counts[kind]++;
    return false;
}
