/* POST /v1/matches: deal the playlist, fetch the stored levels and kits, build the game on a worker
 * (and play it, when it is instant), open its room (when it is not), store it, and reply. */
#include <sodium.h>

#include "archive.h"
#include "brains.h"
#include "content/deal.h"
#include "document.h"
#include "handlers.h"
#include "match_room.h"
#include "options.h"
#include "runtime/log.h"
#include "server/idempotency.h"
#include "stored_content.h"

typedef struct {
    Game *game;
    bool has_room;
    bool is_stored;
    StoredContent stored;
    Deal deal;
    MatchRecord record;
    Buffer reply;
} Creation;

static void clean_up(Request *request, void *state)
{
    Creation *creation = state;
    if (creation->has_room && !creation->is_stored) {
        Room *room = match_room_find(request_server(request), creation->record.id);
        if (room) {
            room_close(room, "not_stored");
        }
    }
    game_release(creation->game);
    match_record_free(&creation->record);
    buffer_free(&creation->reply);
}

static void announce(Request *request, void *state)
{
    (void)request;
    Creation *creation = state;
    creation->is_stored = true;
    log_info("match created", LOG_TEXT("match", creation->record.id),
             LOG_TEXT("state", match_state_names[creation->record.state]));
}

static void store(Request *request, Database *database, void *state)
{
    const Creation *creation = state;
    archive_add(database, creation->game, &creation->record);
    JsonWriter *writer = reply_created(request, "/v1/matches/%s", creation->record.id);
    json_write_raw(writer, NULL, buffer_bytes(&creation->reply));
}

static void keep(Request *request, void *state)
{
    Creation *creation = state;
    if (creation->game->request.pace == PACE_REALTIME) {
        creation->has_room = match_room_open(request, creation->game);
    }
    if (!request_failed(request)) {
        request_write_once(request, store, announce, creation);
    }
}

static void build(Request *request, void *state)
{
    Creation *creation = state;
    Game *game = creation->game;
    if (!brains_fetch(request, &creation->stored)) {
        return;
    }
    Fault fault;
    if (!game_begin(game, stored_content_catalog(&creation->stored), &fault)) {
        deal_explain(&creation->deal, &fault);
        reply_fault(request, 422, &fault);
        return;
    }
    while (game->request.pace == PACE_INSTANT && !game_is_over(game)) {
        if (server_is_stopping(request_server(request))) {
            reply_problem(request, 503, "The service is stopping, and gave up on this match.");
            return;
        }
        game_step(game);
    }
    creation->record = match_record_take(game);
    const char *token = game->reported
                            ? request_sign_token(request, (Caller){ROLE_REPORTER, game->id},
                                                 match_options.token_seconds)
                            : NULL;
    document_write_created(&(JsonWriter){.buffer = &creation->reply}, game, token);
}

static void start_building(Request *request, void *state)
{
    Creation *creation = state;
    const MatchRequest *match = &creation->game->request;
    int stored_count = creation->stored.wanted_count;
    for (int i = 0; i < match->team_count; i++) {
        stored_content_want(&creation->stored, CONTENT_BRAIN, match->teams[i].brain_name);
    }
    bool is_slow = match->pace == PACE_INSTANT || creation->stored.wanted_count > stored_count;
    request_work(request, is_slow ? LANE_LONG : LANE_SHORT, build, keep, creation);
}

static void want_content(StoredContent *stored, const MatchRequest *match)
{
    stored_content_want(stored, CONTENT_KIT, match->kit);
    for (int i = 0; i < match->team_count; i++) {
        stored_content_want(stored, CONTENT_KIT, match->teams[i].kit_name);
    }
    stored_content_want(stored, CONTENT_LEVEL, match->level);
    for (int i = 0; i < match->round_count; i++) {
        stored_content_want(stored, CONTENT_LEVEL, match->rounds[i].level);
    }
}

static void read_request(Request *request, void *state)
{
    Creation *creation = state;
    Fault fault;
    json_t *document =
        deal_rounds(request_document(request), stored_content_catalog(&creation->stored),
                    randombytes_random(), request_region(request), &creation->deal, &fault);
    creation->game = document ? game_create(document, &fault) : NULL;
    json_decref(document);
    if (!creation->game) {
        deal_explain(&creation->deal, &fault);
        reply_fault(request, 422, &fault);
        return;
    }
    want_content(&creation->stored, &creation->game->request);
    stored_content_fetch(request, &creation->stored, start_building, creation);
}

static void fetch_playlist(Request *request, void *state)
{
    Creation *creation = state;
    stored_content_want(&creation->stored, CONTENT_PLAYLIST,
                        deal_named_playlist(request_document(request)));
    stored_content_fetch(request, &creation->stored, read_request, creation);
}

void create_match(Request *request)
{
    Creation *creation = REQUEST_NEW(request, Creation);
    request_finally(request, clean_up, creation);
    request_unless_repeated(request, fetch_playlist, creation);
}
