/* Messages that a match sends to one stream, in that stream's form. */
#pragma once

#include "server/stream.h"

/* From its JSON. */
void messages_send_directive(Stream *stream, Bytes directive);

/* Sends a JSON object with a `type`, in either form. */
void messages_send_json(Stream *stream, Bytes json);
