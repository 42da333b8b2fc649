/* The encodings that JSON text arrives and leaves in. */
#pragma once

#include "base/buffer.h"

/* The size of the UTF-8 character that starts `text`, or 0 when there is no valid one. */
size_t unicode_character_size(Bytes text);

/* Appends `text` as UTF-8. At a broken character it stops and returns false. */
bool unicode_from_utf16(Buffer *utf8, Bytes text, bool big_endian);
