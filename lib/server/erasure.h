/* What the services share in erasing a player. Each function that takes a Database is part of a
 * store job. */
#pragma once

#include <jansson.h>

#include "store/database.h"

#define ERASED_PREFIX "erased-"

/* A player as one match, or one reply, knows them. */
typedef struct {
    const char *id;
    const char *alias; /* What takes the id's place. */
    const char *name;  /* NULL when it is not known. */
    int seat;          /* -1 when it is not known. */
    bool shares_name;  /* With a team that has other players. */
} Anonymity;

/* From a match's document, or from any other JSON, which then tells nothing more than the id. */
Anonymity anonymity_in(const json_t *match, const char *player, Region *region);

/* Appends the JSON without the player's id and name. False, with nothing appended, when it has
 * neither. What is the player's own is told by its shape and never by its text alone, since a name
 * may be any word and others may have it too. */
bool anonymize(Bytes json, const Anonymity *anonymity, Buffer *out);

/* Takes the player off every season of the boards whose names start so. */
void erasure_leave_ladders(Database *database, const char *player, const char *prefix);

/* Of the replies that are kept for Idempotency-Keys, deletes the player's own sessions, and
 * anonymizes the rest, which thus go on counting once. */
void erasure_anonymize_replies(Database *database, const char *player);
