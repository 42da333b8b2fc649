/* The two latest snapshots of a stream, which are all that its deltas and keyframes need. */
#pragma once

#include "wire/snapshot.h"

/* Must not be moved after film_init. */
typedef struct {
    const Snapshot *previous; /* NULL until two frames are finished. */
    const Snapshot *latest;   /* NULL until one is. */
    Snapshot *draft; /* The next frame: add events as they happen, and the rest at its end. */
    Snapshot snapshots[3];
    WireNames names;
} Film;

void film_init(Film *film, const WireSchema *schema);

/* Makes the draft the latest frame, and starts an empty one. */
void film_finish_frame(Film *film, Tick tick);

void film_free(Film *film);
