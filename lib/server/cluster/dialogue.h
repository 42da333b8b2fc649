/* A conversation between two replicas, over a bus that loses parcels. Messages of any size arrive
 * whole and in order, or else both sides learn that the conversation has begun again, and that
 * nothing said before holds. It knows no transport and no clock.
 *
 * Messages are joined and cut into numbered parcels. A side that misses a number raises the epoch,
 * which every parcel names: an older one is ignored, and a newer one is taken up. */
#pragma once

#include "server/cluster/message.h"
#include "server/token.h"

enum {
    PARCEL_OVERHEAD = 96 /* At most. */
};

/* A zeroed Dialogue is ready. */
typedef struct {
    uint64_t epoch;
    uint64_t sent;
    uint64_t received;
    Buffer outgoing;
    size_t outgoing_taken;
    size_t latest_start; /* Of the message that is being written. */
    Buffer incoming;
    size_t incoming_taken;
} Dialogue;

typedef struct {
    const char *sender;
    const char *recipient;
    uint64_t epoch;
    uint64_t number;
    Bytes content;
} Parcel;

/* A parcel is signed, since it says who a caller is. */
void parcel_write(const Parcel *parcel, const TokenSecret *secret, Buffer *out);

/* False when it is of another version or under another secret. */
bool parcel_read(Bytes bytes, const TokenSecret *secret, Parcel *parcel);

/* Append the message's parts to the buffer, before any other call. */
Buffer *dialogue_begin_message(Dialogue *dialogue);

/* Fills in the next parcel's epoch, number and content, which lasts until the next call. False when
 * nothing waits. */
bool dialogue_next_parcel(Dialogue *dialogue, size_t max_content, Parcel *parcel);

typedef enum {
    PARCEL_STALE,
    PARCEL_TAKEN,
    PARCEL_RESTARTS, /* It was taken, as the first of a new conversation. */
    PARCEL_GAP,      /* This side has begun again, and should say something soon. */
} ParcelVerdict;

ParcelVerdict dialogue_take_parcel(Dialogue *dialogue, const Parcel *parcel);

/* The next whole message, which lasts until the next parcel is taken or the dialogue begins again.
 */
bool dialogue_next_message(Dialogue *dialogue, Message *message);

void dialogue_begin_again(Dialogue *dialogue);
void dialogue_free(Dialogue *dialogue);
