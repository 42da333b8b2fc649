/* Decoding of the kinds that hold no other field: numbers, text and choices. Used by decode.c. */
#pragma once

#include "json/field_types.h"

bool json_decode_scalar(const JsonField *field, const json_t *value, void *member, Region *region,
                        Fault *fault);

/* Checks a key of `map`, and stores it in the item. */
bool json_decode_map_key(const JsonField *map, const char *key, void *item, Region *region,
                         Fault *fault);

void json_store_default(const JsonField *field, void *member);
