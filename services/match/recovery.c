#include "recovery.h"

#include "archive.h"
#include "base/memory.h"
#include "base/text.h"
#include "match_room.h"
#include "pool.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "saved_match.h"
#include "saved_report.h"
#include "server/replicas.h"

#define START_UP_SECONDS 1.0

enum {
    /* A longer match would hold up the start by itself. */
    MAX_AWAITED_TICKS = 30 * 60 * TICKS_PER_SECOND,
    SURVEY_MILLISECONDS = 1000,
    /* How long a hosted match waits for a replica that can build it. */
    PASSING_ON_SECONDS = 30,
    /* A misfit that has not come back for so long has found such a replica. */
    MISFIT_MEMORY_SECONDS = 10,
};

/* With no leases, only a process that is alone knows that nobody else runs a match. It surveys the
 * store until it is alone, and has taken up all that it can. */
static struct {
    Server *server;
    uv_timer_t timer;
    int adopting;
    Buffer ids; /* ID_SIZE bytes for each. */
    bool has_company;
    StoreOutcome outcome;
} survey;

static void survey_again(uv_timer_t *timer);

static void survey_later(void)
{
    if (!server_is_stopping(survey.server)) {
        uv_timer_start(&survey.timer, survey_again, SURVEY_MILLISECONDS, 0);
    }
}

/* ---- Misfits: matches that this version cannot restore, and another may ---- */

typedef struct {
    char id[ID_SIZE];
    double offered_at; /* By clock_steady, as is the next. */
    double aborts_at;
} Misfit;

static Buffer misfits;

static void misfit_add(const char *id, double patience)
{
    double now = clock_steady();
    Misfit misfit = {.offered_at = now, .aborts_at = now + patience};
    text_copy(misfit.id, sizeof misfit.id, id);
    buffer_append(&misfits, &misfit, sizeof misfit);
}

/* Notes that it is offered again. NULL when it is no misfit. */
static const Misfit *misfit_recall(const char *id)
{
    double now = clock_steady();
    Misfit *all = (Misfit *)misfits.data;
    Misfit *found = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < misfits.size / sizeof *all; i++) {
        if (now - all[i].offered_at < MISFIT_MEMORY_SECONDS) {
            all[kept] = all[i];
            found = strcmp(all[kept].id, id) == 0 ? &all[kept] : found;
            kept++;
        }
    }
    misfits.size = kept * sizeof *all;
    if (found) {
        found->offered_at = now;
    }
    return found;
}

/* ---- One match ---- */

typedef struct {
    Server *server;
    char id[ID_SIZE];
    bool is_before_loop; /* No tick can be late yet, so it may be run again on this thread... */
    bool is_awaited;     /* ...and is, so that the first request finds it. */

    bool is_live;
    double patience; /* How long it waits for another version, if this one cannot restore it. */
    SavedMatch *saved;
    Game *game;
    bool restarts_round;
    Fault fault;
} Adoption;

static void end_adoption(Adoption *adoption, bool try_again)
{
    survey.adopting--;
    if (try_again && !server_is_replica(adoption->server)) {
        survey_later();
    }
    room_adoption_ended(adoption->server, &match_kind, adoption->id, try_again);
    saved_match_destroy(adoption->saved);
    game_release(adoption->game);
    free(adoption);
}

static bool write_abort(Database *database, void *context)
{
    const Adoption *adoption = context;
    archive_abort_orphan(database, adoption->id);
    return true;
}

static void after_abort(void *context, const StoreOutcome *outcome)
{
    end_adoption(context, outcome->status != STORE_OK);
}

static void abort_misfit(Adoption *adoption)
{
    log_warning("aborts a match that it cannot restore", LOG_TEXT("match", adoption->id));
    store_submit(server_store(adoption->server), STORE_MUST_KEEP, write_abort, after_abort,
                 adoption);
}

static void open_room(void *context)
{
    Adoption *adoption = context;
    if (adoption->game) {
        match_room_reopen(adoption->server, adoption->game);
        log_info(adoption->restarts_round ? "match restarts its round" : "match restored",
                 LOG_TEXT("match", adoption->id),
                 LOG_NUMBER("tick", game_film(adoption->game)->latest->tick));
        end_adoption(adoption, false);
        return;
    }
    log_error("cannot restore a match", LOG_TEXT("match", adoption->id),
              LOG_TEXT("cause", adoption->fault.detail));
    if (adoption->patience > 0) {
        misfit_add(adoption->id, adoption->patience);
        end_adoption(adoption, true);
    } else {
        abort_misfit(adoption);
    }
}

static void run_again(void *context)
{
    Adoption *adoption = context;
    if (!server_is_stopping(adoption->server)) {
        adoption->game =
            saved_match_restore(adoption->saved, &adoption->restarts_round, &adoption->fault);
    }
}

static void after_running(void *context)
{
    Adoption *adoption = context;
    if (server_is_stopping(adoption->server)) {
        end_adoption(adoption, true);
    } else {
        open_room(adoption);
    }
}

