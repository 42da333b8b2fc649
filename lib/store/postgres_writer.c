#include "store/postgres_writer.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/hash.h"
#include "runtime/clock.h"
#include "store/driver.h"

/* "FRAC": the first half of the lock's key. The second is a hash of the service's name. */
#define LOCK_CLASS "1179795779"
/* "FRAR" and "FRAS": the same, of locks that replicas and single processes hold while connected. */
#define REPLICA_CLASS "1179795794"
#define SINGLE_CLASS "1179795795"
#define HELD_LOCKS                                                                                 \
    "pg_locks JOIN pg_stat_activity USING (pid)"                                                   \
    " WHERE locktype = 'advisory' AND granted AND datname = current_database()"
#define LOCK_NOT_AVAILABLE "55P03"

enum {
    DEFAULT_PATIENCE_SECONDS = 2,
    LOOKS_PER_PATIENCE = 4,
};

static int32_t short_id(int64_t id)
{
    return (int32_t)(id & INT32_MAX);
}

/* The limit on idling frees what a frozen reader holds, which would block a migration. The
 * keep-alives end the session of a machine that has vanished. */
static bool set_up_session(PostgresWriter *writer, StoreOutcome *outcome)
{
    PostgresLink *link = &writer->link;
    int patience = link->patience_seconds;
    int limit = patience * PATIENCES_PER_STATEMENT;
    return postgres_link_run(link, outcome,
                             "SET search_path = %s; SET jit = off; SET statement_timeout = '%ds';"
                             " SET idle_in_transaction_session_timeout = '%ds';"
                             " SET tcp_keepalives_idle = %d; SET tcp_keepalives_interval = %d;"
                             " SET tcp_keepalives_count = 3;"
                             " SELECT set_config('synchronous_commit', 'on', false)"
                             " WHERE current_setting('synchronous_commit') = 'off';"
                             " SELECT pg_advisory_lock_shared(%" PRId32 ", %" PRId32 ")",
                             writer->schema, limit, limit, patience, patience, writer->service,
                             short_id(writer->id));
}

/* A process that is no replica heeds no leases, so it and a replica would both run one room. Each
 * shows itself before it looks, so of two that come together at least one sees the other. */
static bool check_company(PostgresWriter *writer, StoreOutcome *outcome)
{
    const char *own = writer->is_replica ? REPLICA_CLASS : SINGLE_CLASS;
    const char *other = writer->is_replica ? SINGLE_CLASS : REPLICA_CLASS;
    if (postgres_link_finds(&writer->link, outcome,
                            "SELECT pg_advisory_lock_shared(%s, %" PRId32 ");"
                            " SELECT FROM " HELD_LOCKS " AND classid = %s AND objid = %" PRId32,
                            own, writer->service, other, writer->service)) {
        store_fail(outcome, STORE_AWAY,
                   "A process %s --nats is using %s in this database. Stop it first: "
                   "processes with and without --nats cannot share it.",
                   writer->is_replica ? "without" : "with", writer->schema);
    }
    return outcome->status == STORE_OK;
}

/* No job may run on a session that is half set up. */
bool postgres_writer_reconnect(PostgresWriter *writer, StoreOutcome *outcome)
{
    bool is_ready = postgres_link_connect(&writer->link, outcome) &&
                    set_up_session(writer, outcome) && check_company(writer, outcome);
    if (!is_ready) {
        postgres_link_hang_up(&writer->link);
        outcome->status = STORE_AWAY;
    }
    return is_ready;
}

/* One that has not written since the server started may still be on its way back. */
bool postgres_writer_process_is_gone(PostgresWriter *writer, int64_t other_id,
                                     StoreOutcome *outcome)
{
    return postgres_link_finds(
        &writer->link, outcome,
        "SELECT WHERE NOT EXISTS (SELECT FROM " HELD_LOCKS " AND classid = %" PRId32
        " AND objid = %" PRId32 ") AND (pg_postmaster_start_time() < now() - interval '%d seconds'"
        " OR pg_postmaster_start_time() < (SELECT wrote_at FROM writers WHERE id = %" PRId64 "))",
        writer->service, short_id(other_id),
        writer->link.patience_seconds * PATIENCES_PER_STATEMENT, other_id);
}

bool postgres_writer_has_company(PostgresWriter *writer, StoreOutcome *outcome)
{
    return postgres_link_finds(&writer->link, outcome,
                               "SELECT FROM " HELD_LOCKS " AND classid = %" PRId32
                               " AND objid <> %" PRId32,
                               writer->service, short_id(writer->id));
}

void postgres_writer_leave_turns(PostgresWriter *writer)
{
    writer->lock = short_id(writer->id);
}

