#include "server/retention.h"

#include <math.h>

#include "runtime/clock.h"
#include "runtime/log.h"
#include "server/idempotency.h"

/* A job starts on no further row after this. */
#define LONGEST_JOB_SECONDS 0.02

enum {
    ROWS_A_JOB = 200,
    DELETIONS_A_JOB = 8,
    BETWEEN_JOBS_MILLISECONDS = 10,
    SWEEPS_A_PERIOD = 10,
    LEAST_REST_MILLISECONDS = 200,
    MOST_REST_MILLISECONDS = 3600 * 1000,
    DAY_MILLISECONDS = 24 * 3600 * 1000,
};

/* A sweep goes on from the last row that it saw, so it passes each held one once. */
typedef struct {
    int64_t ended_at;
    int64_t number;
    int deleted;
    bool is_done;
} Progress;

static struct {
    Server *server;
    const RetentionRule *rule;
    double period; /* In milliseconds. */
    uv_timer_t timer;
    Progress stored;
    Progress hoped; /* The store's thread has it during a job. */
} retention;

/* False when it has too many rows for one job, and the next must go on with it. */
static bool delete_whole(Database *database, const char *id)
{
    for (const char *const *sql = retention.rule->deletions; *sql; sql++) {
        if (database_run(database, *sql, sql_text(id)) >= RETENTION_MOST_ROWS) {
            return false;
        }
    }
    return true;
}

static bool delete_some(Database *database, void *context)
{
    Progress *progress = context;
    double deadline = clock_steady() + LONGEST_JOB_SECONDS;
    int64_t cutoff = database_now(database) - (int64_t)retention.period;
    const Row *row =
        database_query(database, retention.rule->listing, sql_int(progress->ended_at),
                       sql_int(progress->number), sql_int(cutoff), sql_int(ROWS_A_JOB));
    /* A stored reply may name the players of a match that has gone, whom nobody can then erase. */
    progress->is_done = !row && idempotency_forget_expired(database, ROWS_A_JOB) == 0;
    int most = progress->deleted + DELETIONS_A_JOB;
    for (; row && progress->deleted < most; row = row->next) {
        if (!row_bool(row, "is_held")) {
            if (!delete_whole(database, row_text(row, "id"))) {
                break;
            }
            progress->deleted++;
        }
        progress->ended_at = row_int(row, "ended_at");
        progress->number = row_int(row, "number");
        if (clock_steady() > deadline) {
            break;
        }
    }
    return true;
}

static void submit(uv_timer_t *timer);

static void end_sweep(void)
{
    if (retention.stored.deleted > 0) {
        log_info("deleted what is past --retention-days",
                 LOG_NUMBER(retention.rule->kind, retention.stored.deleted));
    }
    retention.stored = (Progress){0};
    double rest = fmin(retention.period / SWEEPS_A_PERIOD, MOST_REST_MILLISECONDS);
    uv_timer_start(&retention.timer, submit, (uint64_t)fmax(rest, LEAST_REST_MILLISECONDS), 0);
}

static void after_job(void *context, const StoreOutcome *outcome)
{
    if (outcome->status != STORE_OK) {
        log_warning("cannot delete what is past --retention-days",
                    LOG_TEXT("cause", outcome->message));
        end_sweep();
        return;
    }
    retention.stored = *(const Progress *)context;
    if (retention.stored.is_done) {
        end_sweep();
    } else {
        uv_timer_start(&retention.timer, submit, BETWEEN_JOBS_MILLISECONDS, 0);
    }
}

static void submit(uv_timer_t *timer)
{
    (void)timer;
    if (!server_takes_work(retention.server)) {
        end_sweep();
        return;
    }
    retention.hoped = retention.stored;
    store_submit(server_store(retention.server), STORE_MUST_KEEP, delete_some, after_job,
                 &retention.hoped);
}

void retention_start(Server *server, const RetentionRule *rule, double days)
{
    retention.server = server;
    retention.rule = rule;
    retention.period = days * DAY_MILLISECONDS;
    uv_timer_init(server_loop(server), &retention.timer);
    uv_unref((uv_handle_t *)&retention.timer);
    if (days > 0) {
        submit(&retention.timer);
    }
}

void retention_stop(void)
{
    uv_close((uv_handle_t *)&retention.timer, NULL);
}
