/* Making a real-time match around players who are chosen already: for a queue, or a lobby. */
#pragma once

#include "building.h"
#include "store/database.h"

typedef struct {
    const char *id;
    const char *name;
    int team;
} LaunchPlayer;

/* What it points to is copied, but for `context`. */
typedef struct {
    const json_t *request; /* A body of POST /v1/matches, hosted or reported. */
    /* They get open seats of a hosted match, and are ready once they connect. A reported match
     * lists its players in the request. */
    const LaunchPlayer *players;
    int player_count;
    bool is_founded;  /* It is the first player's own lobby, and they say when they are ready. */
    bool only_checks; /* The game is built and shown to `done`, but neither run nor stored. */

    /* Optional, in the transaction that has just added the match. False undoes that. */
    bool (*write)(Database *database, const char *match_id, void *context);
    /* Once, on the loop, and perhaps before match_launch returns. The game is borrowed, and by now
     * stored. Its status is 409 when `write` undid it. */
    BuiltFunction *done;
    void *context;
} Launch;

void match_launch(Server *server, Launch launch);
