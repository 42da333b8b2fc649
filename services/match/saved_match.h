/* Reading a hosted match's saves back, and making the game again from them. */
#pragma once

#include "game.h"
#include "store/database.h"

/* What the latest save holds. */
typedef struct {
    const char *id;
    bool has_started;
    Tick pause; /* The length of the pause that it is in, or 0. */
    bool has_same_rules;
    int64_t created_at;
    const char *invitation;
    const char *founder;
    bool is_gathered;
    Bytes removed;
    Bytes terms;
    Bytes setup;
    Bytes resumed_from;
    Bytes past;
    Buffer journal;
    Tick tick;
    uint64_t hash;
    Tick lobby_left;
    Seat seats[MAX_PLAYERS];
    Region region;
} SavedMatch;

/* Part of a store job, which it outlasts. NULL when there is none. */
SavedMatch *saved_match_read(Database *database, const char *id);
void saved_match_destroy(SavedMatch *saved);

/* Runs the match again, which may take seconds. Where its journal no longer leads to its hash, it
 * starts its current round afresh, and says so. NULL with a fault. */
Game *saved_match_restore(const SavedMatch *saved, bool *restarts_round, Fault *fault);
