/* What a command prints on stdout. */
#pragma once

#include <stdbool.h>

/* Sends on what is buffered. If any of the output was lost, as on a full disk, this says so on
 * stderr under the command's name, once, and gives false. */
bool output_flush(const char *command);
