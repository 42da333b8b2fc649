/* The JSON of a reported match: the events that come in, and the directives that go out. */
#pragma once

#include "match/reported.h"
#include "json/fields.h"

enum {
    MAX_BATCH_EVENTS = 10000
};

typedef struct {
    Report *events;
    int event_count;
    int64_t after; /* The number of the last directive that the sender has. */
    bool has_after;
} Batch;

/* The body of POST /v1/matches/{id}/events. */
extern const JsonShape batch_shape;

/* Reads a player of a reported match, an id or an object, into a PlayerConfig. */
extern const JsonCodec player_codec;

void directive_write(JsonWriter *writer, const Reported *reported,
                     const NumberedDirective *numbered);
