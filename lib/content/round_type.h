/* Round types in JSON: their names, their settings, and how they describe themselves. */
#pragma once

#include "rounds/round_type.h"
#include "json/writer.h"

/* NULL with a fault that suggests the nearest name. */
const RoundType *round_type_read_name(const char *name, Fault *fault);

/* What a viewer needs to show a round: `title`, `summary` and `level_tags`. */
void round_type_write_brief_members(JsonWriter *writer, const RoundType *type);

/* An item of GET /v1/round-types. */
void round_type_write(JsonWriter *writer, const char *key, const RoundType *type);

/* Replaces those settings of the round that the object gives. */
bool round_settings_read(const json_t *object, RoundConfig *round, Region *region, Fault *fault);
void round_settings_write(JsonWriter *writer, const char *key, const RoundConfig *round);
