#include "player_data.h"

#include "content/run_json.h"
#include "options.h"
#include "server/erasure.h"
#include "server/export.h"
#include "server/notice_follower.h"
#include "session_record.h"
#include "stored_stats.h"

enum {
    ROWS_A_JOB = 100
};

/* ---- Exporting ---- */

static void write_session(JsonWriter *writer, Database *database, const Row *row,
                          const char *player)
{
    SessionFilter filter = {{"", ""}, .board = "", .trainee = player, .state = ""};
    const Row *whole = session_record_list(database, &filter, row_int(row, "place") + 1, 1);
    if (whole) {
        SessionRecord record = session_record_from_row(whole);
        record.setup = row_bytes(row, "setup");
        session_record_write(writer, &record);
    }
}

static void write_total(JsonWriter *writer, Database *database, const Row *row, const char *player)
{
    (void)database;
    (void)player;
    RunStats stats = stored_stats_decode(row_bytes(row, "stats"));
    json_begin_object(writer, NULL);
    json_write_text(writer, "mode", *row_text(row, "mode") ? row_text(row, "mode") : NULL);
    json_write_int(writer, "sessions", row_int(row, "sessions"));
    json_write_double(writer, "seconds", (double)row_int(row, "milliseconds") / 1000);
    run_write_stats(writer, "stats", &stats);
    json_end_object(writer);
}

static void write_learning(JsonWriter *writer, Database *database, const Row *row,
                           const char *player)
{
    (void)database;
    (void)player;
    QTable table;
    stored_table_decode(row_bytes(row, "q_table"), &table);
    json_begin_object(writer, NULL);
    json_write_text(writer, "mode", row_text(row, "mode"));
    json_write_int(writer, "sessions", row_int(row, "sessions"));
    run_write_table(writer, "values", &table);
    json_end_object(writer);
}

static const ExportSection sections[] = {
    {"profiles", "SELECT id, name, created_at FROM trainees WHERE id = $1"},
    {"sessions",
     "SELECT number AS place, setup FROM sessions WHERE trainee = $1 AND number > $2"
     " ORDER BY number LIMIT $3",
     ROWS_A_JOB, write_session},
    {"replays",
     "SELECT number AS place, session, '/v1/sessions/' || session || '/replay' AS path"
     " FROM sessions JOIN session_replays ON session = id WHERE trainee = $1 AND number > $2"
     " ORDER BY number LIMIT $3",
     ROWS_A_JOB},
    {"bests", "SELECT best.board, session, -demerit AS score, reached_at FROM trainee_bests AS best"
              " JOIN ladders ON ladders.board = 'trainer/' || best.board"
              " JOIN ladder_entries ON ladder = number AND player = trainee"
              " WHERE trainee = $1 ORDER BY best.board"},
    {"totals",
     "SELECT mode, sessions, milliseconds, stats FROM trainee_totals WHERE trainee = $1"
     " ORDER BY mode",
     .write = write_total},
    {"learning",
     "SELECT mode, sessions, q_table FROM trainee_learning WHERE trainee = $1 ORDER BY mode",
     .write = write_learning},
    {"modes", "SELECT name, document FROM modes WHERE owner = $1 AND owner <> '' ORDER BY name"},
    {"songs",
     "SELECT number AS place, summary AS document, '/v1/songs/' || id || '/audio' AS path"
     " FROM songs WHERE owner = $1 AND owner <> '' AND number > $2 ORDER BY number LIMIT $3",
     ROWS_A_JOB},
    {0},
};

void export_trainee(Request *request)
{
    request_export(request, sections);
}

/* ---- Renaming and erasing ---- */

static void rename_trainee(Database *database, const char *player, const char *name)
{
    database_run(database, "UPDATE trainees SET name = $2 WHERE id = $1", sql_text(player),
                 sql_text(name));
}

static const Row *erase_trainee(Database *database, const char *player)
{
    /* Each row goes before those that it refers to. */
    static const char *const statements[] = {
        "DELETE FROM trainee_bests WHERE trainee = $1",
        "DELETE FROM trainee_totals WHERE trainee = $1",
        "DELETE FROM trainee_learning WHERE trainee = $1",
        "DELETE FROM session_replays WHERE session IN (SELECT id FROM sessions WHERE trainee = $1)",
        "DELETE FROM sessions WHERE trainee = $1",
        "DELETE FROM trainees WHERE id = $1",
        ("DELETE FROM score_boards WHERE (song IN (SELECT id FROM songs WHERE owner = $1)"
         " OR mode IN (SELECT name FROM modes WHERE owner = $1))"
         " AND NOT EXISTS (SELECT 1 FROM sessions WHERE board = score_boards.id)"),
        "DELETE FROM song_parts WHERE song_id IN (SELECT id FROM songs WHERE owner = $1)",
        "DELETE FROM songs WHERE owner = $1",
        "DELETE FROM modes WHERE owner = $1",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        database_run(database, statements[i], sql_text(player));
    }
    erasure_leave_ladders(database, player, "trainer/");
    erasure_anonymize_replies(database, player);
    return NULL;
}

bool player_data_start(Server *server, Fault *fault)
{
    static const char *const player_lists[] = {
        "SELECT id AS player FROM trainees WHERE id > $1 ORDER BY id LIMIT $2",
        "SELECT DISTINCT owner AS player FROM modes WHERE owner > $1 ORDER BY owner LIMIT $2",
        "SELECT DISTINCT owner AS player FROM songs WHERE owner > $1 ORDER BY owner LIMIT $2",
        NULL,
    };
    NoticeHabits habits = {trainer_options.match_database, rename_trainee, player_lists,
                           erase_trainee};
    return notice_follower_start(server, habits, fault);
}
