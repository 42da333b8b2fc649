#include "queue_group.h"

#include "base/memory.h"
#include "base/text.h"
#include "identity.h"
#include "launch.h"
#include "queue_studio.h"
#include "runtime/log.h"
#include "seats.h"

enum {
    CLAIM_MILLISECONDS = 15000,
    RETRY_MILLISECONDS = 2000, /* After a match could not be made. */
};

static struct {
    int under_way;
    uint64_t matches;
    uint64_t players;
    uint64_t bots;
    uint64_t failures;
    double waited;
} launches;

void queue_group_free(QueueGroup *group)
{
    json_decref(group->request);
    region_free(&group->region);
    free(group);
}

/* ---- The claim ---- */

static bool add_entry(const QueueChange *change, const WaitingLine *line, const TeamParty *party,
                      int place, QueueGroup *group)
{
    Database *database = change->database;
    int64_t entry = line->numbers[party->entry];
    const Row *rows = database_query(database,
                                     "SELECT player, rating FROM queue_players"
                                     " WHERE entry = $1 AND state = 'waiting' ORDER BY joined",
                                     sql_int(entry));
    int count = 0;
    for (const Row *row = rows; row && count < party->size; row = row->next, count++) {
        const char *id = region_text(&group->region, row_text(row, "player"));
        if (seats_live_match(database, id)) {
            queue_players_withdraw(change, entry, "left");
            return false;
        }
        const char *name = identity_read(database, id).name;
        char *short_name = REGION_ARRAY(&group->region, char, NAME_SIZE);
        text_copy(short_name, NAME_SIZE, name);
        group->players[group->player_count++] =
            (QueuedPlayer){id, short_name, party->team, row_real(row, "rating"), place};
        group->waited += line->entries[party->entry].waited;
    }
    return count == party->size;
}

QueueGroup *queue_group_claim(const QueueChange *change, const WaitingLine *line,
                              const Grouping *grouping)
{
    QueueGroup *group = NEW(QueueGroup);
    for (int i = 0; i < grouping->count; i++) {
        if (!add_entry(change, line, &grouping->parties[i], i, group)) {
            queue_group_free(group);
            return NULL;
        }
    }
    QueueChange own = queue_change_begin(change->database);
    for (int i = 0; i < grouping->count; i++) {
        database_run(own.database,
                     "UPDATE queue_players SET state = 'starting', claim = $2, revision = $2,"
                     " due_at = $3 WHERE entry = $1",
                     sql_int(line->numbers[grouping->parties[i].entry]), sql_int(own.revision),
                     sql_int(own.now + CLAIM_MILLISECONDS));
    }
    const Queue *queue = &line->queue;
    group->claim = own.revision;
    group->queue_name = region_text(&group->region, line->name);
    group->source = queue->source;
    group->address_seconds = queue->address_seconds;
    group->bot_skill = queue_bot_skill(queue, group->players, group->player_count);
    group->seats = teams_seats(queue->layout);
    group->request = queue_match_request(queue, group->players, group->player_count);
    return group;
}

/* ---- The launch ---- */

/* In the transaction that stores the match. A hosted one has seated the players, and that says all
 * that there is to say of them. */
static bool write_placement(Database *database, const char *match_id, void *context)
{
    QueueGroup *group = context;
    QueueChange change = queue_change_begin(database);
    int64_t placed = database_run(
        database,
        group->source == SOURCE_HOSTED
            ? "UPDATE queue_players SET state = 'idle', entry = NULL, claim = NULL, reason = NULL,"
              " revision = $2 WHERE state = 'starting' AND claim = $1"
            : "UPDATE queue_players SET reason = NULL, revision = $2"
              " WHERE state = 'starting' AND claim = $1",
        sql_int(group->claim), sql_int(change.revision));
    if (placed != group->player_count) {
        group->has_lost_players = !database_failed(database);
        return false;
    }
    if (group->source == SOURCE_REPORTED) {
        queue_studio_announce(&change, group, match_id);
    }
    return true;
}

static bool write_release(Database *database, void *context)
{
    const QueueGroup *group = context;
    QueueChange change = queue_change_begin(database);
    database_run(database,
                 "UPDATE queue_players SET state = 'waiting', claim = NULL, revision = $2,"
                 " reason = $3, due_at = $4 WHERE state = 'starting' AND claim = $1",
                 sql_int(group->claim), sql_int(change.revision),
                 sql_text(group->has_lost_players ? NULL : "no_match"),
                 sql_int(group->has_lost_players ? 0 : change.now + RETRY_MILLISECONDS));
    queue_players_withdraw_split(&change);
    return true;
}

static void end_launch(void *group, const StoreOutcome *outcome)
{
    (void)outcome; /* A claim that was not released lapses. */
    launches.under_way--;
    queue_group_free(group);
}

static void after_launch(void *context, const Built *built)
{
    QueueGroup *group = context;
    if (built->game) {
        launches.matches++;
        launches.players += group->player_count;
        launches.bots += group->seats - group->player_count;
        launches.waited += group->waited;
        log_info("queue made a match", LOG_TEXT("queue", group->queue_name),
                 LOG_TEXT("match", built->game->id));
        end_launch(group, NULL);
        return;
    }
    if (!group->has_lost_players) {
        launches.failures++;
        log_warning("a queue cannot make its match", LOG_TEXT("queue", group->queue_name),
                    LOG_TEXT("cause", built->fault.detail));
    }
    store_submit(server_store(group->server), STORE_MUST_KEEP, write_release, end_launch, group);
}

void queue_group_launch(Server *server, QueueGroup *group)
{
    LaunchPlayer *seated = REGION_ARRAY(&group->region, LaunchPlayer, group->player_count);
    for (int i = 0; i < group->player_count; i++) {
        const QueuedPlayer *player = &group->players[i];
        seated[i] = (LaunchPlayer){player->id, player->name, player->team};
    }
    group->server = server;
    launches.under_way++;
    match_launch(server,
                 (Launch){
                     .request = group->request,
                     .players = seated,
                     .player_count = group->source == SOURCE_HOSTED ? group->player_count : 0,
                     .write = write_placement,
                     .done = after_launch,
                     .context = group,
                 });
}

int queue_group_count(void)
{
    return launches.under_way;
}

void queue_group_write_metrics(Buffer *out)
{
    metrics_counter(out, "fracas_queue_matches_total", "Matches that the queues made.",
                    launches.matches);
    metrics_counter(out, "fracas_queue_matched_players_total", "People in those matches.",
                    launches.players);
    metrics_counter(out, "fracas_queue_bots_total", "Bots in those matches.", launches.bots);
    metrics_describe(out, "fracas_queue_waited_seconds_total", "counter",
                     "How long those people had waited.");
    buffer_printf(out, "fracas_queue_waited_seconds_total %.3f\n", launches.waited);
    metrics_counter(out, "fracas_queue_failures_total", "Matches that a queue could not make.",
                    launches.failures);
}
