/* A ladder is one season of one leaderboard: a score for each player, in order. Any service may
 * keep some. Equal scores share a rank, and stand in the order in which they were reached.
 *
 * A rank, a page or a window costs about the same on a ladder of any size, and all of the truth is
 * in the database. Every function is part of a store job, and what it returns lasts as long as the
 * job's rows. Times are milliseconds since 1970. */
#pragma once

#include "ranking/keys.h"
#include "store/database.h"

typedef struct {
    const char *board; /* Starts with its kind, as "scores/arcade": services share the tables. */
    int64_t season;
    Best best; /* Must not change while the ladder has entries. */
} LadderName;

typedef struct {
    Database *database;
    Best best;
    int64_t number; /* 0 for one that was never written, which reads as empty. */
    int64_t players;
} Ladder;

/* Where an entry stands in the order, and so where a page resumes. */
typedef struct {
    double demerit;
    int64_t arrival;
} LadderPlace;

typedef struct {
    const char *player;
    double score;
    int64_t reached_at;
    int64_t rank;
    LadderPlace place;
} LadderEntry;

typedef struct {
    LadderEntry *entries;
    int count;
} LadderEntries;

/* ---- Reading ---- */

Ladder ladder_open(Database *database, LadderName name);

/* False when the player has no entry. */
bool ladder_find(const Ladder *ladder, const char *player, LadderEntry *entry);

/* From the top when `after` is NULL. */
LadderEntries ladder_read(const Ladder *ladder, const LadderPlace *after, int limit);

/* The window of `size` entries with this one in its middle, or as near as a full window allows. The
 * entry that follows the window is added, if there is one. */
LadderEntries ladder_read_around(const Ladder *ladder, const LadderEntry *middle, int size);

/* Rows of `season` and `players`, newest first, from below that season. */
const Row *ladder_list_seasons(Database *database, const char *board, int64_t below, int limit);

/* In any season. */
bool ladder_board_has_entries(Database *database, const char *board);

/* On any ladder. */
bool ladder_knows_player(Database *database, const char *player);

/* ---- Writing ---- */

typedef enum {
    KEEP_BEST,
    KEEP_LATEST,
    KEEP_SUM,
    KEEP_COUNT,
} Keep;

extern const char *const keep_names[KEEP_COUNT];

typedef enum {
    POST_ADDED,
    POST_CHANGED,
    POST_UNCHANGED,
    POST_OVERFLOWED, /* The sum would not be finite, and nothing was changed. */
} PostOutcome;

/* Creates the ladder if need be, and holds off its other writers until the transaction ends. The
 * functions below need a ladder from here. */
Ladder ladder_lock(Database *database, LadderName name);

/* The score is finite. */
PostOutcome ladder_post(Ladder *ladder, const char *player, double score, Keep keep, int64_t now);

/* False when the player has no entry. */
bool ladder_remove(Ladder *ladder, const char *player);

void ladder_delete(Database *database, LadderName name);

/* All of its seasons. */
void ladder_delete_board(Database *database, const char *board);
