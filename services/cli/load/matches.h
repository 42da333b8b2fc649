/* A job of matches keeps them live: each that ends is replaced, and the last are aborted. */
#pragma once

#include "members.h"

extern const MemberKind match_kind;

/* The id of a live match, or NULL. Rising numbers go round them all. Copy it at once. */
const char *matches_live_id(const Job *job, int number);

/* Any of the job's latest, which may have just ended. "none" before the first. */
const char *matches_any_id(Job *job);

/* A spectator or a player has seen it end, which saves waiting for the next look. */
void matches_note_end(const Job *job, const char *id, const char *reason);
