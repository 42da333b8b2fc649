/* A player enters a queue, asks how it stands, and leaves. */
#include "announcements.h"
#include "identity.h"
#include "matchmaking.h"
#include "options.h"
#include "pool.h"
#include "queue_handlers.h"
#include "queue_players.h"
#include "queue_status.h"
#include "queues.h"

/* ---- Entering ---- */

typedef struct {
    QueueChange change;
    const char *name;
    Queue queue;
    const char *players[MAX_PLAYERS];
    int count;
} Entry;

static bool check_queue(Request *request, const Queue *queue)
{
    if (!queue->is_open) {
        return reply_problem(request, 409, "This queue is closed.");
    }
    return queue->source == SOURCE_HOSTED || announcements_are_sent() ||
           reply_problem(request, 503,
                         "This queue leads to a studio's servers, and the service has no "
                         "--webhook-url to reach them by.");
}

static bool gather_party(Request *request, const QueueStatus *status, Entry *entry)
{
    const char *caller = request_caller(request).subject;
    entry->players[entry->count++] = caller;
    if (!status->members) {
        return true;
    }
    if (strcmp(row_text(status->members, "player"), caller) != 0) {
        return reply_problem(request, 403, "Your party's leader enters the queue for all of you.");
    }
    for (const Row *row = status->members->next; row; row = row->next) {
        if (entry->count == entry->queue.layout.team_size) {
            return reply_problem(request, 409,
                                 "Your party is too large: a team in this queue has room for %d.",
                                 entry->count);
        }
        entry->players[entry->count++] = row_text(row, "player");
    }
    return true;
}

static bool check_player(Request *request, const Entry *entry, const char *player)
{
    Database *database = entry->change.database;
    if (identity_is_banned(database, player)) {
        return reply_problem(request, 403, "The player \"%s\" is banned.", player);
    }
    if (queue_status_read(database, player).state >= STATUS_STARTING) {
        return reply_problem(request, 409, "%s is still in a match.",
                             identity_read(database, player).name);
    }
    return entry->queue.source == SOURCE_HOSTED || strlen(player) < NAME_SIZE ||
           reply_problem(request, 409, "A reported match takes ids of up to %d bytes, not \"%s\".",
                         NAME_SIZE - 1, player);
}

static bool check_room(Request *request, Database *database)
{
    const Row *row = database_query(
        database, "SELECT COUNT(*) AS players FROM queue_players WHERE state = 'waiting'");
    return !row || row_int(row, "players") <= match_options.max_waiting_players ||
           reply_over_limit(request, 503, &match_options.max_waiting_players,
                            "Too many players are waiting in the queues.");
}

static void add_player(const Entry *entry, const char *player)
{
    const QueueChange *change = &entry->change;
    Pool pool;
    pool_open(change->database, entry->queue.rating_pool, &pool);
    queue_players_add(change, player);
    database_run(change->database,
                 "UPDATE queue_players SET state = 'waiting', reason = NULL, match_id = NULL,"
                 " due_at = 0, revision = $2, entry = $2, entered_at = $3, queue = $4, rating = $5"
                 " WHERE player = $1",
                 sql_text(player), sql_int(change->revision), sql_int(change->now),
                 sql_text(entry->name), sql_real(pool_standing(&pool, player).rating.mu));
}

static bool add_entry(Request *request, const QueueStatus *status, Entry *entry)
{
    if (!check_queue(request, &entry->queue) || !gather_party(request, status, entry)) {
        return false;
    }
    for (int i = 0; i < entry->count; i++) {
        if (!check_player(request, entry, entry->players[i])) {
            return false;
        }
        add_player(entry, entry->players[i]);
    }
    return check_room(request, entry->change.database);
}

static void write_entry(Request *request, Database *database, void *state)
{
    Entry *entry = state;
    if (!queues_require(request, database, &entry->queue)) {
        return;
    }
    entry->change = queue_change_begin(database);
    const char *caller = request_caller(request).subject;
    QueueStatus status = queue_status_read(database, caller);
    bool is_settled = status.state >= STATUS_STARTING ||
                      (status.state == STATUS_WAITING && strcmp(status.queue, entry->name) == 0);
    if (is_settled || add_entry(request, &status, entry)) {
        queue_players_note_sighting(&entry->change, caller);
        queue_status_reply(request, database);
    }
}

static void after_entry(Request *request, void *state)
{
    (void)request;
    const Entry *entry = state;
    matchmaking_notice_entry(entry->count);
}

void enter_queue(Request *request)
{
    Entry *entry = REQUEST_NEW(request, Entry);
    entry->name = request_parameter(request, "name");
    if (queue_status_require_player(request)) {
        request_write(request, write_entry, after_entry, entry);
    }
}

/* ---- Asking, which shows that the player is still there ---- */

static void write_sighting(Request *request, Database *database, void *state)
{
    (void)state;
    QueueChange change = queue_change_begin(database);
    queue_players_note_sighting(&change, request_caller(request).subject);
    queue_status_reply(request, database);
}

static void store_any_sighting(Request *request, void *state)
{
    const QueueStatus *status = state;
    if (status->wants_sighting) {
        request_write(request, write_sighting, NULL, NULL);
    }
}

static void read_status(Request *request, Database *database, void *state)
{
    QueueStatus *status = state;
    *status = queue_status_read(database, request_caller(request).subject);
    queue_status_write(reply_json(request, 200), NULL, database, status, database_now(database));
}

void show_queue_status(Request *request)
{
    if (queue_status_require_player(request)) {
        request_read(request, read_status, store_any_sighting, REQUEST_NEW(request, QueueStatus));
    }
}

/* ---- Leaving ---- */

static void write_leaving(Request *request, Database *database, void *state)
{
    (void)state;
    QueueChange change = queue_change_begin(database);
    const char *player = request_caller(request).subject;
    QueueStatus status = queue_status_read(database, player);
    if (status.queue) {
        queue_players_withdraw(&change, status.entry, "left");
    } else if (status.address) {
        database_run(database,
                     "UPDATE queue_players SET match_id = NULL, reason = 'left', revision = $2"
                     " WHERE player = $1",
                     sql_text(player), sql_int(change.revision));
    }
    queue_status_reply(request, database);
}

void leave_queue(Request *request)
{
    if (queue_status_require_player(request)) {
        request_write(request, write_leaving, NULL, NULL);
    }
}
