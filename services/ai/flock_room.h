/* A flock as a room. A small one steps on the loop. A large one is lent whole to a worker for each
 * step, and whoever needs to look at it meanwhile waits until it is back. */
#pragma once

#include "ai/flock/view.h"
#include "server/server.h"

enum {
    FLOCK_MAX_VISITORS = 256
};

typedef struct {
    /* These never change once its room is open. */
    FlockDefinition definition;
    Region region;
    char id[ID_SIZE];
    int64_t created_at;

    /* These are the worker's while it is lent. */
    Flock *flock;
    FlockView view; /* But for the film's latest frame. */
    FlockInput step_input;
    int steps;

    Room *room; /* NULL once that has closed. */
    FlockInput input;
    const Stream *steering; /* Where the input's move came from, if from a stream. */
    int ticks_owed;
    bool is_lent;
    struct {
        Request *request;
        Step *step;
    } visitors[FLOCK_MAX_VISITORS];
    int visitor_count;
} LiveFlock;

extern const RoomKind flock_kind;

/* Builds the flock that its definition describes, and its first frame. Any thread may. */
void live_flock_populate(LiveFlock *live);

void live_flock_destroy(LiveFlock *live);

/* The room takes it over. False after replying with a problem. */
bool live_flock_open(Request *request, LiveFlock *live);

/* Runs the step, with the LiveFlock as its state, as soon as no worker has the flock. */
void live_flock_visit(Request *request, LiveFlock *live, Step *step);

/* Takes a document of input, from that stream or from none. */
bool live_flock_steer(LiveFlock *live, const json_t *document, const Stream *stream, Fault *fault);
