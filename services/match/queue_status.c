#include "queue_status.h"

#include <math.h>

#include "identity.h"
#include "lookup.h"
#include "options.h"
#include "queue_players.h"
#include "queue_studio.h"
#include "queues.h"
#include "seats.h"

static const char *const state_names[STATUS_COUNT] = {"idle", "waiting", "starting", "matched"};

static void read_entry(Database *database, const Row *row, QueueStatus *status)
{
    status->queue = row_text(row, "queue");
    status->entry = row_int(row, "entry");
    status->entered_at = row_int(row, "entered_at");
    Queue queue;
    if (status->state == STATUS_WAITING &&
        queues_find(database, status->queue, database_region(database), &queue) == QUEUE_FOUND &&
        queue.has_bots) {
        status->bots_at = status->entered_at + (int64_t)(queue.fill_seconds * 1000);
    }
}

static void read_row(Database *database, const char *player, const Row *row, QueueStatus *status)
{
    while (strcmp(state_names[status->state], row_text(row, "state")) != 0 &&
           status->state < STATUS_STARTING) {
        status->state++;
    }
    status->reason = row_text(row, "reason");
    status->party = row_text(row, "party");
    status->members = status->party ? queue_players_of_party(database, status->party) : NULL;

    bool is_idle = status->state == STATUS_IDLE;
    double span = is_idle ? match_options.party_idle_seconds : match_options.queue_vanish_seconds;
    int64_t unseen_for = database_now(database) - row_int(row, "seen_at");
    status->wants_sighting = (double)unseen_for >= span * 1000 / SIGHTINGS_IN_SPAN;

    if (!is_idle) {
        read_entry(database, row, status);
    } else if (queue_studio_admit(database, row_text(row, "match_id"), player, &status->address,
                                  &status->ticket)) {
        status->match_id = row_text(row, "match_id");
    }
}

QueueStatus queue_status_read(Database *database, const char *player)
{
    QueueStatus status = {STATUS_IDLE};
    const Row *row =
        database_query(database,
                       "SELECT state, reason, seen_at, party, queue, entry, entered_at, match_id"
                       " FROM queue_players WHERE player = $1",
                       sql_text(player));
    if (row) {
        read_row(database, player, row, &status);
    }
    if (status.state == STATUS_IDLE && !status.match_id) {
        status.match_id = seats_live_match(database, player);
    }
    if (status.match_id) {
        status.state = STATUS_MATCHED;
        status.reason = NULL;
    }
    return status;
}

static void write_seconds(JsonWriter *writer, const char *key, bool applies, int64_t milliseconds)
{
    json_write_double(writer, key, applies ? fmax((double)milliseconds, 0) / 1000 : NAN);
}

static void write_match(JsonWriter *writer, const QueueStatus *status)
{
    if (!status->match_id) {
        json_write_null(writer, "match");
        return;
    }
    json_begin_object(writer, "match");
    json_write_text(writer, "id", status->match_id);
    json_write_text(writer, "source",
                    match_source_names[status->address ? SOURCE_REPORTED : SOURCE_HOSTED]);
    json_write_text(writer, "address", status->address);
    json_write_text(writer, "ticket", status->ticket);
    json_end_object(writer);
}

static void write_party(JsonWriter *writer, Database *database, const QueueStatus *status)
{
    if (!status->members) {
        json_write_null(writer, "party");
        return;
    }
    json_begin_object(writer, "party");
    json_write_text(writer, "code", status->party);
    json_write_text(writer, "leader", row_text(status->members, "player"));
    json_begin_array(writer, "members");
    for (const Row *row = status->members; row; row = row->next) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "id", row_text(row, "player"));
        json_write_text(writer, "name", identity_read(database, row_text(row, "player")).name);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void queue_status_write(JsonWriter *writer, const char *key, Database *database,
                        const QueueStatus *status, int64_t now)
{
    json_begin_object(writer, key);
    json_write_text(writer, "state", state_names[status->state]);
    json_write_text(writer, "reason", status->reason);
    json_write_text(writer, "queue", status->queue);
    write_seconds(writer, "waited_seconds", status->queue != NULL, now - status->entered_at);
    write_seconds(writer, "bots_in_seconds", status->bots_at != 0, status->bots_at - now);
    write_match(writer, status);
    write_party(writer, database, status);
    json_end_object(writer);
}

void queue_status_reply(Request *request, Database *database)
{
    QueueStatus status = queue_status_read(database, request_caller(request).subject);
    queue_status_write(reply_json(request, 200), NULL, database, &status, database_now(database));
}

bool queue_status_require_player(Request *request)
{
    if (!lookup_check_has_token(request)) {
        return false;
    }
    return request_caller(request).role == ROLE_PLAYER ||
           reply_problem(request, 403,
                         "Only a player can queue. Get a token from POST /v1/players, and send it "
                         "as \"Authorization: Bearer ...\", or as the ticket of a stream.");
}