static bool read_match(Database *database, void *context)
{
    Adoption *adoption = context;
    const Row *row =
        database_query(database, "SELECT source FROM matches WHERE id = $1 AND " MATCH_IS_LIVE,
                       sql_text(adoption->id));
    adoption->is_live = row != NULL;
    if (row && strcmp(row_text(row, "source"), match_source_names[SOURCE_HOSTED]) == 0) {
        adoption->patience = server_is_replica(adoption->server) ? PASSING_ON_SECONDS : 0;
        fault_set(&adoption->fault, "", "The store has no save of it.");
        adoption->saved = saved_match_read(database, adoption->id);
    } else if (adoption->is_live) {
        adoption->game = saved_report_restore(database, adoption->id, &adoption->fault);
        adoption->patience = adoption->game ? 0 : saved_report_silence(database, adoption->id);
    }
    return true;
}

static void start_running(Adoption *adoption)
{
    bool is_awaited = adoption->is_awaited && adoption->saved->tick <= MAX_AWAITED_TICKS;
    if (!is_awaited && workers_submit(server_workers(adoption->server), LANE_LONG, run_again,
                                      after_running, adoption)) {
        return;
    }
    if (adoption->is_before_loop) {
        run_again(adoption);
        after_running(adoption);
    } else {
        end_adoption(adoption, true);
    }
}

static void after_reading(void *context, const StoreOutcome *outcome)
{
    Adoption *adoption = context;
    if (outcome->status != STORE_OK) {
        log_error("cannot restore a match", LOG_TEXT("match", adoption->id),
                  LOG_TEXT("cause", outcome->message));
        end_adoption(adoption, true);
    } else if (!adoption->is_live) {
        end_adoption(adoption, false);
    } else if (adoption->saved) {
        start_running(adoption);
    } else {
        open_room(adoption);
    }
}

static void adopt(Adoption start, const char *id)
{
    Adoption *adoption = memory_copy(&start, sizeof start);
    survey.adopting++;
    text_copy(adoption->id, sizeof adoption->id, id);
    const Misfit *misfit = misfit_recall(id);
    if (misfit && misfit->offered_at >= misfit->aborts_at) {
        abort_misfit(adoption);
    } else if (misfit || !store_submit(server_store(start.server), STORE_READ, read_match,
                                       after_reading, adoption)) {
        end_adoption(adoption, true);
    }
}

void recovery_adopt(Server *server, const char *id)
{
    adopt((Adoption){.server = server}, id);
}

/* ---- All of them ---- */

static bool survey_matches(Database *database, void *context)
{
    (void)context;
    /* The board "ratings" needs its pool from the first request on. */
    pool_lock(database, USUAL_RATING_POOL, clock_unix_milliseconds());
    survey.has_company = !server_is_replica(survey.server) && database_has_company(database);
    if (survey.has_company) {
        return true;
    }
    const Row *row =
        database_query(database, "SELECT id FROM matches WHERE " MATCH_IS_LIVE " ORDER BY number");
    for (; row; row = row->next) {
        char id[ID_SIZE] = "";
        text_copy(id, sizeof id, row_text(row, "id"));
        buffer_append(&survey.ids, id, sizeof id);
    }
    return true;
}

static void adopt_if_alone(void *context, const StoreOutcome *outcome)
{
    (void)context;
    if (outcome->status != STORE_OK || survey.has_company) {
        survey_later();
    }
    for (size_t at = 0; outcome->status == STORE_OK && at < survey.ids.size; at += ID_SIZE) {
        const char *id = (const char *)survey.ids.data + at;
        if (!match_room_find(survey.server, id) && !server_is_stopping(survey.server)) {
            recovery_adopt(survey.server, id);
        }
    }
    buffer_free(&survey.ids);
}

static void survey_again(uv_timer_t *timer)
{
    (void)timer;
    if (survey.adopting > 0) {
        survey_later();
    } else if (!server_is_stopping(survey.server)) {
        store_submit(server_store(survey.server), STORE_MUST_KEEP, survey_matches, adopt_if_alone,
                     NULL);
    }
}

static void keep_outcome(void *context, const StoreOutcome *outcome)
{
    (void)context;
    survey.outcome = *outcome;
}

bool recovery_run(Server *server, Fault *fault)
{
    Store *store = server_store(server);
    survey.server = server;
    uv_timer_init(server_loop(server), &survey.timer);
    store_submit(store, STORE_MUST_KEEP, survey_matches, keep_outcome, NULL);
    store_drain(store);
    if (survey.has_company) {
        log_warning("another match service uses this database; without --nats, its live matches "
                    "are out of reach until it stops");
        survey_later();
    }

    double deadline = clock_steady() + START_UP_SECONDS;
    for (size_t at = 0; at < survey.ids.size; at += ID_SIZE) {
        const char *id = (const char *)survey.ids.data + at;
        if (server_is_replica(server)) {
            room_offer(server, &match_kind, id);
            continue;
        }
        adopt((Adoption){server, .is_before_loop = true, .is_awaited = clock_steady() < deadline},
              id);
        /* One at a time, so that only one match's events are ever in memory. */
        store_drain(store);
    }
    buffer_free(&survey.ids);
    return survey.outcome.status == STORE_OK ||
           fault_set(fault, "", "Cannot take up the matches that were live: %s",
                     survey.outcome.message);
}

void recovery_stop(void)
{
    uv_close((uv_handle_t *)&survey.timer, NULL);
    buffer_free(&misfits);
}
