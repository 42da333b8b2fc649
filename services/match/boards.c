#include "boards.h"

#include "content/match_request.h"
#include "lookup.h"
#include "ratings.h"
#include "runtime/clock.h"
#include "json/names.h"

const Board ratings_board = {"ratings", BEST_HIGH, KEEP_LATEST, PERIOD_NEVER};

static const JsonField rule_fields[] = {
    FIELD_ENUM(Board, best, best_names, DEFAULT(BEST_HIGH)),
    FIELD_ENUM(Board, keep, keep_names, DEFAULT(KEEP_BEST)),
    FIELD_ENUM(Board, reset, period_names, DEFAULT(PERIOD_NEVER)),
};
const JsonShape board_rules_shape = SHAPE(Board, rule_fields);

/* ---- Finding ---- */

static bool is_builtin_name(const char *name)
{
    return strcmp(name, ratings_board.name) == 0;
}

bool board_is_builtin(const Board *board)
{
    return is_builtin_name(board->name);
}

static int read_rule(const Row *row, const char *rule, NameList names)
{
    Fault unknown;
    return json_find_name(names, row_text(row, rule), rule, &unknown);
}

Board board_from_row(const Row *row)
{
    const char *name = row_text(row, "name");
    int best = read_rule(row, "best", NAME_LIST(best_names, BEST_COUNT));
    int keep = read_rule(row, "keep", NAME_LIST(keep_names, KEEP_COUNT));
    int reset = read_rule(row, "reset", NAME_LIST(period_names, PERIOD_COUNT));
    return best < 0 || keep < 0 || reset < 0 ? (Board){name, .has_unknown_rule = true}
                                             : (Board){name, best, keep, reset};
}

bool board_check_rules_known(Request *request, const Board *board)
{
    return !board->has_unknown_rule ||
           reply_problem(request, 503, "The board \"%s\" was stored by a later version of Fracas.",
                         board->name);
}

static bool fetch(Request *request, Database *database, const char *sql, Board *board)
{
    NearestName nearest = {.given = request_parameter(request, "name")};
    const Row *row = database_query(database, sql, sql_text(nearest.given));
    if (row) {
        *board = board_from_row(row);
        return board_check_rules_known(request, board);
    }
    nearest_name_offer(&nearest, ratings_board.name);
    lookup_refuse_name(request, "leaderboard", nearest,
                       database_query(database, "SELECT name FROM boards LIMIT $1",
                                      sql_int(NAMES_SUGGESTED_FROM)));
    return false;
}

bool board_check_not_builtin(Request *request)
{
    return !is_builtin_name(request_parameter(request, "name")) ||
           reply_problem(request, 409,
                         "The board \"ratings\" is built in, and follows the ratings. To change "
                         "one of those, use PUT /v1/players/{id}/ratings/{pool}.");
}

/* ---- Seasons ---- */

static bool read_season(const BoardView *view, const char *text, int64_t *season)
{
    bool is_previous = text_same_name(text, "previous");
    if (board_is_builtin(&view->board)) {
        *season = is_previous ? view->current_season - 1 : strtoll(text, NULL, 10);
        return is_previous || (text[strspn(text, "0123456789")] == '\0' && *season >= 1);
    }
    int day = (int)view->current_season - 1;
    bool is_read = is_previous || day_from_date(text, &day);
    *season = season_of_day(view->board.reset, day).first_day;
    return is_read;
}

static bool choose_season(BoardView *view, const char *text, Fault *fault)
{
    bool is_builtin = board_is_builtin(&view->board);
    int64_t *season = &view->ladder.season;
    if (!text || text_same_name(text, "current")) {
        return true;
    }
    if (!is_builtin && view->board.reset == PERIOD_NEVER) {
        return fault_set(fault, "/season", "This board never resets, and so has no seasons.");
    }
    if (!read_season(view, text, season)) {
        return fault_set(fault, "/season", "Expected \"current\", \"previous\" or %s.",
                         is_builtin ? "the number of a season, from 1" : "a date, as 2031-05-04");
    }
    return *season <= view->current_season ||
           fault_set(fault, "/season", "That season has not begun.");
}

bool board_choose(Request *request, Database *database, Board board, BoardChoice choice,
                  BoardView *view)
{
    *view = (BoardView){board};
    if (board_is_builtin(&board)) {
        const char *pool = choice.pool ? choice.pool : USUAL_RATING_POOL;
        if (!ratings_require_pool(request, database, pool, &view->pool)) {
            return false;
        }
        view->ladder = pool_board(&view->pool, view->pool.season, choice.with_bots);
    } else if (choice.pool || choice.with_bots) {
        return reply_bad_parameter(request, choice.pool ? "pool" : "bots",
                                   "Only the board \"ratings\" takes this.");
    } else {
        int today = (int)(clock_unix_milliseconds() / MILLISECONDS_PER_DAY);
        view->ladder = (LadderName){region_format(request_region(request), "scores/%s", board.name),
                                    season_of_day(board.reset, today).first_day, board.best};
    }
    view->current_season = view->ladder.season;
    Fault fault;
    if (choose_season(view, choice.season, &fault)) {
        return true;
    }
    return choice.is_in_body ? reply_fault(request, 422, &fault)
                             : reply_bad_parameter(request, "season", fault.detail);
}

bool board_view(Request *request, Database *database, BoardChoice choice, BoardView *view)
{
    const char *sql = "SELECT name, best, keep, reset FROM boards WHERE name = $1";
    Board board = ratings_board;
    bool is_builtin = is_builtin_name(request_parameter(request, "name"));
    return (is_builtin || fetch(request, database, sql, &board)) &&
           board_choose(request, database, board, choice, view);
}

bool board_view_to_change(Request *request, Database *database, BoardChoice choice, BoardView *view)
{
    const char *sql =
        "UPDATE boards SET best = best WHERE name = $1 RETURNING name, best, keep, reset";
    Board board;
    return board_check_not_builtin(request) && fetch(request, database, sql, &board) &&
           board_choose(request, database, board, choice, view);
}

void board_write_season_id(JsonWriter *writer, const char *key, const Board *board, int64_t season)
{
    if (board_is_builtin(board)) {
        pool_write_season_id(writer, key, season);
    } else if (board->reset != PERIOD_NEVER) {
        char id[DATE_SIZE];
        day_to_date((int)season, id);
        json_write_text(writer, key, id);
    } else {
        json_write_null(writer, key);
    }
}

void board_write_start(JsonWriter *writer, const char *key, const BoardView *view, int64_t season)
{
    json_write_time(writer, key,
                    board_is_builtin(&view->board) ? pool_season_start(&view->pool, season)
                                                   : season * MILLISECONDS_PER_DAY);
}

void board_write_end(JsonWriter *writer, const char *key, const BoardView *view, int64_t season)
{
    if (view->board.reset != PERIOD_NEVER) {
        board_write_start(writer, key, view, season_of_day(view->board.reset, (int)season).end_day);
    } else if (season < view->current_season) {
        board_write_start(writer, key, view, season + 1);
    } else {
        json_write_null(writer, key);
    }
}
