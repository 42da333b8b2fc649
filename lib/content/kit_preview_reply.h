/* Runs a preview and writes what it shows as JSON. Used by kit_preview.c. */
#pragma once

#include "base/buffer.h"
#include "gameplay/preview.h"

/* `sample_seconds` are the times of the script's samples as they were asked for, before rounding.
 */
bool kit_preview_write_reply(const PreviewScript *script, const double *sample_seconds,
                             Region *region, Buffer *reply, Fault *fault);
