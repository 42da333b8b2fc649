/* The routes of boards themselves, and of their seasons. */
#include "boards.h"
#include "handlers.h"

static void write_board(JsonWriter *writer, Database *database, const BoardView *view)
{
    const Board *board = &view->board;
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", board->name);
    json_write_text(writer, "name", board->name);
    json_write_bool(writer, "builtin", board_is_builtin(board));
    json_encode_members(writer, &board_rules_shape, board);
    board_write_season_id(writer, "season", board, view->current_season);
    board_write_end(writer, "next_reset_at", view, view->current_season);
    json_write_int(writer, "players", ladder_open(database, view->ladder).players);
    json_end_object(writer);
}

/* ---- Reading ---- */

static void add_to_page(Page *page, Database *database, Board board)
{
    BoardView view;
    if (!request_failed(page->request) &&
        board_choose(page->request, database, board, (BoardChoice){0}, &view) &&
        page_add(page, "%s", board_is_builtin(&board) ? "" : board.name) &&
        !board.has_unknown_rule) {
        write_board(page->writer, database, &view);
    }
}

static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Page *page = state;
    if (!page->after) {
        add_to_page(page, database, ratings_board);
    }
    const Row *rows = database_query(
        database,
        "SELECT name, best, keep, reset FROM boards WHERE name > $1 ORDER BY name LIMIT $2",
        sql_text(page->after ? page->after : ""), sql_int(page->limit + 1));
    for (const Row *row = rows; row; row = row->next) {
        add_to_page(page, database, board_from_row(row));
    }
    reply_page(page);
}

void list_boards(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_list, NULL, page);
    }
}

static void read_board(Request *request, Database *database, void *state)
{
    (void)state;
    BoardView view;
    if (board_view(request, database, (BoardChoice){0}, &view)) {
        write_board(reply_json(request, 200), database, &view);
    }
}

void show_board(Request *request)
{
    request_read(request, read_board, NULL, NULL);
}

/* ---- Seasons ---- */

typedef struct {
    BoardChoice choice;
    Page page;
} SeasonListing;

static const JsonField season_fields[] = {
    FIELD_IDENTIFIER(BoardChoice, pool),
    FIELD_BOOL(BoardChoice, with_bots, KEY("bots")),
};
static const JsonShape season_shape = SHAPE(BoardChoice, season_fields);

static void add_season(Page *page, const BoardView *view, int64_t season, int64_t players)
{
    if (page_add(page, "%lld", (long long)season)) {
        json_begin_object(page->writer, NULL);
        board_write_season_id(page->writer, "id", &view->board, season);
        board_write_start(page->writer, "starts_at", view, season);
        board_write_end(page->writer, "ends_at", view, season);
        json_write_int(page->writer, "players", players);
        json_end_object(page->writer);
    }
}

static void read_seasons(Request *request, Database *database, void *state)
{
    SeasonListing *listing = state;
    Page *page = &listing->page;
    BoardView view;
    if (!board_view(request, database, listing->choice, &view)) {
        return;
    }
    int64_t below = view.current_season + 1;
    if (page->after && page->after_number < below) {
        below = page->after_number;
    }
    if (board_is_builtin(&view.board)) {
        for (; below > 1 && !page->has_more; below--) {
            view.ladder.season = below - 1;
            add_season(page, &view, below - 1, ladder_open(database, view.ladder).players);
        }
    } else if (view.board.reset != PERIOD_NEVER) {
        const Row *rows = ladder_list_seasons(database, view.ladder.board, below, page->limit + 1);
        for (const Row *row = rows; row; row = row->next) {
            add_season(page, &view, row_int(row, "season"), row_int(row, "players"));
        }
    }
    reply_page(page);
}

void list_seasons(Request *request)
{
    SeasonListing *listing = REQUEST_NEW(request, SeasonListing);
    if (request_page(request, &season_shape, &listing->choice, &listing->page)) {
        request_read(request, read_seasons, NULL, listing);
    }
}

/* ---- Changing ---- */

static const JsonField name_fields[] = {FIELD_IDENTIFIER(Board, name)};
static const JsonShape name_shape = SHAPE(Board, name_fields);

static int64_t run_with_rules(Database *database, const char *sql, const Board *board)
{
    return database_run(database, sql, sql_text(board->name), sql_text(best_names[board->best]),
                        sql_text(keep_names[board->keep]), sql_text(period_names[board->reset]));
}

static bool change_rules(Request *request, Database *database, const Board *wanted)
{
    BoardView view;
    if (!board_view_to_change(request, database, (BoardChoice){0}, &view)) {
        return false;
    }
    Board held = view.board;
    if (held.best == wanted->best && held.keep == wanted->keep && held.reset == wanted->reset) {
        return true;
    }
    if (ladder_board_has_entries(database, view.ladder.board)) {
        return reply_problem(request, 409,
                             "The board \"%s\" has scores, so its rules must stay: best is \"%s\", "
                             "keep is \"%s\" and reset is \"%s\". Delete it, or use another name.",
                             held.name, best_names[held.best], keep_names[held.keep],
                             period_names[held.reset]);
    }
    /* Seasons that were emptied would not fit another period. */
    ladder_delete_board(database, view.ladder.board);
    run_with_rules(database, "UPDATE boards SET best = $2, keep = $3, reset = $4 WHERE name = $1",
                   wanted);
    return true;
}

static void write_rules(Request *request, Database *database, void *state)
{
    const Board *board = state;
    bool is_new = run_with_rules(database,
                                 "INSERT INTO boards (name, best, keep, reset)"
                                 " VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                                 board) > 0;
    BoardView view;
    if ((is_new || change_rules(request, database, board)) &&
        board_choose(request, database, *board, (BoardChoice){0}, &view)) {
        JsonWriter *writer = is_new ? reply_created(request, "/v1/leaderboards/%s", board->name)
                                    : reply_json(request, 200);
        write_board(writer, database, &view);
    }
}

void put_board(Request *request)
{
    Board *board = REQUEST_NEW(request, Board);
    if (board_check_not_builtin(request) && request_path(request, &name_shape, board) &&
        request_body(request, &board_rules_shape, board)) {
        request_write(request, write_rules, NULL, board);
    }
}

static void write_deletion(Request *request, Database *database, void *state)
{
    (void)state;
    BoardView view;
    if (board_view_to_change(request, database, (BoardChoice){0}, &view)) {
        ladder_delete_board(database, view.ladder.board);
        database_run(database, "DELETE FROM boards WHERE name = $1", sql_text(view.board.name));
        reply_empty(request);
    }
}

void delete_board(Request *request)
{
    request_write(request, write_deletion, NULL, NULL);
}

static void write_season_deletion(Request *request, Database *database, void *state)
{
    (void)state;
    BoardChoice choice = {.season = request_parameter(request, "season")};
    BoardView view;
    if (board_view_to_change(request, database, choice, &view)) {
        ladder_delete(database, view.ladder);
        reply_empty(request);
    }
}

void delete_season(Request *request)
{
    request_write(request, write_season_deletion, NULL, NULL);
}
