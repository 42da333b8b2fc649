/* Colours as kits and trainer modes write them. */
#pragma once

#include "json/fields.h"

/* "#ff8800" in JSON, and 0xff8800 in a uint32_t. */
extern const JsonCodec color_codec;
