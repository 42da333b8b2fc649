/* What reached a hosted match from outside, and at which tick. With the configuration, it is all
 * that is needed to run the match again. An entry is written as a change from those before it, and
 * fills whole bytes, so a journal can be stored piece by piece. docs/replays.md has the layout. */
#pragma once

#include "base/ticks.h"
#include "rounds/lineup.h"
#include "wire/bits.h"
#include "wire/controls.h"

/* These numbers are stored. */
typedef enum {
    COMMAND_PAUSE = 0,
    COMMAND_RESUME = 1,
    COMMAND_ABORT = 2,
    COMMAND_STEER = 3, /* A person's controls drive their seat, until others or a bot do. */
    COMMAND_START = 4, /* Ends the lobby. */
    COMMAND_JOIN = 5,
    COMMAND_LEAVE = 6,
    COMMAND_TAKE_OVER = 7, /* A bot plays for a person who has gone silent. */
    COMMAND_KIND_COUNT,
} CommandKind;

typedef struct {
    CommandKind kind;
    Tick length; /* Of a pause. */
    int seat;
    Controls controls;
} Command;

typedef struct {
    Tick tick; /* How many ticks had been run. */
    Command command;
} JournalEntry;

/* What the entries so far have said. It starts zeroed, for writing and for reading. */
typedef struct {
    Tick tick;
    Controls controls[MAX_PLAYERS];
} JournalCursor;

static inline bool command_names_seat(CommandKind kind)
{
    return kind == COMMAND_STEER || kind == COMMAND_JOIN || kind == COMMAND_LEAVE ||
           kind == COMMAND_TAKE_OVER;
}

void journal_append(Buffer *journal, JournalCursor *cursor, JournalEntry entry);

/* Takes the first entry off the front. False when there is none, or it is damaged. */
bool journal_take(Bytes *journal, JournalCursor *cursor, JournalEntry *entry);
