/* /v1/high-scores: the boards, and the entries of one. */
#include <inttypes.h>

#include "handlers.h"
#include "mode_lookup.h"
#include "score_board.h"
#include "server/ladder_page.h"

typedef struct {
    BoardFilter filter;
    bool standard;
    bool has_standard;
    bool learning;
    bool has_learning;
    Page page;
} Boards;

static const JsonField boards_fields[] = {
    FIELD_MERGED(Boards, filter, &board_filter_shape),
    FIELD_BOOL(Boards, standard, GIVEN(Boards, has_standard)),
    FIELD_BOOL(Boards, learning, GIVEN(Boards, has_learning)),
};
static const JsonShape boards_shape = SHAPE(Boards, boards_fields);

static void read_boards(Request *request, Database *database, void *state)
{
    Boards *boards = state;
    Page *page = &boards->page;
    const Row *row = database_query(
        database,
        "SELECT b.number, " SCORE_BOARD_COLUMNS " FROM score_boards b WHERE " SCORE_BOARD_FILTER
        " AND (NOT $3 OR b.standard = $4) AND (NOT $5 OR b.learning = $6) AND b.number < $7"
        " AND EXISTS (SELECT 1 FROM trainee_bests WHERE board = b.id)"
        " ORDER BY b.number DESC LIMIT $8",
        sql_text(boards->filter.mode), sql_text(boards->filter.difficulty),
        sql_bool(boards->has_standard), sql_bool(boards->standard), sql_bool(boards->has_learning),
        sql_bool(boards->learning), sql_int(page->below), sql_int(page->limit + 1));
    for (; row && page_add(page, "%" PRId64, row_int(row, "number")); row = row->next) {
        ScoreBoard board = score_board_from_row(row);
        Ladder ladder =
            ladder_open(database, score_board_ladder(board.id, request_region(request)));
        score_board_write(page->writer, NULL, &board, &ladder);
    }
    reply_page(page);
}

void list_score_boards(Request *request)
{
    Boards *boards = REQUEST_NEW(request, Boards);
    if (request_page(request, &boards_shape, boards, &boards->page)) {
        request_read(request, read_boards, NULL, boards);
    }
}

typedef struct {
    const char *around;
    bool learning;
    Page page;
} Entries;

static const JsonField entries_fields[] = {
    FIELD_TEXT(Entries, around),
    FIELD_BOOL(Entries, learning),
};
static const JsonShape entries_shape = SHAPE(Entries, entries_fields);

static void write_entry(JsonWriter *writer, Database *database, const char *board,
                        const LadderEntry *entry)
{
    const Row *row = database_query(database,
                                    "SELECT t.name, best.session FROM trainee_bests best"
                                    " JOIN trainees t ON t.id = best.trainee"
                                    " WHERE best.trainee = $1 AND best.board = $2",
                                    sql_text(entry->player), sql_text(board));
    if (row) {
        json_begin_object(writer, NULL);
        ladder_write_entry_members(writer, entry);
        json_write_text(writer, "name", row_text(row, "name"));
        json_write_text(writer, "session", row_text(row, "session"));
        json_end_object(writer);
    }
}

/* The route names a board, or a mode for its standard one. NULL after replying 404. */
static const char *find_board(Request *request, Database *database, bool learning)
{
    const char *name = request_parameter(request, "board");
    if (database_query(database, "SELECT id FROM score_boards WHERE id = $1", sql_text(name))) {
        return name;
    }
    Region *region = request_region(request);
    const ModeDocument *mode = mode_find_builtin(name);
    ModeDocument stored;
    if (!mode) {
        Fault fault;
        const Row *row = mode_lookup_stored(database, name, &fault);
        if (!row || !mode_parse(row_bytes(row, "document"), region, &stored, &fault)) {
            reply_problem(request, 404, "No board has this id, so it was read as a mode. %s",
                          fault.detail);
            return NULL;
        }
        mode = &stored;
    }
    ScoreBoard board = score_board_standard(mode, learning);
    score_board_identify(&board, &mode->rules, region);
    return board.id;
}

static void read_entries(Request *request, Database *database, void *state)
{
    Entries *entries = state;
    const char *board = find_board(request, database, entries->learning);
    if (!board) {
        return;
    }
    Ladder ladder = ladder_open(database, score_board_ladder(board, request_region(request)));
    LadderEntries items;
    if (ladder_page_read(&entries->page, &ladder, entries->around, &items)) {
        for (int i = 0; i < items.count; i++) {
            write_entry(entries->page.writer, database, board, &items.entries[i]);
        }
        reply_page(&entries->page);
    }
}

void list_high_scores(Request *request)
{
    Entries *entries = REQUEST_NEW(request, Entries);
    if (request_page(request, &entries_shape, entries, &entries->page)) {
        request_read(request, read_entries, NULL, entries);
    }
}
