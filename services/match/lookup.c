#include "lookup.h"

#include "identity.h"
#include "match_room.h"
#include "json/names.h"

Game *lookup_live_game(Request *request)
{
    return match_room_find_game(request_server(request), request_parameter(request, "id"));
}

static void refuse_as_over(Request *request, Database *database, void *state)
{
    (void)state;
    StoredMatch stored;
    if (lookup_stored(request, database, PART_DOCUMENT, &stored) &&
        lookup_check_concluded(request, &stored)) {
        reply_problem(request, 409, "The match is already %s, and this needs a live one.",
                      match_state_names[stored.state]);
    }
}

Game *lookup_require_live_game(Request *request)
{
    Game *game = lookup_live_game(request);
    if (!game) {
        request_read(request, refuse_as_over, NULL, NULL);
    }
    return game;
}

Game *lookup_require_hosted_game(Request *request)
{
    Game *game = lookup_require_live_game(request);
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
    const char *id = request_parameter(request, "id");
    if (archive_find(database, id, part, found)) {
        return true;
    }
    reply_problem(request, 404, "There is no match with the id \"%s\".", id);
    return false;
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
                         "The match has stopped, but the database has not yet taken its result. "
                         "The service's log says why.");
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
