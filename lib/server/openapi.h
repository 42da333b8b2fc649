/* Makes one self-contained OpenAPI document of a root and the fragments that it refers to. */
#pragma once

#include "base/buffer.h"
#include "base/embedded.h"
#include "base/fault.h"

/* Each of the root's path items takes the place of its $ref. The components of every file that is
 * reached are merged, so a name must mean one thing in all of them. Every $ref becomes local, and
 * must lead somewhere. */
bool openapi_bundle(const EmbeddedFolder *folder, const char *root, Buffer *out, Fault *fault);
