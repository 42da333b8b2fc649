/* The layout that replay files share: 8 letters that name the kind, a format number, tagged
 * sections, and a checksum. docs/replays.md gives it byte by byte. */
#pragma once

#include "base/fault.h"
#include "wire/snapshot.h"

typedef struct {
    const char *magic;
    uint32_t format; /* The one that is written, and the latest that can be read. */
} ReelKind;

typedef struct {
    const char *tag; /* Four letters. */
    Bytes contents;
} ReelSection;

void reel_write(ReelKind kind, const ReelSection *sections, size_t count, Buffer *file);

/* Refuses what is of another kind or a later format, or is cut short or damaged. */
bool reel_open(ReelKind kind, Bytes file, Bytes *sections, Fault *fault);

/* Empty when there is none. Sections of other names are passed over, so that more can be added. */
Bytes reel_section(Bytes sections, const char *tag);

/* Little-endian, in `size` bytes. Those that the input lacks read as 0. */
void reel_append_number(Buffer *output, uint64_t value, int size);
uint64_t reel_take_number(Bytes *input, int size);

/* Appends a frame, after its length, and returns where the frame now lies. */
Bytes reel_append_frame(Buffer *frames, const Snapshot *baseline, const Snapshot *snapshot);

/* Takes the first frame off the front. False when there is none. */
bool reel_take_frame(Bytes *frames, Bytes *frame);
