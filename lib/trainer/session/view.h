/* What a session's stream shows. api/streams.json explains each column. */
#pragma once

#include "trainer/session/session.h"

extern const WireSchema session_view_schema;

/* Adds it to the frame, if it is of a kind that clients hear of and there is room. */
void session_view_add_event(Snapshot *frame, const Run *run, const RunEvent *event);

/* Adds all but the events. */
void session_view_fill(Snapshot *frame, const Session *session);
