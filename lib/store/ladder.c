#include "store/ladder.h"

#include <math.h>

#include "store/ladder_counts.h"

#define SELECT_ENTRIES "SELECT player, demerit, arrival, reached_at FROM ladder_entries"
#define OF_BOARD " WHERE ladder IN (SELECT number FROM ladders WHERE board = $1)"

const char *const keep_names[KEEP_COUNT] = {
    [KEEP_BEST] = "best",
    [KEEP_LATEST] = "latest",
    [KEEP_SUM] = "sum",
};

static Ladder ladder_from(Database *database, LadderName name, const Row *row)
{
    Ladder ladder = {database, name.best};
    if (row) {
        ladder.number = row_int(row, "number");
        ladder.players = row_int(row, "players");
    }
    return ladder;
}

/* ---- Reading ---- */

Ladder ladder_open(Database *database, LadderName name)
{
    const Row *row = database_query(
        database, "SELECT number, players FROM ladders WHERE board = $1 AND season = $2",
        sql_text(name.board), sql_int(name.season));
    return ladder_from(database, name, row);
}

/* All but its rank. */
static LadderEntry entry_from(const Ladder *ladder, const Row *row)
{
    return (LadderEntry){
        .player = row_text(row, "player"),
        .score = best_merit(ladder->best, -row_real(row, "demerit")),
        .reached_at = row_int(row, "reached_at"),
        .place = {row_real(row, "demerit"), row_int(row, "arrival")},
    };
}

static int64_t rank_of(const Ladder *ladder, const LadderEntry *entry)
{
    return 1 + ladder_counts_above(ladder, -entry->place.demerit);
}

static const Row *find_row(const Ladder *ladder, const char *player)
{
    return database_query(ladder->database, SELECT_ENTRIES " WHERE player = $1 AND ladder = $2",
                          sql_text(player), sql_int(ladder->number));
}

bool ladder_find(const Ladder *ladder, const char *player, LadderEntry *entry)
{
    const Row *row = find_row(ladder, player);
    if (row) {
        *entry = entry_from(ladder, row);
        entry->rank = rank_of(ladder, entry);
    }
    return row != NULL;
}

/* The first tie may have begun any way above the run, so it and the entry after it are counted.
 * From there on a rank follows from the position. */
static void rank_run(const Ladder *ladder, LadderEntries run)
{
    int counted = 0;
    for (int i = 0; i < run.count; i++) {
        LadderEntry *entry = &run.entries[i];
        if (i > 0 && entry->score == run.entries[i - 1].score) {
            entry->rank = run.entries[i - 1].rank;
        } else if (counted == 0) {
            entry->rank = rank_of(ladder, entry);
            counted = i;
        } else {
            entry->rank = run.entries[counted].rank + i - counted;
        }
    }
}

static LadderEntries room_for(const Ladder *ladder, int count)
{
    return (LadderEntries){REGION_ARRAY(database_region(ladder->database), LadderEntry, count)};
}

/* Both give the nearest entry first. */
static const char select_below[] =
    SELECT_ENTRIES " WHERE ladder = $1 AND (demerit, arrival) > ($2, $3)"
                   " ORDER BY demerit, arrival LIMIT $4";
static const char select_above[] =
    SELECT_ENTRIES " WHERE ladder = $1 AND (demerit, arrival) < ($2, $3)"
                   " ORDER BY demerit DESC, arrival DESC LIMIT $4";

static LadderEntries read_from(const Ladder *ladder, const char *select, LadderPlace place,
                               int limit)
{
    LadderEntries run = room_for(ladder, limit);
    const Row *rows =
        database_query(ladder->database, select, sql_int(ladder->number), sql_real(place.demerit),
                       sql_int(place.arrival), sql_int(limit));
    for (const Row *row = rows; row; row = row->next) {
        run.entries[run.count++] = entry_from(ladder, row);
    }
    return run;
}

LadderEntries ladder_read(const Ladder *ladder, const LadderPlace *after, int limit)
{
    LadderEntries run =
        read_from(ladder, select_below, after ? *after : (LadderPlace){-INFINITY}, limit);
    rank_run(ladder, run);
    return run;
}

