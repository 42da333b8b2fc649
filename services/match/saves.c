#include "saves.h"

#include "base/memory.h"
#include "match/replay.h"

static SaveMarks marks_of(const Game *game)
{
    return (SaveMarks){
        .is_stored = true,
        .state = game_state(game),
        .rounds_closed = game->hosted->match.rounds_closed,
        .seating_changes = game->seating.changes,
        .journal_size = game->hosted->journal.size,
    };
}

/* Whether more than the journal differs from what the store has confirmed. */
static bool has_news(const Game *game)
{
    SaveMarks now = marks_of(game);
    const SaveMarks *saved = &game->saved;
    return !saved->is_stored || now.state != saved->state ||
           now.rounds_closed != saved->rounds_closed ||
           now.seating_changes != saved->seating_changes;
}

Save save_take(Game *game)
{
    const Hosted *hosted = game->hosted;
    Save save = {
        .game = game_hold(game),
        .marks = marks_of(game),
        .tick = hosted->tick,
        .hash = hosted->match.hash,
        .lobby_left = game->seating.lobby_left,
        .journal_start = game->saved.journal_size,
        .is_full = has_news(game),
    };
    if (hosted->journal.size > save.journal_start) {
        buffer_append(&save.journal, hosted->journal.data + save.journal_start,
                      hosted->journal.size - save.journal_start);
    }
    if (save.is_full) {
        save.record = match_record_take(game);
        buffer_append(&save.past, game->past.data, game->past.size);
    }
    if (save.is_full && game->seating.open) {
        save.seats = memory_copy(game->seating.seats, sizeof(Seat) * game->setup.player_count);
        buffer_append(&save.removed, game->seating.removed.data, game->seating.removed.size);
    }
    return save;
}

void save_begin(Database *database, const Game *game)
{
    const char *founder = game->seating.founder;
    database_run(database,
                 "INSERT INTO hosted_matches (match_id, terms, created_at, founder, is_gathered)"
                 " VALUES ($1, $2, $3, $4, $5)",
                 sql_text(game->id), sql_text(game->resolved_request), sql_int(game->created_at),
                 sql_text(founder[0] ? founder : NULL), sql_bool(game->seating.is_gathered));
}

static void write_seat(Database *database, const Game *game, int number, const Seat *seat)
{
    database_run(database,
                 "INSERT INTO match_seats (match_id, seat, team, player, name, is_ready,"
                 " readies_on_arrival, taken_at, leaver)"
                 " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
                 sql_text(game->id), sql_int(number), sql_int(game->setup.players[number].team),
                 sql_text(seat->player), sql_text(seat->name), sql_bool(seat->is_ready),
                 sql_bool(seat->readies_on_arrival), sql_int(seat->taken_at),
                 sql_text(seat->leaver));
    if (seat->player[0]) {
        archive_add_player(database, game->id, seat->player);
    }
    if (seat->leaver[0]) {
        archive_add_player(database, game->id, seat->leaver);
    }
}

static void write_seats(Database *database, const Save *save)
{
    SqlValue id = sql_text(save->game->id);
    /* Whoever left the lobby was never in the match. */
    database_run(
        database,
        "DELETE FROM match_facets WHERE facet = 'player'"
        " AND name IN (SELECT player FROM match_seats WHERE match_id = $1)"
        " AND match_number = (SELECT number FROM matches WHERE id = $1 AND state = 'lobby')",
        id);
    database_run(database, "DELETE FROM match_seats WHERE match_id = $1", id);
    FOR_EACH_IN_MASK (number, save->game->seating.open) {
        const Seat *seat = &save->seats[number];
        if (seat->player[0] || seat->leaver[0]) {
            write_seat(database, save->game, number, seat);
        }
    }
}

static void write_the_rest(Database *database, const Save *save)
{
    SqlValue id = sql_text(save->game->id);
    if (save->journal_start == 0) {
        /* A match that restarts its round begins another journal. */
        database_run(database, "DELETE FROM journal_pieces WHERE match_id = $1", id);
    }
    database_run(database,
                 "UPDATE hosted_matches SET rules = $2, resumed_from = $3, past = $4,"
                 " removed = $5 WHERE match_id = $1",
                 id, sql_text(rules_name().text), sql_blob(save->game->hosted->past),
                 sql_blob(buffer_bytes(&save->past)), sql_blob(buffer_bytes(&save->removed)));
    if (save->seats) {
        write_seats(database, save);
    }
    archive_update(database, &save->record);
}

void save_write(Database *database, const Save *save)
{
    SqlValue id = sql_text(save->game->id);
    /* SQLite does not write a row that stays the same. The count makes every save reach the disk,
     * so that one ahead of a change shows whether the change can be stored. */
    if (database_run(database,
                     "UPDATE hosted_matches SET saves = saves + 1, tick = $2, hash = $3,"
                     " lobby_left = $4 WHERE match_id = $1",
                     id, sql_int(save->tick), sql_int((int64_t)save->hash),
                     sql_int(save->lobby_left)) == 0) {
        return;
    }
    if (save->is_full) {
        write_the_rest(database, save);
    }
    if (save->journal.size > 0) {
        database_run(database,
                     "INSERT INTO journal_pieces (match_id, start, body) VALUES ($1, $2, $3)"
                     " ON CONFLICT (match_id, start) DO UPDATE SET body = excluded.body",
                     id, sql_int((int64_t)save->journal_start),
                     sql_blob(buffer_bytes(&save->journal)));
    }
}

void save_confirm(const Save *save)
{
    /* A full save that was ahead of this one may have stored a state that has passed since. */
    if (save->is_full) {
        save->game->saved = save->marks;
    } else {
        save->game->saved.journal_size = save->marks.journal_size;
    }
}

void save_free(Save *save)
{
    game_release(save->game);
    buffer_free(&save->journal);
    match_record_free(&save->record);
    buffer_free(&save->past);
    free(save->seats);
    buffer_free(&save->removed);
}

void save_discard(Database *database, const char *id)
{
    database_run(database, "DELETE FROM hosted_matches WHERE match_id = $1", sql_text(id));
    database_run(database, "DELETE FROM journal_pieces WHERE match_id = $1", sql_text(id));
    database_run(database, "DELETE FROM match_seats WHERE match_id = $1", sql_text(id));
}
