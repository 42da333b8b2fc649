#include "session_archive.h"

#include "runtime/clock.h"
#include "stored_stats.h"
#include "trainer/session/replay.h"
#include "wire/frame.h"

void session_archive_add(Database *database, const SessionRecord *record)
{
    database_run(database,
                 "INSERT INTO trainees (id, name, created_at) VALUES ($1, $2, $3)"
                 " ON CONFLICT (id) DO UPDATE SET name = $2",
                 sql_text(record->trainee), sql_text(record->name), sql_int(record->created_at));
    database_run(database,
                 "INSERT INTO trainee_learning (trainee, mode, resets, sessions)"
                 " VALUES ($1, $2, 0, 0) ON CONFLICT (trainee, mode) DO NOTHING",
                 sql_text(record->trainee), sql_text(record->board.mode));
    score_board_add(database, &record->board);
    database_run(database,
                 "INSERT INTO sessions (id, trainee, board, state, clock, seed, seq, created_at,"
                 " unranked, setup, process) VALUES ($1, $2, $3, $4, $5, $6, 0, $7, $8, $9, $10)",
                 sql_text(record->id), sql_text(record->trainee), sql_text(record->board.id),
                 sql_text(record->state), sql_int(record->time), sql_int(record->seed),
                 sql_int(record->created_at), sql_text(record->unranked),
                 sql_text_bytes(record->setup), sql_int(database_process(database)));
}

void session_archive_note_state(Database *database, const char *id, SessionState state, Millis time)
{
    database_run(database,
                 "UPDATE sessions SET state = $2, clock = $3 WHERE id = $1 AND ended_at IS NULL",
                 sql_text(id), sql_text(session_state_names[state]), sql_int(time));
}

static bool store_ending(Database *database, const SessionRecord *record)
{
    Buffer stats = {0};
    stored_stats_encode(&record->stats, &stats);
    int64_t changed = database_run(
        database,
        "UPDATE sessions SET state = $2, clock = $3, seq = $4, ended_at = $5, abort_reason = $6,"
        " unranked = $7, stats = $8 WHERE id = $1 AND (ended_at IS NULL OR abort_reason = 'crash')",
        sql_text(record->id), sql_text(record->state), sql_int(record->time), sql_int(record->seq),
        sql_int(record->ended_at), sql_text(record->abort_reason), sql_text(record->unranked),
        sql_blob(buffer_bytes(&stats)));
    buffer_free(&stats);
    return changed > 0;
}

static void store_replay(Database *database, const SessionResult *result)
{
    Buffer file = {0};
    session_replay_write(result->session, result->run_setup, &file);
    Buffer frame = {0};
    frame_encode(NULL, result->session->film.latest, &frame);
    database_run(database,
                 "INSERT INTO session_replays (session, last_frame, file) VALUES ($1, $2, $3)",
                 sql_text(result->record->id), sql_blob(buffer_bytes(&frame)),
                 sql_blob(buffer_bytes(&file)));
    buffer_free(&frame);
    buffer_free(&file);
}

static void store_learning(Database *database, const SessionResult *result)
{
    Buffer table = {0};
    stored_table_encode(&result->session->learnt, &table);
    database_run(database,
                 "UPDATE trainee_learning SET q_table = $4, sessions = sessions + 1"
                 " WHERE trainee = $1 AND mode = $2 AND resets = $3",
                 sql_text(result->record->trainee), sql_text(result->record->board.mode),
                 sql_int(result->resets), sql_blob(buffer_bytes(&table)));
    buffer_free(&table);
}

static void add_to_totals(Database *database, const SessionRecord *record, const char *mode)
{
    /* The first statement locks the row, so that no other writer comes between the two. */
    const Row *row = database_query(
        database,
        "INSERT INTO trainee_totals AS t (trainee, mode, sessions, milliseconds)"
        " VALUES ($1, $2, 1, $3) ON CONFLICT (trainee, mode) DO UPDATE"
        " SET sessions = t.sessions + 1, milliseconds = t.milliseconds + $3 RETURNING stats",
        sql_text(record->trainee), sql_text(mode), sql_int(max_int(record->time, 0)));
    if (!row) {
        return;
    }
    RunStats total = stored_stats_decode(row_bytes(row, "stats"));
    stored_stats_add(&total, &record->stats);
    Buffer stats = {0};
    stored_stats_encode(&total, &stats);
    database_run(database, "UPDATE trainee_totals SET stats = $3 WHERE trainee = $1 AND mode = $2",
                 sql_text(record->trainee), sql_text(mode), sql_blob(buffer_bytes(&stats)));
    buffer_free(&stats);
}

static void post_score(Database *database, const SessionRecord *record)
{
    Ladder ladder =
        ladder_lock(database, score_board_ladder(record->board.id, database_region(database)));
    bool is_best = ladder_post(&ladder, record->trainee, (double)record->stats.score, KEEP_BEST,
                               record->ended_at) != POST_UNCHANGED;
    if (is_best) {
        database_run(database,
                     "INSERT INTO trainee_bests (trainee, board, session) VALUES ($1, $2, $3)"
                     " ON CONFLICT (trainee, board) DO UPDATE SET session = $3",
                     sql_text(record->trainee), sql_text(record->board.id), sql_text(record->id));
    }
    LadderEntry entry = {0};
    ladder_find(&ladder, record->trainee, &entry);
    database_run(database, "UPDATE sessions SET personal_best = $2, rank = $3 WHERE id = $1",
                 sql_text(record->id), sql_bool(is_best), sql_int(entry.rank));
}

void session_archive_conclude(Database *database, const SessionResult *result)
{
    const SessionRecord *record = result->record;
    if (!store_ending(database, record)) {
        return;
    }
    store_replay(database, result);
    add_to_totals(database, record, "");
    add_to_totals(database, record, record->board.mode);
    if (result->session->was_played) {
        store_learning(database, result);
    }
    if (!record->unranked) {
        post_score(database, record);
    }
}

void session_archive_abort_orphans(Database *database)
{
    const Row *row =
        database_query(database, "SELECT DISTINCT process FROM sessions WHERE ended_at IS NULL");
    for (; row; row = row->next) {
        if (database_process_is_gone(database, row_int(row, "process"))) {
            database_run(database,
                         "UPDATE sessions SET state = $1, unranked = $2, abort_reason = 'crash',"
                         " ended_at = $3 WHERE ended_at IS NULL AND process = $4",
                         sql_text(session_state_names[SESSION_ABORTED]),
                         sql_text(ranking_names[UNRANKED_ENDED_EARLY]),
                         sql_int(clock_unix_milliseconds()), sql_int(row_int(row, "process")));
        }
    }
}
