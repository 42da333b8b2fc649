/* The leaderboard that a route's {name} names, and the part of it that a request asks for. The
 * built-in board, `ratings`, stands for the boards of all rating pools.
 *
 * A function that takes a Database is for a step on the store. One that gives false has replied. */
#pragma once

#include "pool.h"
#include "ranking/season.h"
#include "server/request.h"

typedef struct {
    const char *name;
    Best best;
    Keep keep;
    Period reset;
    bool has_unknown_rule; /* A later version stored it, so the rules above are not its own. */
} Board;

extern const Board ratings_board;

/* `best`, `keep` and `reset`. */
extern const JsonShape board_rules_shape;

bool board_is_builtin(const Board *board);

/* From a row of `name`, `best`, `keep` and `reset`. */
Board board_from_row(const Row *row);

bool board_check_rules_known(Request *request, const Board *board);

bool board_check_not_builtin(Request *request);

typedef struct {
    const char *season; /* NULL for the current one, "previous", a pool's number or a date. */
    bool is_in_body;    /* Where a fault in `season` is to point. */
    const char *pool;
    bool with_bots;
} BoardChoice;

typedef struct {
    Board board;
    Pool pool; /* Of the built-in board. */
    int64_t current_season;
    LadderName ladder;
} BoardView;

bool board_view(Request *request, Database *database, BoardChoice choice, BoardView *view);

/* The same, but refuses the built-in board, and holds off the board's other writers. */
bool board_view_to_change(Request *request, Database *database, BoardChoice choice,
                          BoardView *view);

/* For a board that is at hand. */
bool board_choose(Request *request, Database *database, Board board, BoardChoice choice,
                  BoardView *view);

/* Null for a board that has no seasons. */
void board_write_season_id(JsonWriter *writer, const char *key, const Board *board, int64_t season);

/* When a season of the view's board starts and ends. An end that is not known is null. */
void board_write_start(JsonWriter *writer, const char *key, const BoardView *view, int64_t season);
void board_write_end(JsonWriter *writer, const char *key, const BoardView *view, int64_t season);
