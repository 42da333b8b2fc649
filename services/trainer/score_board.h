/* The terms that a session is played on. Sessions on the same terms share a board, whose id follows
 * from them. */
#pragma once

#include "content/mode.h"
#include "server/server.h"
#include "store/ladder.h"

/* For a query that calls score_boards `b`. */
#define SCORE_BOARD_COLUMNS                                                                        \
    "b.id AS board, b.mode, b.difficulty, b.standard, b.learning, b.milliseconds, b.tempo,"        \
    " b.song, b.onsets"

/* For the same query, with a BoardFilter's members as $1 and $2. */
#define SCORE_BOARD_FILTER "($1 = '' OR b.mode = $1) AND ($2 = '' OR b.difficulty = $2)"

/* Its text is borrowed. */
typedef struct {
    const char *id;
    const char *mode;
    const char *difficulty;
    bool standard; /* It has the mode's own tempo and length. */
    bool learning;
    Millis milliseconds;
    float tempo;        /* Of no use with a song. */
    const char *song;   /* Or NULL. */
    const char *onsets; /* JSON, or NULL. */
} ScoreBoard;

/* That of a mode with its own tempo and length, with no id yet. */
ScoreBoard score_board_standard(const ModeDocument *mode, bool learning);

/* Sets the id from the other members and the rules. */
void score_board_identify(ScoreBoard *board, const Mode *rules, Region *region);

/* Does nothing when it is there already. */
void score_board_add(Database *database, const ScoreBoard *board);

ScoreBoard score_board_from_row(const Row *row);
LadderName score_board_ladder(const char *id, Region *region);

/* The members that a session and a board both have. */
void score_board_write_terms(JsonWriter *writer, const ScoreBoard *board);
void score_board_write(JsonWriter *writer, const char *key, const ScoreBoard *board,
                       const Ladder *ladder);

/* `mode` and `difficulty` in a query. Each is "" when it is absent. */
typedef struct {
    const char *mode;
    const char *difficulty;
    int difficulty_index;
    bool has_difficulty;
} BoardFilter;

extern const JsonShape board_filter_shape;

/* The name that a built-in mode is stored under, however it was spelt; any other as it is. */
const char *score_board_mode_name(const char *given);
