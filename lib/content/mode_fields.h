/* The field table of a mode's rules. */
#pragma once

#include "trainer/mode.h"
#include "json/fields.h"

extern const JsonShape mode_rules_shape;

/* As "#ff8800". */
extern const JsonCodec mode_color_codec;

/* The defaults that the table cannot hold. Decode over a copy of this. */
extern const Mode mode_rules_start;
