/* The encodings that text arrives and leaves in, and the characters that are not text. */
#pragma once

#include "base/buffer.h"

/* The size of the UTF-8 character that starts `text`, or 0 when there is no valid one. */
size_t unicode_character_size(Bytes text);

/* Appends `text` as UTF-8. At a broken character it stops and returns false. */
bool unicode_from_utf16(Buffer *utf8, Bytes text, bool big_endian);

/* The size of the control character that starts UTF-8 text, or 0 when it starts with none or is
 * empty. These are the ones that a terminal obeys: C0, DEL and C1. */
size_t unicode_control_size(const char *text);
