#include "recovery.h"

#include "archive.h"
#include "event_log.h"
#include "match_room.h"
#include "pool.h"
#include "runtime/clock.h"
#include "runtime/log.h"

typedef struct {
    Server *server;
    const char *id;
    Game *game;
    Fault fault;
} Restoration;

typedef struct {
    Region region;
    const char **ids;
    int count;
    StoreOutcome outcome;
} Survey;

static bool survey_matches(Database *database, void *context)
{
    Survey *survey = context;
    archive_abort_orphans(database);
    pool_lock(database, USUAL_RATING_POOL, clock_unix_milliseconds());
    const Row *live = event_log_live_matches(database);
    for (const Row *row = live; row; row = row->next) {
        survey->count++;
    }
    survey->ids = REGION_ARRAY(&survey->region, const char *, survey->count);
    for (const char **id = survey->ids; live; live = live->next) {
        *id++ = region_text(&survey->region, row_text(live, "match_id"));
    }
    return true;
}

static void keep_outcome(void *context, const StoreOutcome *outcome)
{
    Survey *survey = context;
    survey->outcome = *outcome;
}

static bool restore_game(Database *database, void *context)
{
    Restoration *restoration = context;
    restoration->game = event_log_restore(database, restoration->id, &restoration->fault);
    return true;
}

/* One that cannot be restored keeps its events, for a later start that can. */
static void reopen_room(void *context, const StoreOutcome *outcome)
{
    Restoration *restoration = context;
    Game *game = restoration->game;
    if (game) {
        match_room_reopen(restoration->server, game);
        log_info("match restored", LOG_TEXT("match", restoration->id));
    } else {
        const char *cause =
            outcome->status == STORE_OK ? restoration->fault.detail : outcome->message;
        log_error("cannot restore a match", LOG_TEXT("match", restoration->id),
                  LOG_TEXT("cause", cause));
    }
    game_release(game);
}

bool recovery_run(Server *server, Fault *fault)
{
    Store *store = server_store(server);
    Survey survey = {0};
    store_submit(store, STORE_MUST_KEEP, survey_matches, keep_outcome, &survey);
    store_drain(store);

    /* One at a time, so that only one match's events are ever in memory. */
    for (int i = 0; i < survey.count; i++) {
        store_submit(store, STORE_READ, restore_game, reopen_room,
                     &(Restoration){.server = server, .id = survey.ids[i]});
        store_drain(store);
    }
    region_free(&survey.region);
    return survey.outcome.status == STORE_OK ||
           fault_set(fault, "", "Cannot take up the matches that were live: %s",
                     survey.outcome.message);
}
