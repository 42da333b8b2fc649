#include "building.h"

#include <sodium.h>

#include "base/memory.h"
#include "brains.h"
#include "content/deal.h"
#include "runtime/log.h"
#include "stored_content.h"

typedef struct Building Building;
typedef void BuildingStep(Building *building);

struct Building {
    Server *server;
    const json_t *document;
    BuiltFunction *done;
    void *context;

    StoredContent stored;
    BuildingStep *after_fetch;
    Deal deal;
    Built built;
    Region region;
};

static void finish(void *context)
{
    Building *building = context;
    Built *built = &building->built;
    if (built->status == 422) {
        deal_explain(&building->deal, &built->fault);
    }
    if (built->status != 0) {
        game_release(built->game);
        built->game = NULL;
    }
    building->done(building->context, built);
    region_free(&building->region);
    free(building);
}

static void give_up(Building *building, const char *detail)
{
    building->built.status = 503;
    fault_set(&building->built.fault, "", "%s", detail);
    finish(building);
}

/* ---- Stored content ---- */

static bool read_content(Database *database, void *context)
{
    Building *building = context;
    stored_content_read(&building->stored, database, &building->region);
    return true;
}

static void after_reading(void *context, const StoreOutcome *outcome)
{
    Building *building = context;
    if (outcome->status == STORE_OK) {
        building->after_fetch(building);
    } else {
        log_error("cannot read the content of a match", LOG_TEXT("cause", outcome->message));
        give_up(building, "The database failed. The service's log says why.");
    }
}

static void fetch(Building *building, BuildingStep *then)
{
    building->after_fetch = then;
    if (building->stored.wanted_count == building->stored.fetched_count) {
        then(building);
    } else if (!store_submit(server_store(building->server), STORE_READ, read_content,
                             after_reading, building)) {
        give_up(building,
                "Too much work waits for the database. Try again, or raise --max-queued-jobs.");
    }
}

/* ---- The steps, last first ---- */

static void build(void *context)
{
    Building *building = context;
    Built *built = &building->built;
    Game *game = built->game;
    if (!brains_fetch(building->server, &building->stored, &building->region, &built->fault)) {
        built->status = 503;
        return;
    }
    Catalog catalog = stored_content_catalog(&building->stored);
    if (!game_begin(game, catalog, &built->fault) ||
        !deal_check_undrawn(&building->deal, building->document, catalog, &built->fault)) {
        built->status = 422;
        return;
    }
    while (game->request.pace == PACE_INSTANT && !game_is_over(game)) {
        if (server_is_stopping(building->server)) {
            built->status = 503;
            fault_set(&built->fault, "", "The service is stopping, and gave up on this match.");
            return;
        }
        game_step(game);
    }
}

static void start_worker(Building *building)
{
    const MatchRequest *match = &building->built.game->request;
    int stored_count = building->stored.wanted_count;
    for (int i = 0; i < match->team_count; i++) {
        stored_content_want(&building->stored, CONTENT_BRAIN, match->teams[i].brain_name);
    }
    bool is_slow = match->pace == PACE_INSTANT || building->stored.wanted_count > stored_count;
    if (!workers_submit(server_workers(building->server), is_slow ? LANE_LONG : LANE_SHORT, build,
                        finish, building)) {
        give_up(building,
                "Too much work waits for a worker. Try again, or raise --max-queued-jobs.");
    }
}

static void want_content(StoredContent *stored, const MatchRequest *match, const Deal *deal)
{
    stored_content_want(stored, CONTENT_KIT, match->kit);
    for (int i = 0; i < match->team_count; i++) {
        stored_content_want(stored, CONTENT_KIT, match->teams[i].kit_name);
    }
    stored_content_want(stored, CONTENT_LEVEL, match->level);
    for (int i = 0; i < match->round_count; i++) {
        stored_content_want(stored, CONTENT_LEVEL, match->rounds[i].level);
    }
    for (int i = 0; i < deal_pool_size(deal); i++) {
        stored_content_want(stored, CONTENT_LEVEL, deal->playlist->playlist.level_names[i]);
    }
}

static void read_request(Building *building)
{
    Built *built = &building->built;
    json_t *document =
        deal_rounds(building->document, stored_content_catalog(&building->stored),
                    randombytes_random(), &building->region, &building->deal, &built->fault);
    built->game = document ? game_create(document, &built->fault) : NULL;
    json_decref(document);
    if (built->game) {
        want_content(&building->stored, &built->game->request, &building->deal);
        fetch(building, start_worker);
    } else {
        built->status = 422;
        finish(building);
    }
}

void building_start(Server *server, const json_t *document, BuiltFunction *done, void *context)
{
    Building *building = NEW(Building);
    building->server = server;
    building->document = document;
    building->done = done;
    building->context = context;
    stored_content_want(&building->stored, CONTENT_PLAYLIST, deal_named_playlist(document));
    fetch(building, read_request);
}

void building_refuse(Request *request, const Built *built)
{
    if (built->status == 422) {
        reply_fault(request, built->status, &built->fault);
    } else {
        reply_problem(request, built->status, "%s", built->fault.detail);
    }
}
