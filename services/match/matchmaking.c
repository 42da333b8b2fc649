#include "matchmaking.h"

#include "options.h"
#include "queue_status.h"
#include "queue_studio.h"
#include "runtime/clock.h"

#define CLAIM_HAS_LAPSED "state = 'starting' AND claim IS NOT NULL AND due_at <= $1"
#define IS_FORGOTTEN "state = 'idle' AND seen_at < $1 AND match_id IS NULL"

enum {
    BUSY_MILLISECONDS = 200, /* Between passes while anybody waits. */
    IDLE_MILLISECONDS = 1000,
    MOST_LAUNCHES = 32,
    MOST_IN_SWEEP = 256, /* Entries that one pass dismisses, and players that it forgets. */
};

/* The store's thread or a worker has it until its last step. */
typedef struct {
    double reachable_for; /* How long the players have been able to show that they are there. */
    int most_groups;

    Survey survey;
    bool needs_sweep;
    const Row *given_up;
    double grouping_seconds;

    QueueGroup *groups;
    int dismissed;
    int unaddressed;
} Pass;

static struct {
    Server *server;
    uv_timer_t timer;
    bool is_passing;
    bool is_busy; /* Somebody waited at the last pass, or has entered since. */
    double reachable_since;
    Pass pass;

    Buffer waiting; /* The lines of a metric. */
    uint64_t entered;
    uint64_t dismissed;
    uint64_t unaddressed;
    Histogram grouping;
} matchmaking;

/* ---- On the store's thread ---- */

/* The last sighting that was stored may be older than the last that there was. */
static double with_slack(double seconds)
{
    return seconds + seconds / SIGHTINGS_IN_SPAN;
}

/* Nobody is taken for gone because the service or its database was. */
static int64_t forget_before(const Pass *pass, int64_t now)
{
    bool has_had_time = pass->reachable_for >= match_options.queue_vanish_seconds;
    return has_had_time ? now - (int64_t)(with_slack(match_options.party_idle_seconds) * 1000) : 0;
}

static bool read_queues(Database *database, void *context)
{
    Pass *pass = context;
    int64_t now = database_now(database);
    double vanish = match_options.queue_vanish_seconds;
    survey_take(&pass->survey, database, now - (int64_t)(with_slack(vanish) * 1000),
                pass->reachable_for >= vanish);
    pass->given_up = queue_studio_list_given_up(database);
    pass->needs_sweep =
        pass->survey.dismissals || queue_studio_is_unsettled(database, now) ||
        database_query(database, "SELECT 1 FROM queue_players WHERE " CLAIM_HAS_LAPSED " LIMIT 1",
                       sql_int(now)) ||
        database_query(database, "SELECT 1 FROM queue_players WHERE " IS_FORGOTTEN " LIMIT 1",
                       sql_int(forget_before(pass, now)));
    return true;
}

static void sweep(const QueueChange *change, Pass *pass)
{
    Database *database = change->database;
    for (const Dismissal *next = pass->survey.dismissals; next && pass->dismissed < MOST_IN_SWEEP;
         next = next->next) {
        if (database_query(database,
                           "SELECT 1 FROM queue_players WHERE entry = $1 AND state = 'waiting'",
                           sql_int(next->entry))) {
            queue_players_withdraw(change, next->entry, next->reason);
            pass->dismissed++;
        }
    }
    database_run(database,
                 "UPDATE queue_players SET state = 'waiting', claim = NULL, revision = $2"
                 " WHERE " CLAIM_HAS_LAPSED,
                 sql_int(change->now), sql_int(change->revision));
    pass->unaddressed = queue_studio_settle(change);
    queue_players_withdraw_split(change);
    const Row *forgotten =
        database_query(database, "SELECT player FROM queue_players WHERE " IS_FORGOTTEN " LIMIT $2",
                       sql_int(forget_before(pass, change->now)), sql_int(MOST_IN_SWEEP));
    for (const Row *row = forgotten; row; row = row->next) {
        queue_players_remove(database, row_text(row, "player"));
    }
}

static bool write_claims(Database *database, void *context)
{
    Pass *pass = context;
    QueueChange change = queue_change_begin(database);
    if (pass->needs_sweep) {
        sweep(&change, pass);
    }
    for (const WaitingLine *line = pass->survey.lines; line; line = line->next) {
        for (int i = line->group_count - 1; i >= 0; i--) {
            QueueGroup *group = queue_group_claim(&change, line, &line->groups[i]);
            if (group) {
                group->next = pass->groups;
                pass->groups = group;
            }
        }
    }
    return true;
}

/* ---- On a worker ---- */

static void make_groups(void *context)
{
    Pass *pass = context;
    double start = clock_steady();
    survey_group(&pass->survey, pass->most_groups);
    pass->grouping_seconds = clock_steady() - start;
}

/* ---- On the loop ---- */

static void begin_pass(uv_timer_t *timer);

