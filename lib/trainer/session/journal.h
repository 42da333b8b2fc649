/* All that reached a run from outside, in order. With the run's definition it gives the same run.
 *
 * An entry is these codes of wire/bits.h, padded to a byte: its unsigned kind, and the unsigned
 * milliseconds since the entry before. A sample goes on with a bit each for `shot` and `beam`, and
 * the signed changes of `at`, `yaw` and `pitch` since the sample before. */
#pragma once

#include "trainer/range.h"
#include "wire/bits.h"

enum {
    SAMPLE_UNITS_A_DEGREE = 1000
};

/* Angles are whole numbers, so that what is kept is exactly what was judged. */
typedef struct {
    Millis at;
    int32_t yaw;
    int32_t pitch;
    bool shot;
    bool beam; /* On until the next sample. */
} Sample;

/* Stored replays hold these numbers. */
typedef enum {
    ENTRY_SAMPLE = 0,
    ENTRY_RESUME = 1, /* No input from before this moment counts any more. */
    ENTRY_FINISH = 2,
} SessionEntryKind;

typedef struct {
    SessionEntryKind kind;
    Millis now;
    Sample sample; /* The latest, in an entry of any kind. */
} SessionEntry;

/* `before` is the entry that was written last, and zeroed for the first. */
void session_journal_append(Buffer *journal, const SessionEntry *before, const SessionEntry *entry);

/* Turns an entry, zeroed at first, into the next. False at the end, or where there is damage. */
bool session_journal_next(BitReader *reader, SessionEntry *entry);
