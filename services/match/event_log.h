/* The events and directives of reported matches in the database. Every function here is part of a
 * store job, and what it returns lasts as long as the job's rows. */
#pragma once

#include "game.h"
#include "store/database.h"

/* In one reply, and in a stream's catching up. */
enum {
    MAX_DIRECTIVES_AT_ONCE = 1000
};

void event_log_begin(Database *database, const Game *game);

/* Stores a batch that brought the match to where it now is, and the directives that it led to. */
void event_log_append(Database *database, const Game *game, Bytes batch,
                      const Consequences *consequences);

typedef struct {
    int64_t seq;
    int64_t last_directive;
} LogEnd;

/* False when there is no such reported match. */
bool event_log_find_end(Database *database, const char *id, LogEnd *end);

/* The number before that of the first directive that an event from this one on led to. */
int64_t event_log_directives_before(Database *database, const char *id, int64_t seq, LogEnd end);

/* Rows of `number` and `document`, in order. */
const Row *event_log_directives(Database *database, const char *id, int64_t after, int limit);

/* Makes the game again from its request and its events. NULL with a fault. */
Game *event_log_restore(Database *database, const char *id, Fault *fault);
