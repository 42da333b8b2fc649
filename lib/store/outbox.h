/* Messages that wait to be sent. One is added in the transaction that makes it true, and leaves the
 * table when it has been delivered.
 *
 * Messages with the same subject go one at a time, in the order in which they were added. A sender
 * claims a message for a time, so any number of processes may share the table, and the claim of one
 * that dies runs out. Each function is part of a store job. Times are milliseconds since 1970. */
#pragma once

#include "store/database.h"

enum {
    OUTBOX_MOST_COUNTED = 10000
};

typedef struct {
    const char *id;
    const char *subject;
    const char *type;
    Bytes body;
} OutboxMessage;

typedef struct {
    int64_t number;
    int64_t attempt;
} OutboxClaim;

void outbox_add(Database *database, OutboxMessage message, int64_t now);

/* Claims messages that are due and first of their subject, the longest due first. Gives rows of
 * `number`, `attempts`, `failures`, `id` and `body`. */
const Row *outbox_claim(Database *database, int limit, int64_t now, int64_t until);

/* A claim ends in one of these four ways. Once another has been made, only a delivery counts. */
void outbox_delivered(Database *database, OutboxClaim claim);
void outbox_release(Database *database, OutboxClaim claim);
void outbox_postpone(Database *database, OutboxClaim claim, const char *error, int64_t due_at);
/* The message stays in the table, and no longer holds up its subject. */
void outbox_give_up(Database *database, OutboxClaim claim, const char *error);

/* Makes every postponed message due. */
void outbox_hasten(Database *database, int64_t now);

/* Makes the messages that were given up on due again, as new, and says how many they were. */
int64_t outbox_revive(Database *database, int64_t now);

/* False when there is no such message. */
bool outbox_discard(Database *database, const char *id);

/* Each stops at OUTBOX_MOST_COUNTED, so that counting stays quick. */
typedef struct {
    int pending;
    int given_up;
} OutboxCounts;

OutboxCounts outbox_count(Database *database);

/* Rows of `number`, `id`, `subject`, `type`, `created_at`, `due_at`, `failures` and `last_error`,
 * oldest first, from above that number. */
const Row *outbox_list(Database *database, int64_t above, int limit);
