/* A game is a match as this service knows it: the simulation, with an id, a name and dates. One
 * thread has it at a time. Once it has ended it never changes, and any number may read it. */
#pragma once

#include "content/setup.h"
#include "match/hosted.h"
#include "server/room.h"

typedef enum {
    MATCH_LOBBY,
    MATCH_RUNNING,
    MATCH_PAUSED,
    MATCH_FINISHED,
    MATCH_ABORTED,
    MATCH_STATE_COUNT,
} MatchState;

extern const char *const match_state_names[MATCH_STATE_COUNT];

static inline bool match_state_is_over(MatchState state)
{
    return state == MATCH_FINISHED || state == MATCH_ABORTED;
}

typedef struct {
    char id[ID_SIZE];
    MatchRequest request;
    MatchSetup setup;
    Hosted *hosted;           /* NULL until it begins. */
    int64_t created_at;       /* Milliseconds since 1970. */
    int64_t ended_at;         /* 0 until it ends. */
    const char *abort_reason; /* NULL unless it was aborted. */
    Region region;
} Game;

/* From the body of a request. NULL with a fault. */
Game *game_create(const json_t *document, Fault *fault);
void game_destroy(Game *game);

/* Finds its levels and kits, and opens its first round. */
bool game_begin(Game *game, Catalog catalog, Fault *fault);

/* As hosted_step. */
bool game_step(Game *game);

/* For a game that is not over. */
void game_abort(Game *game, const char *reason);

MatchState game_state(const Game *game);

/* The id under which a seat is rated and its matches are listed. */
const char *game_identity(const Game *game, int seat);
