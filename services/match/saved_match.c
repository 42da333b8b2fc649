#include "saved_match.h"

#include "base/memory.h"
#include "base/text.h"
#include "match/replay.h"
#include "json/parse.h"

/* ---- Reading ---- */

static Bytes keep_bytes(SavedMatch *saved, const Row *row, const char *column)
{
    Bytes bytes = row_bytes(row, column);
    if (bytes.size > 0) {
        bytes.data = memcpy(region_alloc(&saved->region, bytes.size, 1), bytes.data, bytes.size);
    }
    return bytes;
}

static const char *keep_text(SavedMatch *saved, const Row *row, const char *column)
{
    return region_text(&saved->region, row_is_null(row, column) ? "" : row_text(row, column));
}

static void read_journal(Database *database, SavedMatch *saved)
{
    const Row *piece = database_query(
        database, "SELECT start, body FROM journal_pieces WHERE match_id = $1 ORDER BY start",
        sql_text(saved->id));
    for (; piece && (size_t)row_int(piece, "start") <= saved->journal.size; piece = piece->next) {
        Bytes body = row_bytes(piece, "body");
        size_t known = saved->journal.size - (size_t)row_int(piece, "start");
        if (known < body.size) {
            buffer_append(&saved->journal, body.data + known, body.size - known);
        }
    }
}

static void read_seats(Database *database, SavedMatch *saved)
{
    const Row *row = database_query(database,
                                    "SELECT seat, player, name, is_ready, readies_on_arrival,"
                                    " taken_at, leaver FROM match_seats WHERE match_id = $1",
                                    sql_text(saved->id));
    for (; row; row = row->next) {
        Seat *seat = &saved->seats[(uint64_t)row_int(row, "seat") % MAX_PLAYERS];
        text_copy(seat->player, sizeof seat->player, row_text(row, "player"));
        text_copy(seat->name, sizeof seat->name, row_text(row, "name"));
        text_copy(seat->leaver, sizeof seat->leaver, row_text(row, "leaver"));
        seat->is_ready = row_bool(row, "is_ready");
        seat->readies_on_arrival = row_bool(row, "readies_on_arrival");
        seat->taken_at = (Tick)row_int(row, "taken_at");
    }
}

static Tick read_pause(const Row *row)
{
    Fault ignored;
    json_t *summary = json_parse(row_bytes(row, "summary"), JSON_DEFAULT_DEPTH, &ignored);
    double seconds = json_number_value(json_object_get(summary, "pause_seconds_left"));
    json_decref(summary);
    return ticks_from_seconds(seconds);
}

SavedMatch *saved_match_read(Database *database, const char *id)
{
    const Row *row = database_query(
        database,
        "SELECT state, summary, invitation, terms, created_at, founder, rules, resumed_from, past,"
        " tick, hash, lobby_left, is_gathered, removed, match_setups.document AS setup"
        " FROM matches JOIN hosted_matches ON hosted_matches.match_id = id"
        " JOIN match_setups ON match_setups.match_id = id WHERE id = $1",
        sql_text(id));
    if (!row) {
        return NULL;
    }
    SavedMatch *saved = NEW(SavedMatch);
    saved->id = region_text(&saved->region, id);
    saved->has_started = strcmp(row_text(row, "state"), match_state_names[MATCH_LOBBY]) != 0;
    saved->pause = read_pause(row);
    saved->has_same_rules = strcmp(keep_text(saved, row, "rules"), rules_name().text) == 0;
    saved->created_at = row_int(row, "created_at");
    saved->invitation = keep_text(saved, row, "invitation");
    saved->founder = keep_text(saved, row, "founder");
    saved->is_gathered = row_bool(row, "is_gathered");
    saved->removed = keep_bytes(saved, row, "removed");
    saved->terms = keep_bytes(saved, row, "terms");
    saved->setup = keep_bytes(saved, row, "setup");
    saved->resumed_from = keep_bytes(saved, row, "resumed_from");
    saved->past = keep_bytes(saved, row, "past");
    saved->tick = (Tick)row_int(row, "tick");
    saved->hash = (uint64_t)row_int(row, "hash");
    saved->lobby_left = (Tick)row_int(row, "lobby_left");
    read_journal(database, saved);
    read_seats(database, saved);
    return saved;
}

void saved_match_destroy(SavedMatch *saved)
{
    if (saved) {
        buffer_free(&saved->journal);
        region_free(&saved->region);
        free(saved);
    }
}

/* ---- Restoring ---- */

static Hosted *run_again(const SavedMatch *saved, const MatchConfig *config)
{
    Hosted *hosted = saved->has_same_rules ? hosted_resume(config, saved->resumed_from) : NULL;
    if (hosted && hosted_run_journal(hosted, buffer_bytes(&saved->journal), saved->tick) &&
        hosted->match.hash == saved->hash && !hosted_is_over(hosted)) {
        return hosted;
    }
    hosted_destroy(hosted);
    return NULL;
}

static bool restore_play(Game *game, const SavedMatch *saved, bool *restarts_round, Fault *fault)
{
    Hosted *hosted = run_again(saved, &game->setup.config);
    *restarts_round = !hosted;
    if (hosted) {
        game->saved.journal_size = hosted->journal.size;
    } else {
        hosted = hosted_resume(&game->setup.config, saved->past);
    }
    if (!hosted) {
        return fault_set(fault, "", "The results of its earlier rounds are damaged.");
    }
    game_host(game, hosted);
    buffer_append(&game->past, saved->past.data, saved->past.size);
    return true;
}

Game *saved_match_restore(const SavedMatch *saved, bool *restarts_round, Fault *fault)
{
    json_t *terms = json_parse(saved->terms, JSON_DEFAULT_DEPTH, fault);
    Game *game = terms ? game_create(terms, fault) : NULL;
    json_decref(terms);
    if (!game || !setup_read(saved->setup, &game->region, &game->setup, fault) ||
        !restore_play(game, saved, restarts_round, fault)) {
        game_release(game);
        return NULL;
    }
    text_copy(game->id, sizeof game->id, saved->id);
    game->created_at = saved->created_at;
    Seating *seating = &game->seating;
    text_copy(seating->invitation, sizeof seating->invitation, saved->invitation);
    text_copy(seating->founder, sizeof seating->founder, saved->founder);
    seating->is_gathered = saved->is_gathered;
    buffer_append(&seating->removed, saved->removed.data, saved->removed.size);
    seating->lobby_left = saved->lobby_left;
    seating_restore(game, saved->seats, saved->has_started);
    if (*restarts_round && saved->pause > 0) {
        Fault ignored;
        hosted_command(game->hosted, (Command){COMMAND_PAUSE, .length = saved->pause}, &ignored);
    }
    return game;
}
