/* What the routes of players and boards share with those of ratings. All are for a store step. */
#pragma once

#include "pool.h"
#include "server/request.h"

/* As pool_open, and replies 404. */
bool ratings_require_pool(Request *request, Database *database, const char *name, Pool *pool);

/* A player's rating as the API shows it. */
void ratings_write(JsonWriter *writer, const Pool *pool, const char *player);

/* Of that, `mu`, `sigma`, `estimate` and `matches`. */
void ratings_write_standing_members(JsonWriter *writer, const Pool *pool, const char *player);
