/* POST /v1/matches: build the game, open its room (unless it is instant), store it, and reply. */
#include "building.h"
#include "document.h"
#include "handlers.h"
#include "match_room.h"
#include "newborn.h"
#include "options.h"
#include "server/idempotency.h"

typedef struct {
    Request *request;
    Built built;
    Newborn newborn;
    bool is_stored;
    Buffer reply;
} Creation;

static void clean_up(Request *request, void *state)
{
    Creation *creation = state;
    if (creation->newborn.game) {
        newborn_settle(request_server(request), &creation->newborn, creation->is_stored);
    }
    newborn_free(&creation->newborn);
    game_release(creation->built.game);
    buffer_free(&creation->reply);
}

static void note_stored(Request *request, void *state)
{
    (void)request;
    Creation *creation = state;
    creation->is_stored = true;
}

static void store(Request *request, Database *database, void *state)
{
    const Creation *creation = state;
    newborn_store(database, &creation->newborn);
    JsonWriter *writer = reply_created(request, "/v1/matches/%s", creation->newborn.record.id);
    json_write_raw(writer, NULL, buffer_bytes(&creation->reply));
}

static void keep(Request *request, void *state)
{
    Creation *creation = state;
    Game *game = creation->built.game;
    if (!game) {
        building_refuse(request, &creation->built);
        return;
    }
    if (game->request.pace == PACE_REALTIME && !match_room_open(request, game)) {
        return;
    }
    const char *token = game->reported
                            ? request_sign_token(request, (Caller){ROLE_REPORTER, game->id},
                                                 match_options.token_seconds)
                            : NULL;
    document_write_created(&(JsonWriter){.buffer = &creation->reply}, game, token);
    creation->newborn = newborn_take(game);
    request_write_once(request, store, note_stored, creation);
}

static void after_building(void *context, const Built *built)
{
    Creation *creation = context;
    creation->built = *built;
    request_resume(creation->request, keep, creation);
}

static void build(Request *request, void *state)
{
    request_suspend(request);
    building_start(request_server(request), request_document(request), after_building, state);
}

void create_match(Request *request)
{
    Creation *creation = REQUEST_NEW(request, Creation);
    creation->request = request;
    request_finally(request, clean_up, creation);
    request_unless_repeated(request, build, creation);
}
