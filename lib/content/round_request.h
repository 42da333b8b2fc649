/* One round of a match request: an object, or just the name of its type. */
#pragma once

#include "rounds/round_type.h"
#include "json/field_types.h"
#include "json/writer.h"

typedef struct {
    RoundConfig config; /* All but its level. */
    const char *level;  /* NULL where none was given. */
} RoundRequest;

/* Each reads into a RoundRequest. The two sources differ in their fields and their defaults. */
extern const JsonCodec hosted_round_codec;
extern const JsonCodec reported_round_codec;

/* Writes a round as a request gives it, to read back exactly. One with no level is reported. */
void round_request_write_members(JsonWriter *writer, const RoundConfig *round);
