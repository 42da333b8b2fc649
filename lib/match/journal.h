/* What reached a hosted match from outside, and at which tick. With the configuration, it is all
 * that is needed to run the match again. */
#pragma once

#include "base/ticks.h"
#include "wire/bits.h"

/* These numbers are stored. */
typedef enum {
    COMMAND_PAUSE = 0,
    COMMAND_RESUME = 1,
    COMMAND_ABORT = 2,
    COMMAND_KIND_COUNT,
} CommandKind;

typedef struct {
    CommandKind kind;
    Tick length; /* Of a pause. */
} Command;

typedef struct {
    Tick tick; /* How many ticks had been run. */
    Command command;
} JournalEntry;

void journal_append(Buffer *journal, JournalEntry entry);

/* Takes the first entry off the front. False when there is none, or it is damaged. */
bool journal_take(Bytes *journal, JournalEntry *entry);
