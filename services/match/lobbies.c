/* A player's own lobby, starting a match, and inviting to it. */
#include "document.h"
#include "launch.h"
#include "lookup.h"
#include "options.h"
#include "saving.h"
#include "seats.h"

enum {
    MAX_LOBBY_PLAYERS = 16,
    LOBBY_SECONDS = 600,
};

/* ---- POST /v1/lobbies ---- */

typedef struct {
    int team_count;
    int team_size;
    int bot_skill;
    bool is_private;
    const json_t *passed_on; /* The reader of matches checks these. */

    Request *request;
    LaunchPlayer founder;
} Opening;

static bool check_size(void *object, Region *region, Fault *fault)
{
    (void)region;
    const Opening *opening = object;
    int players = opening->team_count * opening->team_size;
    return players <= MAX_LOBBY_PLAYERS ||
           fault_set(fault, "/team_size", "These teams have %d seats, and a lobby's limit is %d.",
                     players, MAX_LOBBY_PLAYERS);
}

static const JsonField opening_fields[] = {
    FIELD_INT(Opening, team_count, RANGE(1, MAX_LOBBY_PLAYERS), DEFAULT(2)),
    FIELD_INT(Opening, team_size, RANGE(1, MAX_LOBBY_PLAYERS), DEFAULT(4)),
    FIELD_INT(Opening, bot_skill, RANGE(LEAST_SKILL, MOST_SKILL), DEFAULT(USUAL_SKILL)),
    FIELD_BOOL(Opening, is_private, KEY("private"), DEFAULT(true)),
    FIELD_RAW(Opening, passed_on, KEY("name")),
    FIELD_RAW(Opening, passed_on, KEY("playlist")),
    FIELD_RAW(Opening, passed_on, KEY("level")),
    FIELD_RAW(Opening, passed_on, KEY("kit")),
    FIELD_RAW(Opening, passed_on, KEY("rounds")),
    FIELD_RAW(Opening, passed_on, KEY("timing")),
};
static const JsonShape opening_shape = SHAPE(Opening, opening_fields, .check = check_size);

static json_t *make_match_request(const Opening *opening)
{
    json_t *match = json_copy((json_t *)request_document(opening->request));
    json_object_del(match, "team_count");
    json_object_del(match, "team_size");
    json_object_del(match, "bot_skill");
    json_t *teams = json_array();
    for (int i = 0; i < opening->team_count; i++) {
        json_array_append_new(teams, json_pack("{s:i, s:i}", "open_seats", opening->team_size,
                                               "skill", opening->bot_skill));
    }
    json_object_update_new(match, json_pack("{s:o, s:b, s:b, s:i}", "teams", teams, "rated", false,
                                            "private", opening->is_private, "lobby_seconds",
                                            LOBBY_SECONDS));
    return match;
}

static int64_t count_lobbies(Database *database, const char *founder)
{
    const Row *row = database_query(
        database, "SELECT COUNT(*) AS lobbies FROM hosted_matches WHERE founder = $1",
        sql_text(founder));
    return row ? row_int(row, "lobbies") : 0;
}

/* Counted again with the new one, since several requests may have passed the first count. */
static bool is_within_quota(Database *database, const char *match_id, void *context)
{
    (void)match_id;
    const Opening *opening = context;
    return count_lobbies(database, opening->founder.id) <= match_options.max_lobbies;
}

static void refuse_over_quota(Request *request)
{
    reply_over_limit(request, 429, &match_options.max_lobbies,
                     "You have opened as many lobbies as a player may.");
}

static void after_launch(void *context, const Built *built)
{
    Opening *opening = context;
    Request *request = opening->request;
    if (built->game) {
        seats_reply_taken(request, built->game, mask_first(built->game->seating.open));
    } else if (built->status == 409) {
        refuse_over_quota(request);
    } else {
        building_refuse(request, built);
    }
    request_resume(request, NULL, NULL);
}

static void launch_lobby(Request *request, void *state)
{
    Opening *opening = state;
    json_t *match = make_match_request(opening);
    request_suspend(request);
    match_launch(request_server(request), (Launch){
                                              .request = match,
                                              .players = &opening->founder,
                                              .player_count = 1,
                                              .is_founded = true,
                                              .write = is_within_quota,
                                              .done = after_launch,
                                              .context = opening,
                                          });
    json_decref(match);
}

static void read_founder(Request *request, Database *database, void *state)
{
    Opening *opening = state;
    const char *id = request_caller(request).subject;
    opening->founder =
        (LaunchPlayer){id, region_text(request_region(request), identity_read(database, id).name)};
    if (count_lobbies(database, id) >= match_options.max_lobbies) {
        refuse_over_quota(request);
    }
}

void open_lobby(Request *request)
{
    Opening *opening = REQUEST_NEW(request, Opening);
    opening->request = request;
    if (!lookup_check_has_token(request)) {
        return;
    }
    if (request_caller(request).role != ROLE_PLAYER) {
        reply_problem(request, 403,
                      "A lobby belongs to a player, so send a player's token. The operator makes a "
                      "match with open_seats instead.");
    } else if (request_body(request, &opening_shape, opening)) {
        request_read(request, read_founder, launch_lobby, opening);
    }
}

/* ---- Any match ---- */

/* NULL after replying. */
static Game *require_own_lobby(Request *request)
{
    Game *game = lookup_require_hosted_game(request);
    if (!game) {
        return NULL;
    }
    if (!lookup_caller_is(request, seating_host(game))) {
        reply_problem(request, 403, "Only its host or the operator may start a match.");
    } else if (game_state(game) != MATCH_LOBBY) {
        reply_problem(request, 409, "The match has already started.");
    }
    return request_failed(request) ? NULL : game;
}

static void end_lobby(Request *request, void *state)
{
    (void)state;
    Game *game = require_own_lobby(request);
    if (game) {
        seating_start(game);
        document_write_match(reply_json(request, 200), game);
        saving_save_change(request, game);
    }
}

void start_match(Request *request)
{
    Game *game = require_own_lobby(request);
    if (game) {
        saving_save_before(request, game, end_lobby, NULL);
    }
}

void show_invitation(Request *request)
{
    const Game *game = lookup_require_hosted_game(request);
    if (!game) {
        return;
    }
    Caller caller = request_caller(request);
    if (caller.role != ROLE_OPERATOR && game_seat_of(game, caller.subject) == NOBODY) {
        reply_problem(request, 403, "Only its players and the operator may invite to a match.");
    } else if (!game->seating.invitation[0]) {
        reply_problem(request, 409, "This match is public and has no open seats to invite to.");
    } else {
        JsonWriter *writer = reply_json(request, 200);
        json_begin_object(writer, NULL);
        document_write_invitation_members(writer, game);
        json_end_object(writer);
    }
}
