#include "announcements.h"

#include "options.h"
#include "json/parse.h"

static Webhooks *webhooks;

bool announcements_start(Server *server, Fault *fault)
{
    if (!match_options.webhooks.url) {
        return true;
    }
    webhooks = webhooks_start(server, &match_options.webhooks, fault);
    return webhooks != NULL;
}

void announcements_stop(Server *server)
{
    (void)server;
    if (webhooks) {
        webhooks_stop(webhooks);
        webhooks = NULL;
    }
}

void announcements_write_metrics(Server *server, Buffer *out)
{
    (void)server;
    if (webhooks) {
        webhooks_write_metrics(webhooks, out);
    }
}

bool announcements_are_sent(void)
{
    return match_options.webhooks.url != NULL;
}

void announcements_add_event(Database *database, WebhookEvent event)
{
    if (webhooks) {
        webhooks_add(webhooks, database, event);
    }
}

static bool is_finished(const json_t *round)
{
    const char *state = json_string_value(json_object_get(round, "state"));
    return state && strcmp(state, "finished") == 0;
}

static void add_round(Database *database, const char *id, int64_t index, const json_t *round)
{
    Buffer data = {0};
    JsonWriter writer = {.buffer = &data};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "match_id", id);
    json_write_int(&writer, "index", index);
    json_write_value(&writer, "round", round);
    json_end_object(&writer);
    webhooks_add(webhooks, database, (WebhookEvent){"round.finished", id, buffer_bytes(&data)});
    buffer_free(&data);
}

/* The count is kept in the database, so it is right whichever earlier writes took effect. */
static void add_new_rounds(Database *database, const MatchRecord *record)
{
    const Row *row = database_query(database, "SELECT rounds_announced FROM matches WHERE id = $1",
                                    sql_text(record->id));
    if (!row) {
        return;
    }
    Fault never;
    json_t *match = json_parse(buffer_bytes(&record->document), JSON_DEFAULT_DEPTH, &never);
    const json_t *rounds = json_object_get(match, "rounds");
    int64_t index = row_int(row, "rounds_announced");
    for (; is_finished(json_array_get(rounds, (size_t)index)); index++) {
        add_round(database, record->id, index, json_array_get(rounds, (size_t)index));
    }
    json_decref(match);
    database_run(database,
                 "UPDATE matches SET rounds_announced = $2 WHERE id = $1 AND rounds_announced < $2",
                 sql_text(record->id), sql_int(index));
}

void announcements_add(Database *database, const MatchRecord *record)
{
    if (!webhooks) {
        return;
    }
    add_new_rounds(database, record);
    if (match_state_is_over(record->state)) {
        const char *type = record->state == MATCH_FINISHED ? "match.finished" : "match.aborted";
        webhooks_add(webhooks, database,
                     (WebhookEvent){type, record->id, buffer_bytes(&record->document)});
    }
}
