/* The body of POST /v1/kit-previews, and its reply. A handler reads:
 *
 *     const char *name = kit_preview_named_kit(request);
 *     json_t *stored = name ? the stored kit of that name, or NULL : NULL;
 *     if (!kit_preview(request, stored, &reply, &fault)) { answer 422 }
 *
 * The work is bounded, but may pass a millisecond, so it belongs on a worker. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/fault.h"

/* The text in the request's "kit" field, or NULL. It is borrowed from the request. */
const char *kit_preview_named_kit(const json_t *request);

/* Appends the reply, or on a fault nothing. `stored` is the document of the kit that the request
 * names; when it is NULL, the name must be that of a built-in kit. */
bool kit_preview(const json_t *request, const json_t *stored, Buffer *reply, Fault *fault);
