/* A live hosted match in the database. A save brings its journal, its seats and its document to one
 * and the same tick, from which it can be restored. Saves may fail, or overlap: each carries all
 * that the store has not yet confirmed.
 *
 * Every function that takes a Database is part of a store job. */
#pragma once

#include "archive.h"

/* It is a copy, so the match may play on while the store's thread writes it. */
typedef struct {
    Game *game; /* Held. */
    SaveMarks marks;
    Tick tick;
    uint64_t hash;
    Tick lobby_left;
    size_t journal_start;
    Buffer journal;

    bool is_full; /* More has changed than the journal, and it has the rest. */
    MatchRecord record;
    Buffer past;
    Seat *seats;
    Buffer removed;
} Save;

/* Of a hosted game that is not over. */
Save save_take(Game *game);

/* Follows archive_add, ahead of the first save. */
void save_begin(Database *database, const Game *game);

/* Does nothing for a match that is not stored as live. */
void save_write(Database *database, const Save *save);

/* On the loop, once the write is on disk. */
void save_confirm(const Save *save);

/* A zeroed Save may be freed. */
void save_free(Save *save);

/* Deletes the saves of a match that is over. */
void save_discard(Database *database, const char *id);
