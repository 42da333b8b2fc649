/* The binary form of a snapshot; docs/streams.md gives it bit by bit. A delta says how a snapshot
 * differs from one that the client holds. A keyframe is the schema and then a delta from nothing.
 */
#pragma once

#include "wire/snapshot.h"

/* The first byte of a message. */
typedef enum {
    FRAME_KEYFRAME = 1,
    FRAME_DELTA = 2,
} FrameKind;

/* The steps that turn one table into the next, as their bits: 0, 10, 110 and 111. */
typedef enum {
    FRAME_ROW_KEPT = 0,
    FRAME_ROW_REMOVED = 2,
    FRAME_ROW_ADDED = 6,
    FRAME_ROW_END = 7,
} FrameRowStep;

/* Appends a delta from `baseline`, or a keyframe when that is NULL. */
void frame_encode(const Snapshot *baseline, const Snapshot *snapshot, Buffer *output);

/* Follows a stream of frames. A zeroed FrameDecoder is ready, and must not be moved once used. */
typedef struct {
    const Snapshot *current; /* NULL until a keyframe arrives, and again after a bad frame. */
    Snapshot snapshots[2];
    WireSchema schema;
    WireNames names;
    Region region;
} FrameDecoder;

/* Applies one frame. False when it is damaged, or is a delta with nothing to apply to. */
bool frame_decode(FrameDecoder *decoder, Bytes frame);

/* For a stream whose frames may be lost, where the caller keeps the snapshots and `current` is not
 * used. `baseline` is an earlier result, or NULL for a keyframe. Only the first keyframe sets the
 * schema, and names are kept, so every result stays good for as long as the decoder. */
bool frame_decode_from(FrameDecoder *decoder, Bytes frame, const Snapshot *baseline,
                       Snapshot *result);

void frame_decoder_free(FrameDecoder *decoder);
