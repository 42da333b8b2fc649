/* The latest frames of a stream, numbered from 1, for clients that each hold a different one. The
 * latest is encoded once for each baseline that is asked for. Transient rows are left out, since
 * a client may never see a given frame. A zeroed History is empty and ready. */
#pragma once

#include "wire/snapshot.h"

enum {
    HISTORY_FRAMES = 32
};

typedef struct {
    uint32_t latest; /* 0 while it is empty. */
    Snapshot frames[HISTORY_FRAMES];
    Buffer encodings[HISTORY_FRAMES]; /* By age; empty until needed. */
} History;

/* Keeps a copy, which borrows the schema and the names. Every frame must have the same. */
void history_add(History *history, const Snapshot *frame);

/* How many frames `held` is behind the latest. 0 when it is no baseline for that. */
int history_age(const History *history, uint32_t held);

/* The latest frame as a delta from the one of that age, or as a keyframe for 0. It lasts until
 * the next is added. */
Bytes history_encode(History *history, int age);

void history_free(History *history);
