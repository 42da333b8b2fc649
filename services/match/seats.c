/* Taking, changing and leaving a seat. The change is made in one step on the loop, so that no two
 * requests can interleave, and answered once it is saved. */
#include "seats.h"

#include "base/text.h"
#include "document.h"
#include "lookup.h"
#include "match_room.h"
#include "saving.h"

static void write_seat(JsonWriter *writer, const Game *game, int seat, Region *region)
{
    const Seat *place = &game->seating.seats[seat];
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", region_format(region, "%d", seat));
    json_write_text(writer, "match_id", game->id);
    json_write_int(writer, "seat", seat);
    json_write_int(writer, "team", game->setup.players[seat].team);
    json_write_text(writer, "player", place->player);
    json_write_text(writer, "name", place->name);
    json_write_bool(writer, "ready", place->is_ready);
    document_write_invitation_members(writer, game);
    json_end_object(writer);
}

static void reply_seat(Request *request, const Game *game, int seat)
{
    write_seat(reply_json(request, 200), game, seat, request_region(request));
}

void seats_reply_taken(Request *request, const Game *game, int seat)
{
    write_seat(reply_created(request, "/v1/matches/%s/seats/%d", game->id, seat), game, seat,
               request_region(request));
}

/* NOBODY after replying. */
static int require_free_seat(Request *request, const Game *game, int team)
{
    const MatchConfig *config = &game->setup.config;
    Fault fault;
    if (team >= config->team_count) {
        fault_set(&fault, "/team", "This match has the teams 0 to %d.", config->team_count - 1);
        reply_fault(request, 422, &fault);
        return NOBODY;
    }
    int seat = seating_choose(game, team);
    if (seat != NOBODY) {
        return seat;
    }
    if (!game->seating.open) {
        reply_problem(request, 409, "This match has no seats for people: no team has open_seats.");
    } else if (seating_choose(game, NOBODY) != NOBODY) {
        reply_problem(request, 409, "The team \"%s\" has no free seat, but another has.",
                      config->teams[team].name);
    } else {
        reply_problem(request, 409, "Every open seat of this match is taken.");
    }
    return NOBODY;
}

/* ---- Taking ---- */

typedef struct {
    const char *player;
    const char *name;
    const char *invitation;
    int team;
    bool is_ready;
    bool has_ready;
} Wish;

#define WISH_FIELDS                                                                                \
    FIELD_INT(Wish, team, AT_LEAST(0)),                                                            \
        FIELD_BOOL(Wish, is_ready, KEY("ready"), GIVEN(Wish, has_ready))

static const JsonField taking_fields[] = {
    WISH_FIELDS,
    FIELD_TEXT(Wish, invitation, LENGTH(0, 64)),
    FIELD_NAME(Wish, player, LENGTH(1, MAX_PLAYER_ID_BYTES)),
};
static const JsonShape taking_shape = SHAPE(Wish, taking_fields);

static void give_back_unless_saved(Request *request, void *state)
{
    const Wish *wish = state;
    Game *game = lookup_live_game(request);
    int seat = game ? game_seat_of(game, wish->player) : NOBODY;
    if (request_failed(request) && seat != NOBODY) {
        seating_vacate(game, seat, false);
    }
}

static void sit_down(Request *request, void *state)
{
    Wish *wish = state;
    Game *game = lookup_require_hosted_game_by(request, wish->invitation);
    if (!game) {
        return;
    }
    int seat = game_seat_of(game, wish->player);
    if (seat != NOBODY) {
        reply_seat(request, game, seat);
        saving_save_for(request, game);
        return;
    }
    if (request_caller(request).role == ROLE_PLAYER && seating_has_removed(game, wish->player)) {
        reply_problem(request, 403, "You were removed from this match.");
        return;
    }
    seat = require_free_seat(request, game, wish->team);
    if (seat != NOBODY) {
        seating_take(game, seat, wish->player, wish->name);
        seating_set_ready(game, seat, wish->is_ready);
        seats_reply_taken(request, game, seat);
        request_finally(request, give_back_unless_saved, wish);
        saving_save_for(request, game);
    }
}

static void read_name(Request *request, Database *database, void *state)
{
    Wish *wish = state;
    Identity identity = identity_read(database, wish->player);
    wish->name = region_text(request_region(request), identity.name);
    if (identity.ban.since) {
        reply_problem(request, 403, "The player \"%s\" is banned.", wish->player);
    }
}

static bool settle_player(Request *request, Wish *wish)
{
    Caller caller = request_caller(request);
    Fault fault;
    if (caller.role == ROLE_PLAYER) {
        bool is_own = !wish->player || strcmp(wish->player, caller.subject) == 0;
        wish->player = caller.subject;
        return is_own || reply_problem(request, 403, "Only the operator may seat somebody else.");
    }
    if (!wish->player && !lookup_check_has_token(request)) {
        return false;
    }
    if (!wish->player) {
        fault_set(&fault, "/player",
                  "A seat is for a player. Send their token, which POST /v1/players gives, or name "
                  "their id in \"player\".");
        return reply_fault(request, 422, &fault);
    }
    if (!identity_check_not_reserved(wish->player, &fault)) {
        fault_within(&fault, "/player");
        return reply_fault(request, 422, &fault);
    }
    return true;
}

