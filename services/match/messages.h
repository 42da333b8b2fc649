/* Messages that a match sends to one stream, in that stream's form. */
#pragma once

#include "server/stream.h"

/* From its binary form. */
void messages_send_keyframe(Stream *stream, Bytes keyframe);

/* From its JSON. */
void messages_send_directive(Stream *stream, Bytes directive);
