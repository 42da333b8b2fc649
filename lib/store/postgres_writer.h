/* Makes a schema of PostgreSQL behave as a SQLite file does: it belongs to one service, has one
 * writer at a time, and leaves no commit's fate unknown.
 *
 * A writing transaction holds the service's advisory lock. A process that froze with it would stop
 * all the others, so one that waits ends the session of a holder that has gone quiet.
 *
 * Each commit also raises its process's count in the table `writers`. Whoever has the lock knows
 * that earlier transactions are over, so that count then says whether a commit took effect. The
 * server's own record of transactions would not do: after a crash it gives their numbers out again.
 */
#pragma once

#include "store/postgres_link.h"

typedef struct {
    PostgresLink link;
    char schema[64];
    int32_t service; /* A hash of its name. */
    int32_t lock;
    bool is_replica;
    int64_t id;
    int64_t commits; /* Tried, whether or not they took effect. */
} PostgresWriter;

/* Connects, and creates the schema if need be. On true, release it with postgres_writer_close. */
bool postgres_writer_open(PostgresWriter *writer, const StoreDefinition *definition,
                          StoreOutcome *outcome);
void postgres_writer_close(PostgresWriter *writer);

bool postgres_writer_reconnect(PostgresWriter *writer, StoreOutcome *outcome);

/* From now on it waits for no transaction but its own earlier ones. */
void postgres_writer_leave_turns(PostgresWriter *writer);

bool postgres_writer_begin(PostgresWriter *writer, StoreOutcome *outcome);
bool postgres_writer_commit(PostgresWriter *writer, StoreOutcome *outcome);
bool postgres_writer_was_committed(PostgresWriter *writer, StoreOutcome *outcome);

/* A connection holds a second lock for as long as it lasts, by which the others see it. */
bool postgres_writer_process_is_gone(PostgresWriter *writer, int64_t other_id,
                                     StoreOutcome *outcome);
bool postgres_writer_has_company(PostgresWriter *writer, StoreOutcome *outcome);
