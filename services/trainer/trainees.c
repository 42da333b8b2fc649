/* /v1/trainees: what is kept of each player. */
#include <inttypes.h>

#include "content/run_json.h"
#include "handlers.h"
#include "history_csv.h"
#include "mode_lookup.h"
#include "stored_stats.h"

enum {
    MAX_MODES_NAMED = 1000,
    MAX_CSV_ROWS = 10000,
};

/* The trainee that the route's {id} names. NULL after replying. */
static const Row *find_trainee(Request *request, Database *database)
{
    const char *id = request_parameter(request, "id");
    if (strcmp(id, "me") == 0) {
        Caller caller = request_caller(request);
        if (caller.role != ROLE_PLAYER && caller.role != ROLE_OPERATOR) {
            reply_problem(request, 401, "\"me\" names the caller, so send a player's token.");
            return NULL;
        }
        id = trainee_of(caller);
    }
    const Row *row = database_query(
        database, "SELECT id, name, created_at FROM trainees WHERE id = $1", sql_text(id));
    if (!row) {
        reply_problem(request, 404, "The player \"%s\" has not started a session yet.", id);
    }
    return row;
}

static void write_summary_members(JsonWriter *writer, const Row *trainee)
{
    json_write_text(writer, "id", row_text(trainee, "id"));
    json_write_text(writer, "name", row_text(trainee, "name"));
    json_write_time(writer, "created_at", row_int(trainee, "created_at"));
}

/* ---- The list and the totals ---- */

static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Page *page = state;
    const Row *row = database_query(database,
                                    "SELECT number, id, name, created_at FROM trainees"
                                    " WHERE number < $1 ORDER BY number DESC LIMIT $2",
                                    sql_int(page->below), sql_int(page->limit + 1));
    for (; row && page_add(page, "%" PRId64, row_int(row, "number")); row = row->next) {
        json_begin_object(page->writer, NULL);
        write_summary_members(page->writer, row);
        json_end_object(page->writer);
    }
    reply_page(page);
}

void list_trainees(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_list, NULL, page);
    }
}

typedef struct {
    const char *mode;
} Scope;

static const JsonField scope_fields[] = {FIELD_NAME(Scope, mode)};
static const JsonShape scope_shape = SHAPE(Scope, scope_fields);

static void write_modes_played(JsonWriter *writer, Database *database, const char *trainee)
{
    const Row *row = database_query(database,
                                    "SELECT mode FROM trainee_totals"
                                    " WHERE trainee = $1 AND mode <> '' ORDER BY mode LIMIT $2",
                                    sql_text(trainee), sql_int(MAX_MODES_NAMED));
    json_begin_array(writer, "modes");
    for (; row; row = row->next) {
        json_write_text(writer, NULL, row_text(row, "mode"));
    }
    json_end_array(writer);
}

static void read_totals(Request *request, Database *database, void *state)
{
    const Scope *scope = state;
    const Row *trainee = find_trainee(request, database);
    if (!trainee) {
        return;
    }
    const char *id = row_text(trainee, "id");
    const Row *totals = database_query(
        database,
        "SELECT sessions, milliseconds, stats FROM trainee_totals WHERE trainee = $1 AND mode = $2",
        sql_text(id), sql_text(scope->mode ? score_board_mode_name(scope->mode) : ""));
    RunStats stats = stored_stats_decode(totals ? row_bytes(totals, "stats") : (Bytes){0});

    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    write_summary_members(writer, trainee);
    json_write_int(writer, "sessions", totals ? row_int(totals, "sessions") : 0);
    json_write_double(writer, "seconds",
                      totals ? (double)row_int(totals, "milliseconds") / 1000 : 0);
    run_write_stats(writer, "stats", &stats);
    write_modes_played(writer, database, id);
    json_end_object(writer);
}

void show_trainee(Request *request)
{
    Scope *scope = REQUEST_NEW(request, Scope);
    if (request_query(request, &scope_shape, scope)) {
        request_read(request, read_totals, NULL, scope);
    }
}

/* ---- History ---- */

typedef struct {
    SessionFilter filter;
    Page page;
} History;

static const JsonField history_fields[] = {
    FIELD_MERGED(SessionFilter, terms, &board_filter_shape),
    FIELD_IDENTIFIER(SessionFilter, board, DEFAULT_TEXT("")),
};
static const JsonShape history_shape = SHAPE(SessionFilter, history_fields);

static bool narrow_to_trainee(Request *request, Database *database, SessionFilter *filter)
{
    const Row *trainee = find_trainee(request, database);
    filter->trainee = trainee ? row_text(trainee, "id") : NULL;
    filter->state = "";
    filter->only_ended = true;
    return trainee != NULL;
}

static void read_history(Request *request, Database *database, void *state)
{
    History *history = state;
    if (narrow_to_trainee(request, database, &history->filter)) {
        session_record_reply_page(database, &history->filter, &history->page);
    }
}

void list_trainee_history(Request *request)
{
    History *history = REQUEST_NEW(request, History);
    if (request_page(request, &history_shape, &history->filter, &history->page)) {
        request_read(request, read_history, NULL, history);
    }
}

typedef struct {
    SessionFilter filter;
    int64_t before;
} Export;

static const JsonField export_fields[] = {
    FIELD_MERGED(Export, filter, &history_shape),
    FIELD_INT64(Export, before, AT_LEAST(1)),
};
static const JsonShape export_shape = SHAPE(Export, export_fields);

