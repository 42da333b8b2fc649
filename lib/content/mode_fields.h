/* The field table of a mode's rules. */
#pragma once

#include "trainer/mode.h"
#include "json/fields.h"

extern const JsonShape mode_rules_shape;

/* The defaults that the table cannot hold. Decode over a copy of this. */
extern const Mode mode_rules_start;
