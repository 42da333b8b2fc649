/* The three things that change a rating, and the history of them: a match, the voiding of one, and
 * the operator. Every function is part of a store job. Times are milliseconds since 1970. */
#pragma once

#include "pool.h"
#include "ranking/contest.h"

/* For the transaction that stores the match's result. Doing it again changes nothing. */
void ledger_rate_match(Database *database, const char *pool_name, const char *match_id,
                       const Contest *contest, int64_t now);

/* False, with nothing changed, unless the match is rated and not yet void. */
bool ledger_void_match(Database *database, const char *match_id, int64_t now);

/* The pool is from pool_lock. */
void ledger_set_rating(const Pool *pool, const char *player, Rating rating, int64_t now);

typedef struct {
    int64_t number; /* Rises with time. */
    const char *player;
    const char *pool;
    int64_t season;
    int64_t changed_at;
    const char *reason;   /* "match", "void" or "set". */
    const char *match_id; /* NULL for "set". */
    Rating before;
    Rating after;
} LedgerLine;

/* For a row of the two lists below. */
LedgerLine ledger_line(const Row *row);

/* Newest first, from below that number. */
const Row *ledger_list_player(const Pool *pool, const char *player, int64_t below, int limit);

/* What the match itself changed. */
const Row *ledger_list_match(Database *database, const char *match_id);

/* False when the match was not rated. `voided_at` is 0 unless it is void. */
bool ledger_find_match(Database *database, const char *match_id, int64_t *voided_at);
