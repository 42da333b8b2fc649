/* Rating pools in the database: their seasons, their ratings and their boards. Every function is
 * part of a store job. Times are milliseconds since 1970.
 *
 * A soft reset only adds a season. A rating is stored as of the season that last changed it, and
 * reading it applies the resets since, so a reset costs the same in a pool of any size. */
#pragma once

#include "ranking/rating.h"
#include "store/ladder.h"
#include "json/writer.h"

typedef struct {
    Database *database;
    const char *name;
    int64_t season; /* From 1. */
} Pool;

typedef struct {
    Rating rating;
    int64_t matches;
} Standing;

/* ---- Reading ---- */

/* False when there is no such pool. */
bool pool_open(Database *database, const char *name, Pool *pool);

/* Rows of `name`, in order, from after that one. */
const Row *pool_list(Database *database, const char *after, int limit);

/* Rows of `name`, in order: the pools in which the player has a rating. */
const Row *pool_list_of_player(Database *database, const char *player);

/* 0 for a season that has not begun. */
int64_t pool_season_start(const Pool *pool, int64_t season);

/* A season's board, by rating_estimate: of people alone, or of people and bots. */
LadderName pool_board(const Pool *pool, int64_t season, bool with_bots);

/* A new player's for someone who was never rated. */
Standing pool_standing(const Pool *pool, const char *player);

/* What the resets since that season have made of a rating. */
Rating pool_carry_forward(const Pool *pool, Rating rating, int64_t season);

/* As text, like the id of any board's season. */
void pool_write_season_id(JsonWriter *writer, const char *key, int64_t season);

/* ---- Writing ---- */

/* Creates the pool if need be, and holds off its other writers until the transaction ends. The
 * functions below need a pool from here. */
Pool pool_lock(Database *database, const char *name, int64_t now);

void pool_reset(Pool *pool, SoftReset reset, int64_t now);

/* Stores a standing, and puts the player on this season's boards or takes them off. */
void pool_store(const Pool *pool, const char *player, Standing standing, bool is_listed,
                int64_t now);
