/* Reads a file that a command was given. */
#pragma once

#include "base/buffer.h"
#include "base/fault.h"

/* Stops soon after `enough` bytes, so a larger `contents` means that the file is too large. */
bool file_read(const char *path, size_t enough, Buffer *contents, Fault *fault);
