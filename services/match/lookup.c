#include "lookup.h"

#include <sodium.h>

#include "identity.h"
#include "match_room.h"

/* ---- Who may see a match ---- */

typedef struct {
    const char *invitation;
} Admission;

static const JsonField admission_fields[] = {FIELD_TEXT(Admission, invitation)};
static const JsonShape admission_shape = SHAPE(Admission, admission_fields);

/* The rest of the query is the route's own business. */
static const JsonShape invitation_shape =
    SHAPE(Admission, admission_fields, .ignores_unknown = true);

bool lookup_caller_is(const Request *request, const char *player)
{
    Caller caller = request_caller(request);
    return caller.role == ROLE_OPERATOR ||
           (caller.role == ROLE_PLAYER && player && strcmp(caller.subject, player) == 0);
}

bool lookup_check_has_token(Request *request)
{
    return request_caller(request).role == ROLE_PLAYER || server_has_key(request_server(request)) ||
           reply_problem(request, 401,
                         "This needs a player's token, which POST /v1/players gives. Send it as "
                         "\"Authorization: Bearer ...\", or as the ticket of a stream.");
}

bool lookup_check_query(Request *request)
{
    return request_query(request, &admission_shape, &(Admission){0});
}

static bool check_invitation(Request *request, const char *expected, const char *given)
{
    Admission admission = {given};
    if (request_caller(request).role == ROLE_OPERATOR) {
        return true;
    }
    if (!given && !request_query(request, &invitation_shape, &admission)) {
        return false;
    }
    if (!admission.invitation) {
        return reply_problem(request, 403,
                             "This match is private. Ask one of its players for its invitation.");
    }
    size_t length = strlen(expected);
    return (strlen(admission.invitation) == length &&
            sodium_memcmp(admission.invitation, expected, length) == 0) ||
           reply_problem(request, 403, "This match is private, and that is not its invitation.");
}

bool lookup_check_admitted(Request *request, const Game *game, const char *invitation)
{
    Caller caller = request_caller(request);
    return !game->request.is_private ||
           (caller.role == ROLE_PLAYER && game_seat_of(game, caller.subject) != NOBODY) ||
           check_invitation(request, game->seating.invitation, invitation);
}

static bool check_admitted_to_stored(Request *request, Database *database,
                                     const StoredMatch *stored)
{
    Caller caller = request_caller(request);
    return !stored->invitation ||
           (caller.role == ROLE_PLAYER &&
            archive_has_player(database, request_parameter(request, "id"), caller.subject)) ||
           check_invitation(request, stored->invitation, NULL);
}

/* ---- Finding ---- */

Game *lookup_live_game(Request *request)
{
    return match_room_find_game(request_server(request), request_parameter(request, "id"));
}

static bool find_stored(Request *request, Database *database, MatchPart part, StoredMatch *found)
{
    const char *id = request_parameter(request, "id");
    if (archive_find(database, id, part, found)) {
        return true;
    }
    reply_problem(request, 404, "There is no match with the id \"%s\".", id);
    return false;
}

static void refuse_as_over(Request *request, Database *database, void *state)
{
    (void)state;
    StoredMatch stored;
    if (find_stored(request, database, PART_DOCUMENT, &stored) &&
        lookup_check_concluded(request, &stored)) {
        reply_problem(request, 409, "The match is already %s, and this needs a live one.",
                      match_state_names[stored.state]);
    }
}

static Game *require_live_game(Request *request, const char *invitation)
{
    Game *game = lookup_live_game(request);
    if (!game) {
        request_read(request, refuse_as_over, NULL, NULL);
    }
    return game && lookup_check_admitted(request, game, invitation) ? game : NULL;
}

Game *lookup_require_live_game(Request *request)
{
    return require_live_game(request, NULL);
}

Game *lookup_require_hosted_game(Request *request)
{
    return lookup_require_hosted_game_by(request, NULL);
}

Game *lookup_require_hosted_game_by(Request *request, const char *invitation)
{
    Game *game = require_live_game(request, invitation);
    if (game && !game->hosted) {
        reply_problem(request, 409,
                      "The match is reported, so its clock and its players are its own server's. "
                      "This needs a hosted one.");
        return NULL;
    }
    return game;
}

bool lookup_stored(Request *request, Database *database, MatchPart part, StoredMatch *found)
{
    return find_stored(request, database, part, found) &&
           check_admitted_to_stored(request, database, found);
}

bool lookup_reported(Request *request, Database *database, LogEnd *end)
{
    StoredMatch stored;
    if (event_log_find_end(database, request_parameter(request, "id"), end)) {
        return true;
    }
    return lookup_stored(request, database, PART_FRAME, &stored) &&
           reply_problem(request, 409,
                         "The match is hosted. Only a reported one has events and directives.");
}

bool lookup_check_concluded(Request *request, const StoredMatch *stored)
{
    if (match_state_is_over(stored->state)) {
        return true;
    }
    if (server_is_stopping(request_server(request))) {
        return reply_problem(request, 503, "The service is stopping.");
    }
    return reply_problem(request, 503,
                         "The match is being restored, or it has stopped and the database has not "
                         "yet taken its result. The service's log says which.");
}

bool lookup_player(Request *request, Database *database)
{
    const char *id = request_parameter(request, "id");
    return identity_is_known(database, id) ||
           reply_problem(request, 404, "There is no player with the id \"%s\".", id);
}

bool lookup_refuse_name(Request *request, const char *what, NearestName nearest, const Row *known)
{
    for (const Row *row = known; row; row = row->next) {
        nearest_name_offer(&nearest, row_text(row, "name"));
    }
    Fault fault;
    json_unknown_name(&nearest, what, &fault);
    return reply_problem(request, 404, "%s", fault.detail);
}