static bool evict_stalled_holder(PostgresWriter *writer, StoreOutcome *outcome)
{
    return postgres_link_run(&writer->link, outcome,
                             "ROLLBACK; SELECT pg_terminate_backend(pid) FROM " HELD_LOCKS
                             " AND classid = " LOCK_CLASS " AND objid = %" PRId32
                             " AND wait_event_type = 'Client'"
                             " AND state_change < clock_timestamp() - interval '%d seconds'",
                             writer->lock, writer->link.patience_seconds);
}

/* Under READ COMMITTED, the statements after the lock see what its last holder wrote. */
bool postgres_writer_begin(PostgresWriter *writer, StoreOutcome *outcome)
{
    PostgresLink *link = &writer->link;
    int limit = link->patience_seconds * PATIENCES_PER_STATEMENT;
    double deadline = clock_steady() + limit;
    do {
        StoreOutcome attempt = {0};
        if (postgres_link_run(link, &attempt,
                              "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = %d;"
                              " SELECT pg_advisory_xact_lock(" LOCK_CLASS ", %" PRId32 ");"
                              " SET LOCAL lock_timeout = 0",
                              link->patience_seconds * 1000 / LOOKS_PER_PATIENCE, writer->lock)) {
            return true;
        }
        if (strcmp(link->state, LOCK_NOT_AVAILABLE) != 0) {
            *outcome = attempt;
            return false;
        }
        if (!evict_stalled_holder(writer, outcome)) {
            return false;
        }
    } while (link->is_unhurried || clock_steady() < deadline);
    return store_fail(outcome, STORE_FAILED,
                      "Another process has been writing to %s for %d seconds.", writer->schema,
                      limit);
}

bool postgres_writer_commit(PostgresWriter *writer, StoreOutcome *outcome)
{
    return postgres_link_run(&writer->link, outcome,
                             "INSERT INTO writers VALUES (%" PRId64 ", %" PRId64 ", now())"
                             " ON CONFLICT (id) DO UPDATE"
                             " SET commits = excluded.commits, wrote_at = now(); COMMIT",
                             writer->id, ++writer->commits);
}

bool postgres_writer_was_committed(PostgresWriter *writer, StoreOutcome *outcome)
{
    bool is_counted =
        postgres_writer_begin(writer, outcome) &&
        postgres_link_finds(&writer->link, outcome,
                            "SELECT FROM writers WHERE id = %" PRId64 " AND commits = %" PRId64,
                            writer->id, writer->commits);
    postgres_link_run(&writer->link, &(StoreOutcome){0}, "ROLLBACK");
    return is_counted;
}

static bool check_encoding(const PostgresWriter *writer, StoreOutcome *outcome)
{
    const char *encoding = PQparameterStatus(writer->link.handle, "server_encoding");
    return !encoding || strcmp(encoding, "UTF8") == 0 || strcmp(encoding, "SQL_ASCII") == 0 ||
           store_fail(outcome, STORE_FAILED,
                      "The database's encoding is %s, which cannot hold every name. Create one "
                      "with ENCODING 'UTF8'.",
                      encoding);
}

/* IF NOT EXISTS would ask for the right to create a schema even where it exists. The wait for the
 * lock has no limit, since another process may be migrating. */
static bool prepare_schema(PostgresWriter *writer, StoreOutcome *outcome)
{
    PostgresLink *link = &writer->link;
    link->is_unhurried = true;
    bool is_locked = postgres_writer_begin(writer, outcome);
    link->is_unhurried = false;
    return is_locked &&
           postgres_link_run(link, outcome,
                             "DO $$ BEGIN IF NOT EXISTS (SELECT FROM pg_namespace"
                             " WHERE nspname = '%s') THEN CREATE SCHEMA %s; END IF; END $$;"
                             " CREATE TABLE IF NOT EXISTS writers (id BIGINT PRIMARY KEY,"
                             " commits BIGINT NOT NULL, wrote_at TIMESTAMPTZ NOT NULL);"
                             " DELETE FROM writers WHERE wrote_at < now() - interval '30 days';"
                             " COMMIT",
                             writer->schema, writer->schema);
}

bool postgres_writer_open(PostgresWriter *writer, const StoreDefinition *definition,
                          StoreOutcome *outcome)
{
    int32_t service = short_id((int64_t)hash_text(HASH_START, definition->service));
    *writer = (PostgresWriter){.service = service, .lock = service, .id = new_process_number()};
    writer->is_replica = definition->is_replica;
    snprintf(writer->schema, sizeof writer->schema, "fracas_%s", definition->service);
    int patience =
        definition->patience_seconds ? definition->patience_seconds : DEFAULT_PATIENCE_SECONDS;
    if (!postgres_link_init(&writer->link, definition->url, patience, outcome)) {
        return false;
    }
    bool is_open = postgres_writer_reconnect(writer, outcome) && check_encoding(writer, outcome) &&
                   prepare_schema(writer, outcome);
    if (!is_open) {
        postgres_writer_close(writer);
    }
    return is_open;
}

void postgres_writer_close(PostgresWriter *writer)
{
    postgres_link_free(&writer->link);
}
