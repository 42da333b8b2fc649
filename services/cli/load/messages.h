/* Tells the messages of a stream apart, in either form, and counts its frames. */
#pragma once

#include "members.h"

/* Takes what a Socket gives. For a frame it gives NULL, and otherwise the start of the JSON. */
const char *message_take(Member *member, Bytes head, size_t size);

/* Whether that JSON has the type. A service writes it first, with no spaces. */
bool message_is(const char *json, const char *type);

/* Copies the start of one of its texts or numbers, or an empty text. The JSON may be cut short. */
void message_read(const char *json, const char *key, char *text, size_t capacity);
