/* Matches in the database. Every function that takes a Database is part of a store job, and what
 * it returns lasts as long as the job's rows. */
#pragma once

#include "game.h"
#include "store/database.h"

#define MATCH_IS_LIVE "state IN ('lobby', 'running', 'paused')"

/* What is stored of a match at one moment. It is a copy, so the match may play on while the
 * store's thread writes it. */
typedef struct {
    char id[ID_SIZE];
    MatchState state;
    int free_seats;
    Buffer summary;
    Buffer document;
    Buffer frame; /* A binary keyframe. */
} MatchRecord;

MatchRecord match_record_take(const Game *game);
void match_record_free(MatchRecord *record);

/* Stores a match, with its replay if the record says that it is over. Until then, it reads only the
 * request and the setup of the game, which never change. */
void archive_add(Database *database, const Game *game, const MatchRecord *record);

/* Brings a stored match and its webhooks up to date. False when there is none, or it is over
 * already. */
bool archive_update(Database *database, const MatchRecord *record);

/* The same from a game that nobody else is changing, with its outcome if it has ended. Doing that
 * again changes nothing. */
void archive_catch_up(Database *database, const Game *game);

/* Lists the match among that player's. */
void archive_add_player(Database *database, const char *id, const char *player);
bool archive_has_player(Database *database, const char *id, const char *player);

/* Aborts a hosted match that is stored as live, and cannot be restored. */
void archive_abort_orphan(Database *database, const char *id);

typedef enum {
    PART_DOCUMENT,
    PART_FRAME,
    PART_SETUP,
    PART_REPLAY,
} MatchPart;

typedef struct {
    MatchState state;
    const char *invitation; /* NULL unless it is private. */
    Bytes part;             /* Empty for a replay that there is not. */
} StoredMatch;

/* False when there is no such match. */
bool archive_find(Database *database, const char *id, MatchPart part, StoredMatch *found);

/* Each member that is zero lets every match pass. */
typedef struct {
    uint32_t states; /* A bit for each MatchState. */
    bool has_pace;
    Pace pace;
    bool has_source;
    MatchSource source;
    const char *round_type;
    const char *level;
    const char *player;
    bool has_joinable;
    bool is_joinable;
    bool hides_private;
} MatchFilter;

/* Rows of `number`, `id` and `summary`, newest first, from below that number. */
const Row *archive_list(Database *database, const MatchFilter *filter, int64_t below, int limit);
