/* Operator keys and secrets as people save them. */
#pragma once

#include "base/buffer.h"

enum {
    KEY_FILE_SIZE = 4096
};

/* Sets errno on failure. */
bool keys_read_file(const char *path, char text[KEY_FILE_SIZE]);

/* Without the spaces and the byte-order mark that editors and shells add. */
Bytes keys_trim(const char *start, size_t size);

/* Takes the first line that is not blank off the front, trimmed. Empty when none is left. */
Bytes keys_take(const char **lines);
