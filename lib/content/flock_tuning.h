/* A flock's tuning in JSON. Decode over the defaults, which a field that is left out keeps. */
#pragma once

#include "ai/flock/tuning.h"
#include "json/fields.h"

extern const FlockTuning flock_default_tuning;
extern const JsonShape flock_tuning_shape;