/* A filter that matched a row holds nothing that a query would have to escape. */
static void link_to_older(Request *request, const SessionFilter *filter, int64_t before)
{
    const char *const names[] = {"mode", "difficulty", "board"};
    const char *const values[] = {filter->terms.mode, filter->terms.difficulty, filter->board};
    Buffer query = {0};
    buffer_printf(&query, "before=%" PRId64, before);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (*values[i]) {
            buffer_printf(&query, "&%s=%s", names[i], values[i]);
        }
    }
    reply_header(request, "Link", "<history.csv?%s>; rel=\"next\"", buffer_text(&query));
    buffer_free(&query);
}

static void read_export(Request *request, Database *database, void *state)
{
    Export *export = state;
    if (!narrow_to_trainee(request, database, &export->filter)) {
        return;
    }
    const Row *row =
        session_record_list(database, &export->filter, export->before, MAX_CSV_ROWS + 1);
    Buffer *csv = reply_download(request, "text/csv; charset=utf-8", "history.csv");
    history_csv_begin(csv);
    SessionRecord record = {0};
    for (int count = 0; row && count < MAX_CSV_ROWS; count++, row = row->next) {
        record = session_record_from_row(row);
        history_csv_add(csv, &record);
    }
    if (row) {
        link_to_older(request, &export->filter, record.number);
    }
}

void export_trainee_history(Request *request)
{
    Export *export = REQUEST_NEW(request, Export);
    if (request_query(request, &export_shape, export)) {
        request_read(request, read_export, NULL, export);
    }
}

/* ---- Bests ---- */

typedef struct {
    BoardFilter filter;
    Page page;
} Bests;

static void write_best(JsonWriter *writer, Database *database, const char *trainee, const Row *row)
{
    ScoreBoard board = score_board_from_row(row);
    Ladder ladder = ladder_open(database, score_board_ladder(board.id, database_region(database)));
    LadderEntry entry = {0};
    ladder_find(&ladder, trainee, &entry);
    json_begin_object(writer, NULL);
    score_board_write(writer, "board", &board, &ladder);
    json_write_double(writer, "score", entry.score);
    json_write_int(writer, "rank", entry.rank);
    json_write_text(writer, "session", row_text(row, "session"));
    json_write_time(writer, "reached_at", entry.reached_at);
    json_end_object(writer);
}

static void read_bests(Request *request, Database *database, void *state)
{
    Bests *bests = state;
    Page *page = &bests->page;
    const Row *trainee = find_trainee(request, database);
    if (!trainee) {
        return;
    }
    const char *id = row_text(trainee, "id");
    const Row *row = database_query(
        database,
        "SELECT s.number, best.session, " SCORE_BOARD_COLUMNS " FROM trainee_bests best"
        " JOIN score_boards b ON b.id = best.board JOIN sessions s ON s.id = best.session"
        " WHERE " SCORE_BOARD_FILTER " AND best.trainee = $3 AND s.number < $4"
        " ORDER BY s.number DESC LIMIT $5",
        sql_text(bests->filter.mode), sql_text(bests->filter.difficulty), sql_text(id),
        sql_int(page->below), sql_int(page->limit + 1));
    for (; row && page_add(page, "%" PRId64, row_int(row, "number")); row = row->next) {
        write_best(page->writer, database, id, row);
    }
    reply_page(page);
}

void list_trainee_bests(Request *request)
{
    Bests *bests = REQUEST_NEW(request, Bests);
    if (request_page(request, &board_filter_shape, &bests->filter, &bests->page)) {
        request_read(request, read_bests, NULL, bests);
    }
}

/* ---- Learning ---- */

typedef struct {
    const char *trainee;
    const char *mode;
    const Row *row; /* NULL when the trainee has not played that mode. */
} Learning;

/* What was learnt of a mode outlasts the mode. False after replying. */
static bool find_learning(Request *request, Database *database, Learning *learning)
{
    const Row *trainee = find_trainee(request, database);
    if (!trainee) {
        return false;
    }
    learning->trainee = row_text(trainee, "id");
    learning->mode = score_board_mode_name(request_parameter(request, "mode"));
    learning->row = database_query(
        database, "SELECT sessions, q_table FROM trainee_learning WHERE trainee = $1 AND mode = $2",
        sql_text(learning->trainee), sql_text(learning->mode));
    Fault fault;
    return learning->row || mode_find_builtin(learning->mode) ||
           mode_lookup_stored(database, learning->mode, &fault) ||
           reply_problem(request, 404, "%s", fault.detail);
}

static void read_learning(Request *request, Database *database, void *state)
{
    (void)state;
    Learning learning;
    if (!find_learning(request, database, &learning)) {
        return;
    }
    const Row *row = learning.row;
    QTable table;
    stored_table_decode(row ? row_bytes(row, "q_table") : (Bytes){0}, &table);
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_text(writer, "trainee", learning.trainee);
    json_write_text(writer, "mode", learning.mode);
    json_write_int(writer, "sessions", row ? row_int(row, "sessions") : 0);
    run_write_table(writer, "values", &table);
    json_end_object(writer);
}

void show_learning(Request *request)
{
    request_read(request, read_learning, NULL, NULL);
}

static void clear_learning(Request *request, Database *database, void *state)
{
    (void)state;
    Learning learning;
    if (find_learning(request, database, &learning) &&
        trainee_require_owner(request, learning.trainee, "table")) {
        database_run(database,
                     "UPDATE trainee_learning SET resets = resets + 1, sessions = 0, q_table = NULL"
                     " WHERE trainee = $1 AND mode = $2",
                     sql_text(learning.trainee), sql_text(learning.mode));
        reply_empty(request);
    }
}

void reset_learning(Request *request)
{
    request_write(request, clear_learning, NULL, NULL);
}
