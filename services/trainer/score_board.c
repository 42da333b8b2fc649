#include "score_board.h"

#include <sodium.h>

#include "content/mode_fields.h"
#include "content/run_json.h"

enum {
    ID_BYTES = 12
};

ScoreBoard score_board_standard(const ModeDocument *mode, bool learning)
{
    return (ScoreBoard){
        .mode = mode->name,
        .difficulty = mode_difficulty_names[mode->difficulty],
        .standard = true,
        .learning = learning,
        .milliseconds = millis_from_seconds(mode->rules.seconds),
        .tempo = mode->rules.beat.tempo,
    };
}

/* The digest must resist forging, or a player could make an easy mode that shares a board. */
void score_board_identify(ScoreBoard *board, const Mode *rules, Region *region)
{
    Buffer terms = {0};
    JsonWriter writer = {.buffer = &terms};
    json_begin_object(&writer, NULL);
    json_write_int(&writer, "version", RUN_RULES_VERSION);
    json_write_bool(&writer, "standard", board->standard);
    score_board_write_terms(&writer, board);
    json_encode(&writer, "rules", &mode_rules_shape, rules);
    json_end_object(&writer);

    uint8_t digest[crypto_generichash_BYTES];
    crypto_generichash(digest, sizeof digest, terms.data, terms.size, NULL, 0);
    char *id = REGION_ARRAY(region, char, 2 * ID_BYTES + 1);
    board->id = sodium_bin2hex(id, 2 * ID_BYTES + 1, digest, ID_BYTES);
    buffer_free(&terms);
}

void score_board_add(Database *database, const ScoreBoard *board)
{
    database_run(database,
                 "INSERT INTO score_boards (id, mode, difficulty, standard, learning, milliseconds,"
                 " tempo, song, onsets) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)"
                 " ON CONFLICT (id) DO NOTHING",
                 sql_text(board->id), sql_text(board->mode), sql_text(board->difficulty),
                 sql_bool(board->standard), sql_bool(board->learning), sql_int(board->milliseconds),
                 board->song ? sql_null() : sql_real(board->tempo), sql_text(board->song),
                 sql_text(board->onsets));
}

ScoreBoard score_board_from_row(const Row *row)
{
    return (ScoreBoard){
        .id = row_text(row, "board"),
        .mode = row_text(row, "mode"),
        .difficulty = row_text(row, "difficulty"),
        .standard = row_bool(row, "standard"),
        .learning = row_bool(row, "learning"),
        .milliseconds = (Millis)row_int(row, "milliseconds"),
        .tempo = (float)row_real(row, "tempo"),
        .song = row_text(row, "song"),
        .onsets = row_text(row, "onsets"),
    };
}

LadderName score_board_ladder(const char *id, Region *region)
{
    return (LadderName){.board = region_format(region, "trainer/%s", id), .best = BEST_HIGH};
}

void score_board_write_terms(JsonWriter *writer, const ScoreBoard *board)
{
    json_write_text(writer, "mode", board->mode);
    json_write_text(writer, "difficulty", board->difficulty);
    if (board->song) {
        json_write_null(writer, "tempo");
    } else {
        json_write_float(writer, "tempo", board->tempo);
    }
    json_write_text(writer, "song", board->song);
    const char *onsets = board->onsets ? board->onsets : "null";
    json_write_raw(writer, "onsets", (Bytes){(const uint8_t *)onsets, strlen(onsets)});
    json_write_bool(writer, "learning", board->learning);
    run_write_time(writer, "seconds", board->milliseconds);
}

void score_board_write(JsonWriter *writer, const char *key, const ScoreBoard *board,
                       const Ladder *ladder)
{
    json_begin_object(writer, key);
    json_write_text(writer, "id", board->id);
    score_board_write_terms(writer, board);
    json_write_bool(writer, "standard", board->standard);
    json_write_int(writer, "players", ladder->players);
    json_end_object(writer);
}

const char *score_board_mode_name(const char *given)
{
    const ModeDocument *builtin = mode_find_builtin(given);
    return builtin ? builtin->name : given;
}

static bool complete_filter(void *object, Region *region, Fault *fault)
{
    (void)region;
    (void)fault;
    BoardFilter *filter = object;
    filter->mode = filter->mode ? score_board_mode_name(filter->mode) : "";
    filter->difficulty =
        filter->has_difficulty ? mode_difficulty_names[filter->difficulty_index] : "";
    return true;
}

static const JsonField filter_fields[] = {
    FIELD_NAME(BoardFilter, mode),
    FIELD_ENUM(BoardFilter, difficulty_index, mode_difficulty_names, KEY("difficulty"),
               GIVEN(BoardFilter, has_difficulty)),
};
const JsonShape board_filter_shape = SHAPE(BoardFilter, filter_fields, .check = complete_filter);
