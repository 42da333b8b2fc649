/* The "version" of a document's format. */
#pragma once

#include <jansson.h>

#include "base/fault.h"

/* Refuses a version above `latest`, and leaves any other mistake in it to the field table. Call it
 * before decoding, since a later version may have fields that are unknown here. `what` is a noun,
 * such as "level". */
bool json_check_version(const json_t *document, const char *what, int latest, Fault *fault);