LadderEntries ladder_read_around(const Ladder *ladder, const LadderEntry *middle, int size)
{
    LadderEntries above = read_from(ladder, select_above, middle->place, size - 1);
    LadderEntries below = read_from(ladder, select_below, middle->place, size);
    int lead = min_int(above.count, max_int((size - 1) / 2, size - 1 - below.count));

    LadderEntries window = room_for(ladder, size + 1);
    for (int i = lead - 1; i >= 0; i--) {
        window.entries[window.count++] = above.entries[i];
    }
    window.entries[window.count++] = *middle;
    for (int i = 0; i < below.count && window.count <= size; i++) {
        window.entries[window.count++] = below.entries[i];
    }
    rank_run(ladder, window);
    return window;
}

const Row *ladder_list_seasons(Database *database, const char *board, int64_t below, int limit)
{
    return database_query(database,
                          "SELECT season, players FROM ladders WHERE board = $1 AND season < $2"
                          " ORDER BY season DESC LIMIT $3",
                          sql_text(board), sql_int(below), sql_int(limit));
}

bool ladder_board_has_entries(Database *database, const char *board)
{
    return database_query(database,
                          "SELECT 1 FROM ladders WHERE board = $1 AND players > 0 LIMIT 1",
                          sql_text(board));
}

bool ladder_knows_player(Database *database, const char *player)
{
    return database_query(database, "SELECT 1 FROM ladder_entries WHERE player = $1 LIMIT 1",
                          sql_text(player));
}

/* ---- Writing ---- */

Ladder ladder_lock(Database *database, LadderName name)
{
    const Row *row = database_query(
        database,
        "INSERT INTO ladders (board, season, players, arrivals) VALUES ($1, $2, 0, 0)"
        " ON CONFLICT (board, season) DO UPDATE SET players = ladders.players"
        " RETURNING number, players",
        sql_text(name.board), sql_int(name.season));
    return ladder_from(database, name, row);
}

static void count_change(Ladder *ladder, const double *from, const double *to)
{
    ladder->players += (to != NULL) - (from != NULL);
    database_run(ladder->database,
                 "UPDATE ladders SET players = $2, arrivals = arrivals + 1 WHERE number = $1",
                 sql_int(ladder->number), sql_int(ladder->players));
    ladder_counts_move(ladder, from, to);
}

static double combine(Keep keep, double held, double posted)
{
    if (keep == KEEP_BEST) {
        return fmax(held, posted);
    }
    return keep == KEEP_SUM ? held + posted : posted;
}

PostOutcome ladder_post(Ladder *ladder, const char *player, double score, Keep keep, int64_t now)
{
    const Row *row = find_row(ladder, player);
    double held = row ? -row_real(row, "demerit") : 0;
    double posted = best_merit(ladder->best, score);
    double merit = row ? combine(keep, held, posted) : posted;
    if (!isfinite(merit)) {
        return POST_OVERFLOWED;
    }
    if (row && merit == held) {
        return POST_UNCHANGED;
    }
    count_change(ladder, row ? &held : NULL, &merit);
    database_run(ladder->database,
                 "INSERT INTO ladder_entries (player, ladder, demerit, arrival, reached_at)"
                 " VALUES ($1, $2, $3, (SELECT arrivals FROM ladders WHERE number = $2), $4)"
                 " ON CONFLICT (player, ladder)"
                 " DO UPDATE SET demerit = $3, arrival = excluded.arrival, reached_at = $4",
                 sql_text(player), sql_int(ladder->number), sql_real(-merit), sql_int(now));
    return row ? POST_CHANGED : POST_ADDED;
}

bool ladder_remove(Ladder *ladder, const char *player)
{
    const Row *row = database_query(
        ladder->database,
        "DELETE FROM ladder_entries WHERE player = $1 AND ladder = $2 RETURNING demerit",
        sql_text(player), sql_int(ladder->number));
    if (row) {
        count_change(ladder, &(double){-row_real(row, "demerit")}, NULL);
    }
    return row != NULL;
}

void ladder_delete(Database *database, LadderName name)
{
    int64_t number = ladder_lock(database, name).number;
    database_run(database, "DELETE FROM ladder_entries WHERE ladder = $1", sql_int(number));
    database_run(database, "DELETE FROM ladder_counts WHERE ladder = $1", sql_int(number));
    database_run(database, "DELETE FROM ladders WHERE number = $1", sql_int(number));
}

void ladder_delete_board(Database *database, const char *board)
{
    database_run(database, "DELETE FROM ladder_entries" OF_BOARD, sql_text(board));
    database_run(database, "DELETE FROM ladder_counts" OF_BOARD, sql_text(board));
    database_run(database, "DELETE FROM ladders WHERE board = $1", sql_text(board));
}
