/* Finds what a route names, and refuses alike everywhere when that fails. */
#pragma once

#include "archive.h"
#include "base/text.h"
#include "event_log.h"
#include "server/server.h"
#include "json/names.h"

/* Whether the caller is the operator, or that player, who may be NULL. */
bool lookup_caller_is(const Request *request, const char *player);

/* False after replying 401. With no operator key, a caller who sent no token counts as the
 * operator, which is of no use where a player is needed. */
bool lookup_check_has_token(Request *request);

/* A private match admits the operator, its players, and whoever has its invitation: the one given
 * here, or for NULL the query's. All below that find a match, but lookup_live_game, check this.
 * False after replying. */
bool lookup_check_admitted(Request *request, const Game *game, const char *invitation);

/* For a route whose query takes only `invitation`, which most callers are never asked for. False
 * after replying. */
bool lookup_check_query(Request *request);

/* NULL, with no reply, unless the match is live. */
Game *lookup_live_game(Request *request);

/* NULL when the match is not live. The request then goes on to a refusal that says why. */
Game *lookup_require_live_game(Request *request);

/* The same, and refuses a reported match, which has no arena. */
Game *lookup_require_hosted_game(Request *request);
Game *lookup_require_hosted_game_by(Request *request, const char *invitation);

/* For a step on the store. False after replying 404. */
bool lookup_stored(Request *request, Database *database, MatchPart part, StoredMatch *found);

/* The same, and replies 409 for a match that is not reported. */
bool lookup_reported(Request *request, Database *database, LogEnd *end);

/* For a match that is no longer live. False after replying 503 while its end is not stored. */
bool lookup_check_concluded(Request *request, const StoredMatch *stored);

/* For a step on the store. False after replying 404, when nothing is known of the player {id}. */
bool lookup_player(Request *request, Database *database);

/* Replies 404, and suggests the nearest `name` of the rows. Returns false. */
bool lookup_refuse_name(Request *request, const char *what, NearestName nearest, const Row *known);
