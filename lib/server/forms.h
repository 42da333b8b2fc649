/* The messages of a stream that shows snapshots, in whichever form its client chose. */
#pragma once

#include "base/fault.h"
#include "server/stream.h"
#include "wire/snapshot.h"

/* Appends a delta from `baseline` or, when that is NULL, a keyframe. */
void form_encode_frame(StreamForm form, const Snapshot *baseline, const Snapshot *frame,
                       Buffer *out);

/* A keyframe that was kept in the binary form. One that is damaged is left out. */
void form_send_keyframe(Stream *stream, Bytes keyframe);

/* A message that is JSON in both forms. */
void form_send_json(Stream *stream, Bytes json);

/* Refuses a client's message, with the status that REST would have answered. */
void form_send_problem(Stream *stream, int status, const Fault *fault);
