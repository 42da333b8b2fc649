/* The JSON form of a snapshot, as docs/streams.md gives it. It says what wire/frame.h says in bits,
 * for any schema. */
#pragma once

#include "wire/snapshot.h"

/* Appends a delta from `baseline`, or a keyframe when that is NULL. */
void json_frame_encode(const Snapshot *baseline, const Snapshot *snapshot, Buffer *output);
