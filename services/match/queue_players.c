#include "queue_players.h"

QueueChange queue_change_begin(Database *database)
{
    const Row *row =
        database_query(database, "INSERT INTO queue_revision (id, revision) VALUES (1, 1)"
                                 " ON CONFLICT (id) DO UPDATE"
                                 " SET revision = queue_revision.revision + 1"
                                 " RETURNING revision");
    return (QueueChange){database, row ? row_int(row, "revision") : 0, database_now(database)};
}

void queue_players_note_sighting(const QueueChange *change, const char *player)
{
    database_run(change->database, "UPDATE queue_players SET seen_at = $2 WHERE player = $1",
                 sql_text(player), sql_int(change->now));
}

void queue_players_add(const QueueChange *change, const char *player)
{
    database_run(change->database,
                 "INSERT INTO queue_players (player, revision, seen_at, state)"
                 " VALUES ($1, $2, $3, 'idle') ON CONFLICT (player) DO UPDATE SET seen_at = $3",
                 sql_text(player), sql_int(change->revision), sql_int(change->now));
}

void queue_players_withdraw(const QueueChange *change, int64_t entry, const char *reason)
{
    database_run(change->database,
                 "UPDATE queue_players SET state = 'idle', entry = NULL, claim = NULL,"
                 " match_id = NULL, reason = $2, revision = $3 WHERE entry = $1",
                 sql_int(entry), sql_text(reason), sql_int(change->revision));
}

const Row *queue_players_of_party(Database *database, const char *party)
{
    return database_query(
        database, "SELECT player, state, entry FROM queue_players WHERE party = $1 ORDER BY joined",
        sql_text(party));
}

void queue_players_upset_party(const QueueChange *change, const char *party)
{
    for (const Row *row = queue_players_of_party(change->database, party); row; row = row->next) {
        if (strcmp(row_text(row, "state"), "waiting") == 0) {
            queue_players_withdraw(change, row_int(row, "entry"), "party_changed");
        }
    }
    database_run(change->database, "UPDATE queue_players SET revision = $2 WHERE party = $1",
                 sql_text(party), sql_int(change->revision));
}

void queue_players_withdraw_split(const QueueChange *change)
{
    const Row *rows = database_query(
        change->database,
        "SELECT DISTINCT entry FROM queue_players AS one"
        " WHERE revision = $1 AND state = 'waiting'"
        " AND (EXISTS (SELECT 1 FROM queue_players AS other WHERE other.party = one.party"
        " AND (other.entry IS NULL OR other.entry <> one.entry))"
        " OR EXISTS (SELECT 1 FROM queue_players AS other WHERE other.entry = one.entry"
        " AND other.player <> one.player AND (one.party IS NULL OR other.party <> one.party)))",
        sql_int(change->revision));
    for (const Row *row = rows; row; row = row->next) {
        queue_players_withdraw(change, row_int(row, "entry"), "party_changed");
    }
}

void queue_players_leave_party(const QueueChange *change, const char *player)
{
    const Row *row = database_query(
        change->database, "SELECT party FROM queue_players WHERE player = $1", sql_text(player));
    if (row && !row_is_null(row, "party")) {
        queue_players_upset_party(change, row_text(row, "party"));
        database_run(change->database, "UPDATE queue_players SET party = NULL WHERE player = $1",
                     sql_text(player));
    }
}

void queue_players_remove(Database *database, const char *player)
{
    QueueChange change = queue_change_begin(database);
    queue_players_leave_party(&change, player);
    database_run(database, "DELETE FROM queue_players WHERE player = $1", sql_text(player));
}
