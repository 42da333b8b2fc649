/* What passes between a live session and its clients, beside the frames. */
#pragma once

#include "server/server.h"
#include "trainer/session/session.h"

/* Decodes a batch, judges it and writes its `ack`. Otherwise gives the status to refuse it with,
 * which is 0 on success. */
int session_messages_take_input(Session *session, int64_t wall, const json_t *document, Buffer *ack,
                                Fault *fault);

void session_messages_write_debug(const Session *session, Buffer *message);
