/* A match that has just been built, on its way into the store. Its room, if it has one, is open
 * already, so that nothing is stored which there is no room for. */
#pragma once

#include "saves.h"
#include "server/server.h"

typedef struct {
    Game *game; /* Borrowed. */
    MatchRecord record;
    Save save; /* Zeroed unless it is hosted and live. */
} Newborn;

/* Before its first tick. */
Newborn newborn_take(Game *game);

/* Part of a store job. */
void newborn_store(Database *database, const Newborn *newborn);

/* On the loop. One that was not stored loses its room. */
void newborn_settle(Server *server, const Newborn *newborn, bool is_stored);

/* A zeroed Newborn may be freed. */
void newborn_free(Newborn *newborn);
