/* What the files that read the parts of a kit share. */
#pragma once

#include "gameplay/kit.h"
#include "json/fields.h"

extern const JsonCodec kit_ref_codec;     /* KitRef, from a name. */
extern const JsonCodec kit_refs_codec;    /* KitRefs, from a list of names. */
extern const JsonCodec kit_tags_codec;    /* KitTags. */
extern const JsonCodec kit_amounts_codec; /* KitAmounts, from {"energy": 20}. */
extern const JsonCodec kit_color_codec;   /* int32_t, from "#rrggbb" or "side". */
extern const JsonCodec kit_ticks_codec;   /* Tick, from seconds; any time at all is a tick. */

extern const JsonCodec kit_effect_codec;  /* KitEffect, which has its name already. */
extern const JsonCodec kit_ability_codec; /* KitAbility, likewise. */

#define KIT_VALUE_RANGE RANGE(-KIT_MAX_VALUE, KIT_MAX_VALUE)
#define KIT_LIST_COUNT COUNT(0, KIT_MAX_LIST)
#define KIT_NAME_LENGTH LENGTH(1, KIT_MAX_NAME_BYTES)

/* The index of the name in the "type" field of an object whose other fields depend on it, or -1
 * with a fault. A NULL name is not on offer. */
int kit_read_type(const json_t *object, const char *const *names, int count, Region *region,
                  Fault *fault);
