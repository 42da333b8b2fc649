#include "history_csv.h"

#include <math.h>

void history_csv_begin(Buffer *out)
{
    /* Without the byte-order mark, Excel reads the file in the computer's own code page. */
    buffer_append_text(out, "\xEF\xBB\xBF"
                            "ended_at,session,trainee,name,mode,difficulty,song,state,unranked,"
                            "board,tempo,learning,seconds,score,targets,hits,shots,shots_landed,"
                            "best_streak,accuracy,completion,reaction_time,timing_offset,"
                            "timing_error\r\n");
}

/* Quotes do not keep a spreadsheet from running a formula, but an apostrophe does. Text that starts
 * with one gets another, so that a reader can always take the first off. */
static void add_text(Buffer *out, const char *text)
{
    buffer_append_byte(out, ',');
    if (!text) {
        return;
    }
    buffer_append_byte(out, '"');
    char first = text[strspn(text, " ")];
    if (first != '\0' && strchr("=+-@'\t\r\n", first)) {
        buffer_append_byte(out, '\'');
    }
    for (const char *letter = text; *letter; letter++) {
        if (*letter == '"') {
            buffer_append_byte(out, '"');
        }
        buffer_append_byte(out, (uint8_t)*letter);
    }
    buffer_append_byte(out, '"');
}

/* To four decimals. NAN is an empty cell. */
static void add_number(Buffer *out, double value)
{
    buffer_append_byte(out, ',');
    if (!isnan(value)) {
        buffer_printf(out, "%.15g", round(value * 1e4) / 1e4 + 0.0);
    }
}

void history_csv_add(Buffer *out, const SessionRecord *record)
{
    const ScoreBoard *board = &record->board;
    const RunStats *stats = &record->stats;
    const char *const texts[] = {
        record->id,  record->trainee, record->name,     board->mode, board->difficulty,
        board->song, record->state,   record->unranked, board->id,
    };
    const double numbers[] = {
        board->song ? NAN : board->tempo,
        board->learning,
        millis_to_seconds(max_int(record->time, 0)),
        (double)stats->score,
        stats->targets,
        stats->hits,
        stats->shots,
        stats->shots_landed,
        stats->best_streak,
        stats_accuracy(stats),
        stats_completion(stats),
        stats_reaction_time(stats),
        stats_timing_offset(stats),
        stats_timing_error(stats),
    };
    json_write_time(&(JsonWriter){.buffer = out}, NULL, record->ended_at);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        add_text(out, texts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        add_number(out, numbers[i]);
    }
    buffer_append_text(out, "\r\n");
}
