/* From bytes to a jansson value, or to a message that says where the text goes wrong and why. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/fault.h"

enum {
    JSON_DEFAULT_DEPTH = 32,
    JSON_MAX_DEPTH = 1000, /* The most that a setting allows, and so what a stored body needs. */
    /* No long text takes more for each byte than one of "{}," does, whatever its marks weigh. */
    JSON_MOST_WEIGHT_A_BYTE = 104,
};

/* Reads one value of any type from UTF-8 or UTF-16, with or without a byte-order mark. Arrays and
 * objects may nest `max_depth` deep, and a repeated key is refused. An integer too large for 64
 * bits makes every number of the document a real, so read numbers with json_number_value.
 *
 * The caller releases the result with json_decref. On NULL, the fault has no pointer, and its
 * detail gives the line, the column (in characters, from 1) and the cause. */
json_t *json_parse(Bytes text, int max_depth, Fault *fault);

/* No less than the memory that the value of this text takes, which can be a hundred times the text.
 * The weights of a text's parts add up to that of the whole, wherever it is cut. */
size_t json_weight(Bytes text);
