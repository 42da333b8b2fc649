#include "session_record.h"

#include <inttypes.h>

#include "content/run_json.h"
#include "stored_stats.h"

#define SESSION_COLUMNS                                                                            \
    "s.number, s.id, s.trainee, t.name, s.state, s.clock, s.seed, s.seq, s.created_at,"            \
    " s.ended_at, s.abort_reason, s.unranked, s.personal_best, s.rank, "                           \
    "s.stats, " SCORE_BOARD_COLUMNS
#define SESSION_TABLES                                                                             \
    " FROM sessions s JOIN score_boards b ON b.id = s.board JOIN trainees t ON t.id = s.trainee"
#define SESSION_LIST(by_trainee)                                                                   \
    "SELECT " SESSION_COLUMNS SESSION_TABLES " WHERE " SCORE_BOARD_FILTER " AND " by_trainee       \
    " AND ($4 = '' OR s.board = $4) AND ($5 = '' OR s.state = $5)"                                 \
    " AND (NOT $6 OR s.ended_at IS NOT NULL) AND s.number < $7 ORDER BY s.number DESC LIMIT $8"

static const char *const unranked_details[RANKED] = {
    [UNRANKED_SLOW_CLOCK] = "The game's clock ran slower than the server's.",
    [UNRANKED_CHOSEN_SEED] = "The seed was chosen, so the targets could be known ahead.",
    [UNRANKED_TOO_MANY_PAUSES] = "The run was paused more than 3 times.",
    [UNRANKED_ENDED_EARLY] = "The run ended before its time was up.",
    [UNRANKED_NOT_PLAYED] = "No input arrived in time to count.",
};

const char *trainee_of(Caller caller)
{
    return caller.role == ROLE_PLAYER ? caller.subject : "@local";
}

bool trainee_require_owner(Request *request, const char *trainee, const char *what)
{
    Caller caller = request_caller(request);
    return caller.role == ROLE_OPERATOR ||
           (caller.role == ROLE_PLAYER && strcmp(caller.subject, trainee) == 0) ||
           reply_problem(request, 403, "This %s belongs to somebody else.", what);
}

void session_record_update(SessionRecord *record, const Session *session)
{
    record->state = session_state_names[session->state];
    record->time = min_int(session->time, record->board.milliseconds);
    record->seq = session->seq;
    record->unranked = ranking_names[session_ranking(session)];
    record->stats = *run_stats(session_run(session));
}

static void write_unranked(JsonWriter *writer, const char *reason)
{
    if (!reason) {
        json_write_null(writer, "unranked");
        return;
    }
    const char *detail = "The run does not count.";
    for (Ranking ranking = 0; ranking < RANKED; ranking++) {
        if (strcmp(reason, ranking_names[ranking]) == 0) {
            detail = unranked_details[ranking];
        }
    }
    json_begin_object(writer, "unranked");
    json_write_text(writer, "reason", reason);
    json_write_text(writer, "detail", detail);
    json_end_object(writer);
}

static void write_summary_members(JsonWriter *writer, const SessionRecord *record)
{
    json_write_text(writer, "id", record->id);
    json_write_text(writer, "state", record->state);
    json_write_text(writer, "trainee", record->trainee);
    json_write_text(writer, "name", record->name);
    score_board_write_terms(writer, &record->board);
    run_write_time(writer, "time", record->time);
    json_write_text(writer, "board", record->board.id);
    json_write_bool(writer, "ranked", !record->unranked);
    write_unranked(writer, record->unranked);
    json_write_time(writer, "created_at", record->created_at);
    json_write_optional_time(writer, "ended_at", record->ended_at);
    json_write_text(writer, "abort_reason", record->abort_reason);
    run_write_stats(writer, "stats", &record->stats);
}

static void write_int_if(JsonWriter *writer, const char *key, bool is_known, int64_t value)
{
    if (is_known) {
        json_write_int(writer, key, value);
    } else {
        json_write_null(writer, key);
    }
}

void session_record_write(JsonWriter *writer, const SessionRecord *record)
{
    json_begin_object(writer, NULL);
    write_summary_members(writer, record);
    json_write_int(writer, "seq", record->seq);
    write_int_if(writer, "seed", record->ended_at != 0, record->seed);
    json_write_bool(writer, "personal_best", record->personal_best);
    write_int_if(writer, "rank", record->rank > 0, record->rank);
    json_write_raw(writer, "setup", record->setup);
    json_end_object(writer);
}

SessionRecord session_record_from_row(const Row *row)
{
    return (SessionRecord){
        .number = row_int(row, "number"),
        .id = row_text(row, "id"),
        .trainee = row_text(row, "trainee"),
        .name = row_text(row, "name"),
        .board = score_board_from_row(row),
        .seed = row_int(row, "seed"),
        .created_at = row_int(row, "created_at"),
        .state = row_text(row, "state"),
        .time = (Millis)row_int(row, "clock"),
        .seq = row_int(row, "seq"),
        .unranked = row_text(row, "unranked"),
        .stats = stored_stats_decode(row_bytes(row, "stats")),
        .ended_at = row_int(row, "ended_at"),
        .abort_reason = row_text(row, "abort_reason"),
        .personal_best = row_bool(row, "personal_best"),
        .rank = row_int(row, "rank"),
    };
}

bool session_record_find(Request *request, Database *database, SessionRecord *record)
{
    const char *id = request_parameter(request, "id");
    const Row *row = database_query(
        database, "SELECT s.setup, " SESSION_COLUMNS SESSION_TABLES " WHERE s.id = $1",
        sql_text(id));
    if (!row) {
        reply_problem(request, 404, "There is no session with the id \"%s\".", id);
        return false;
    }
    *record = session_record_from_row(row);
    record->setup = row_bytes(row, "setup");
    return true;
}

const Row *session_record_list(Database *database, const SessionFilter *filter, int64_t before,
                               int limit)
{
    /* Two statements, so that one trainee's sessions are found by their index. */
    const char *sql = *filter->trainee ? SESSION_LIST("s.trainee = $3") : SESSION_LIST("$3 = ''");
    return database_query(
        database, sql, sql_text(filter->terms.mode), sql_text(filter->terms.difficulty),
        sql_text(filter->trainee), sql_text(filter->board), sql_text(filter->state),
        sql_bool(filter->only_ended), sql_int(before ? before : INT64_MAX), sql_int(limit));
}

void session_record_reply_page(Database *database, const SessionFilter *filter, Page *page)
{
    const Row *row = session_record_list(database, filter, page->after_number, page->limit + 1);
    for (; row && page_add(page, "%" PRId64, row_int(row, "number")); row = row->next) {
        SessionRecord record = session_record_from_row(row);
        json_begin_object(page->writer, NULL);
        write_summary_members(page->writer, &record);
        json_end_object(page->writer);
    }
    reply_page(page);
}
