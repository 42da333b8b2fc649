/* The messages behind a postponed one are given its time too. The order does not rest on that, but
 * it keeps them out of the part of the index that a claim walks. */
#include "store/outbox.h"

#define IS_CLAIM "number = $1 AND attempts = $2"

void outbox_add(Database *database, OutboxMessage message, int64_t now)
{
    database_run(database,
                 "INSERT INTO outbox (id, subject, type, body, created_at, due_at)"
                 " VALUES ($1, $2, $3, $4, $5,"
                 " COALESCE((SELECT MAX(due_at) FROM outbox WHERE subject = $2), $5))",
                 sql_text(message.id), sql_text(message.subject), sql_text(message.type),
                 sql_text_bytes(message.body), sql_int(now));
}

const Row *outbox_claim(Database *database, int limit, int64_t now, int64_t until)
{
    /* The lease is tested again outside, where a database that runs claims side by side has locked
     * the row. */
    return database_query(
        database,
        "UPDATE outbox SET leased_until = $3, attempts = attempts + 1"
        " WHERE leased_until <= $2 AND number IN ("
        "  SELECT number FROM outbox AS message WHERE due_at <= $2 AND leased_until <= $2"
        "  AND NOT EXISTS (SELECT 1 FROM outbox AS other WHERE other.subject = message.subject"
        "   AND (other.leased_until > $2"
        "    OR (other.number < message.number AND other.due_at IS NOT NULL)))"
        "  ORDER BY due_at, number LIMIT $1)"
        " RETURNING number, attempts, failures, id, body",
        sql_int(limit), sql_int(now), sql_int(until));
}

void outbox_delivered(Database *database, OutboxClaim claim)
{
    database_run(database, "DELETE FROM outbox WHERE number = $1", sql_int(claim.number));
}

void outbox_release(Database *database, OutboxClaim claim)
{
    database_run(database, "UPDATE outbox SET leased_until = 0 WHERE " IS_CLAIM,
                 sql_int(claim.number), sql_int(claim.attempt));
}

/* NULL when the claim is not the latest. */
static const Row *record_failure(Database *database, OutboxClaim claim, const char *error,
                                 SqlValue due_at)
{
    return database_query(database,
                          "UPDATE outbox SET leased_until = 0, failures = failures + 1,"
                          " last_error = $3, due_at = $4 WHERE " IS_CLAIM " RETURNING subject",
                          sql_int(claim.number), sql_int(claim.attempt), sql_text(error), due_at);
}

void outbox_postpone(Database *database, OutboxClaim claim, const char *error, int64_t due_at)
{
    const Row *failed = record_failure(database, claim, error, sql_int(due_at));
    if (failed) {
        database_run(database,
                     "UPDATE outbox SET due_at = $2 WHERE subject = $1 AND due_at IS NOT NULL",
                     sql_text(row_text(failed, "subject")), sql_int(due_at));
    }
}

void outbox_give_up(Database *database, OutboxClaim claim, const char *error)
{
    record_failure(database, claim, error, sql_null());
}

void outbox_hasten(Database *database, int64_t now)
{
    database_run(database, "UPDATE outbox SET due_at = $1 WHERE due_at > $1", sql_int(now));
}

int64_t outbox_revive(Database *database, int64_t now)
{
    return database_run(
        database, "UPDATE outbox SET due_at = $1, failures = 0 WHERE due_at IS NULL", sql_int(now));
}

bool outbox_discard(Database *database, const char *id)
{
    return database_run(database, "DELETE FROM outbox WHERE id = $1", sql_text(id)) > 0;
}

OutboxCounts outbox_count(Database *database)
{
    const Row *row = database_query(
        database,
        "SELECT (SELECT COUNT(*) FROM (SELECT 1 FROM outbox WHERE due_at >= 0 LIMIT $1) AS counted)"
        " AS pending,"
        " (SELECT COUNT(*) FROM (SELECT 1 FROM outbox WHERE due_at IS NULL LIMIT $1) AS counted)"
        " AS given_up",
        sql_int(OUTBOX_MOST_COUNTED));
    return row ? (OutboxCounts){(int)row_int(row, "pending"), (int)row_int(row, "given_up")}
               : (OutboxCounts){0};
}

const Row *outbox_list(Database *database, int64_t above, int limit)
{
    return database_query(database,
                          "SELECT number, id, subject, type, created_at, due_at, failures,"
                          " last_error FROM outbox WHERE number > $1 ORDER BY number LIMIT $2",
                          sql_int(above), sql_int(limit));
}