void take_seat(Request *request)
{
    Wish *wish = REQUEST_NEW(request, Wish);
    wish->team = NOBODY;
    if (request_body(request, &taking_shape, wish) && settle_player(request, wish)) {
        request_read(request, read_name, sit_down, wish);
    }
}

/* ---- One that is taken ---- */

static int find_named_seat(Request *request, const Game *game)
{
    const char *text = request_parameter(request, "seat");
    if (strcmp(text, "mine") == 0) {
        int seat = game_seat_of(game, request_caller(request).subject);
        if (seat == NOBODY) {
            reply_problem(request, 404, "You have no seat in this match.");
        }
        return seat;
    }
    int64_t seat = text_to_number(text);
    if (seat < 0 || seat >= MAX_PLAYERS || !mask_has(game->seating.taken, (int)seat)) {
        reply_problem(request, 404, "Nobody has the seat \"%s\" in this match.", text);
        return NOBODY;
    }
    return (int)seat;
}

/* The seat that the route names, if it is the caller's to change. NOBODY after replying. */
static int require_seat(Request *request, Game **game, bool host_may)
{
    *game = lookup_require_hosted_game(request);
    int seat = *game ? find_named_seat(request, *game) : NOBODY;
    if (seat == NOBODY || lookup_caller_is(request, (*game)->seating.seats[seat].player) ||
        (host_may && lookup_caller_is(request, seating_host(*game)))) {
        return seat;
    }
    reply_problem(request, 403, "This seat is somebody else's.");
    return NOBODY;
}

void show_seat(Request *request)
{
    Game *game;
    int seat = require_seat(request, &game, false);
    if (seat != NOBODY) {
        reply_seat(request, game, seat);
    }
}

static const JsonField changing_fields[] = {WISH_FIELDS};
static const JsonShape changing_shape = SHAPE(Wish, changing_fields);

/* Gives the new seat, or NOBODY after replying. */
static int change_team(Request *request, Game *game, int seat, int team)
{
    if (game_state(game) != MATCH_LOBBY) {
        reply_problem(request, 409, "The match has started, so its teams are settled.");
        return NOBODY;
    }
    int other = require_free_seat(request, game, team);
    if (other != NOBODY) {
        seating_move(game, seat, other);
    }
    return other;
}

static void grant_wish(Request *request, void *state)
{
    const Wish *wish = state;
    Game *game;
    int seat = require_seat(request, &game, false);
    if (seat != NOBODY && wish->team != NOBODY && wish->team != game->setup.players[seat].team) {
        seat = change_team(request, game, seat, wish->team);
    }
    if (seat == NOBODY) {
        return;
    }
    if (wish->has_ready) {
        seating_set_ready(game, seat, wish->is_ready);
    }
    reply_seat(request, game, seat);
    saving_save_change(request, game);
}

void change_seat(Request *request)
{
    Wish *wish = REQUEST_NEW(request, Wish);
    wish->team = NOBODY;
    Game *game;
    if (request_body(request, &changing_shape, wish) &&
        require_seat(request, &game, false) != NOBODY) {
        saving_save_before(request, game, grant_wish, wish);
    }
}

static void stand_up(Request *request, void *state)
{
    (void)state;
    Game *game;
    int seat = require_seat(request, &game, true);
    if (seat == NOBODY) {
        return;
    }
    reply_empty(request);
    /* Whoever goes during the last outro has played the whole match, and keeps their result. */
    if (hosted_is_decided(game->hosted)) {
        return;
    }
    if (strcmp(request_caller(request).subject, game->seating.seats[seat].player) == 0) {
        seating_vacate(game, seat, true);
    } else {
        seating_remove(game, seat);
    }
    saving_save_change(request, game);
}

void leave_seat(Request *request)
{
    Game *game;
    if (require_seat(request, &game, true) != NOBODY) {
        saving_save_before(request, game, stand_up, NULL);
    }
}

/* ---- Those of a player ---- */

static const Row *find_seats(Database *database, const char *player, int64_t below, int limit)
{
    return database_query(database,
                          "SELECT number, match_id, seat, team, state FROM match_seats"
                          " JOIN matches ON id = match_id WHERE player = $1 AND number < $2"
                          " ORDER BY number DESC LIMIT $3",
                          sql_text(player), sql_int(below), sql_int(limit));
}

const char *seats_live_match(Database *database, const char *player)
{
    const Row *row = find_seats(database, player, INT64_MAX, 1);
    return row ? row_text(row, "match_id") : NULL;
}

static void read_seats(Request *request, Database *database, void *state)
{
    Page *page = state;
    const Row *row =
        find_seats(database, request_parameter(request, "id"), page->below, page->limit + 1);
    for (; row && page_add(page, "%lld", (long long)row_int(row, "number")); row = row->next) {
        json_begin_object(page->writer, NULL);
        json_write_text(page->writer, "match_id", row_text(row, "match_id"));
        json_write_int(page->writer, "seat", row_int(row, "seat"));
        json_write_int(page->writer, "team", row_int(row, "team"));
        json_write_text(page->writer, "state", row_text(row, "state"));
        json_end_object(page->writer);
    }
    reply_page(page);
}

void list_player_seats(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (!lookup_caller_is(request, request_parameter(request, "id"))) {
        reply_problem(request, 403, "A player may list only their own seats.");
    } else if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_seats, NULL, page);
    }
}
