/* A game is a match as this service knows it: the simulation, with an id, a name and dates. One
 * thread has it at a time. Once it has ended it never changes, and any number may read it. */
#pragma once

#include "content/setup.h"
#include "match/hosted.h"
#include "match/reported.h"
#include "seating.h"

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

/* How far the store is known to have a live hosted game; see saves.h. */
typedef struct {
    bool is_stored; /* The next three hold. */
    MatchState state;
    int rounds_closed;
    int seating_changes;
    size_t journal_size;
} SaveMarks;

struct Game {
    char id[ID_SIZE];
    MatchRequest request;
    const char *resolved_request; /* From match_request_resolve. */
    MatchSetup setup;             /* That of a reported match follows its events. */
    int64_t created_at;           /* Milliseconds since 1970. */
    int64_t ended_at;             /* 0 until it ends. */
    const char *abort_reason;     /* NULL unless it was aborted. */

    /* Once it has begun, it has one of these two. */
    Hosted *hosted;
    Reported *reported;

    /* What a hosted match needs beside that. */
    const char *bot_identities[MAX_TEAMS];
    Seating seating;
    Buffer past; /* Its closed rounds; see match/past.h. */
    SaveMarks saved;

    /* What a reported match needs beside that. */
    Film *film;
    Tick tick;
    Tick silent_for; /* Ticks run only while the service does, so its downtime never counts. */

    int holders;
    Region region;
};

/* From the body of a request, with the caller as its one holder. NULL with a fault. */
Game *game_create(const json_t *document, Fault *fault);

/* It is destroyed when its last holder lets go. Only one thread at a time may call these. */
Game *game_hold(Game *game);
void game_release(Game *game);

/* Finds its levels and kits. A hosted match opens its first round. */
bool game_begin(Game *game, Catalog catalog, Fault *fault);

/* Takes over the simulation of its setup. */
void game_host(Game *game, Hosted *hosted);

/* As hosted_step, and in a lobby only its time passes. */
bool game_step(Game *game);

/* For a game that is not over. */
void game_abort(Game *game, const char *reason);

/* Brings the setup and the dates up to date with the events that `reported` has taken. */
void game_follow_events(Game *game);

/* Takes over a later state of its reported match, and shows what led there in the next frame. */
void game_adopt(Game *game, Reported *later, const Consequences *consequences);

/* For a reported match that was made again from its request, and has taken its events again. */
void game_resume(Game *game, const char *id, int64_t created_at);

const Match *game_match(const Game *game);
const Film *game_film(const Game *game);
Phase game_phase(const Game *game);
MatchState game_state(const Game *game);

/* Who has the seat now. It borrows from the game. */
SetupPlayer game_player(const Game *game, int seat);

/* The id under which a seat is rated and its matches are listed. */
const char *game_identity(const Game *game, int seat);
static inline bool game_is_over(const Game *game)
{
    return match_state_is_over(game_state(game));
}

static inline int game_free_seats(const Game *game)
{
    return game_is_over(game) ? 0 : mask_count(game->seating.open & ~game->seating.taken);
}

/* Rises whenever a new player joins, a round is added, opened or closed, or the match ends. */
int game_milestones(const Game *game);

/* Appends a binary keyframe of the game as it stands. */
void game_encode_keyframe(const Game *game, Buffer *output);