static void end_pass(Pass *pass)
{
    region_free(&pass->survey.region);
    matchmaking.is_passing = false;
    uv_timer_start(&matchmaking.timer, begin_pass,
                   matchmaking.is_busy ? BUSY_MILLISECONDS : IDLE_MILLISECONDS, 0);
}

static void after_claims(void *context, const StoreOutcome *outcome)
{
    Pass *pass = context;
    bool is_stored = outcome->status == STORE_OK;
    while (pass->groups) {
        QueueGroup *group = pass->groups;
        pass->groups = group->next;
        if (is_stored) {
            queue_group_launch(matchmaking.server, group);
        } else {
            queue_group_free(group);
        }
    }
    if (is_stored) {
        matchmaking.dismissed += pass->dismissed;
        matchmaking.unaddressed += pass->unaddressed;
    } else {
        matchmaking.reachable_since = clock_steady();
    }
    end_pass(pass);
}

static void claim_groups(void *context)
{
    Pass *pass = context;
    bool has_work = pass->needs_sweep;
    for (const WaitingLine *line = pass->survey.lines; line; line = line->next) {
        has_work |= line->group_count > 0;
    }
    if (pass->grouping_seconds > 0) {
        histogram_add(&matchmaking.grouping, pass->grouping_seconds);
    }
    Server *server = matchmaking.server;
    if (!has_work || !server_takes_work(server) ||
        !store_submit(server_store(server), STORE_WRITE, write_claims, after_claims, pass)) {
        end_pass(pass);
    }
}

static void after_reading(void *context, const StoreOutcome *outcome)
{
    Pass *pass = context;
    if (outcome->status != STORE_OK) {
        matchmaking.reachable_since = clock_steady();
        end_pass(pass);
        return;
    }
    queue_studio_abort(matchmaking.server, pass->given_up);
    matchmaking.waiting.size = 0;
    for (const WaitingLine *line = pass->survey.lines; line; line = line->next) {
        buffer_printf(&matchmaking.waiting, "fracas_queue_waiting_players{queue=\"%s\"} %d\n",
                      line->name, line->players);
    }
    matchmaking.is_busy |= pass->survey.lines || pass->needs_sweep;
    Workers *workers = server_workers(matchmaking.server);
    if (!pass->survey.lines || pass->most_groups <= 0 ||
        !workers_submit(workers, LANE_SHORT, make_groups, claim_groups, pass)) {
        claim_groups(pass);
    }
}

static void begin_pass(uv_timer_t *timer)
{
    (void)timer;
    Server *server = matchmaking.server;
    if (server_is_stopping(server)) {
        return;
    }
    Pass *pass = &matchmaking.pass;
    *pass = (Pass){.reachable_for = clock_steady() - matchmaking.reachable_since,
                   .most_groups = MOST_LAUNCHES - queue_group_count()};
    matchmaking.is_passing = true;
    matchmaking.is_busy = false;
    if (!store_submit(server_store(server), STORE_READ, read_queues, after_reading, pass)) {
        end_pass(pass);
    }
}

void matchmaking_start(Server *server)
{
    matchmaking.server = server;
    matchmaking.reachable_since = clock_steady();
    uv_timer_init(server_loop(server), &matchmaking.timer);
    uv_timer_start(&matchmaking.timer, begin_pass, BUSY_MILLISECONDS, 0);
}

void matchmaking_stop(void)
{
    if (matchmaking.server) {
        uv_close((uv_handle_t *)&matchmaking.timer, NULL);
    }
    buffer_free(&matchmaking.waiting);
}

void matchmaking_notice_entry(int players)
{
    matchmaking.entered += players;
    matchmaking.is_busy = true;
    if (!matchmaking.is_passing && uv_timer_get_due_in(&matchmaking.timer) > BUSY_MILLISECONDS) {
        uv_timer_start(&matchmaking.timer, begin_pass, BUSY_MILLISECONDS, 0);
    }
}

void matchmaking_write_metrics(Buffer *out)
{
    metrics_describe(out, "fracas_queue_waiting_players", "gauge",
                     "Players who wait, at all replicas, in each queue that has any.");
    if (matchmaking.waiting.size > 0) {
        buffer_append(out, matchmaking.waiting.data, matchmaking.waiting.size);
    }
    metrics_counter(out, "fracas_queue_entered_players_total", "Players who entered a queue.",
                    matchmaking.entered);
    metrics_counter(
        out, "fracas_queue_dismissed_entries_total",
        "Entries that vanished or took a seat elsewhere, or that a change of their queue shut out.",
        matchmaking.dismissed);
    metrics_counter(out, "fracas_queue_unaddressed_matches_total",
                    "Matches for which the studio gave no address.", matchmaking.unaddressed);
    queue_group_write_metrics(out);
    metrics_describe(out, "fracas_queue_grouping_seconds", "histogram",
                     "How long the matchmaker takes over all who wait.");
    metrics_histogram(out, "fracas_queue_grouping_seconds", "", &matchmaking.grouping);
}
