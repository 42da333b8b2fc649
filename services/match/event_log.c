#include "event_log.h"

#include "content/report.h"
#include "json/parse.h"

void event_log_begin(Database *database, const Game *game)
{
    database_run(
        database,
        "INSERT INTO reported_matches (match_id, request, created_at, seq) VALUES ($1, $2, $3, 0)",
        sql_text(game->id), sql_text(game->resolved_request), sql_int(game->created_at));
}

static bool names_stranger(const Reported *reported, const json_t *event, const char *member)
{
    const char *id = json_string_value(json_object_get(event, member));
    return id && reported_seat_of(reported, id) == NOBODY;
}

/* Events that came after the match's end may name people who were never in it, and whom an erasure
 * would therefore miss. Nothing is restored from the last batch, so it can do without them. */
static void write_without_strangers(const Reported *reported, Bytes body, Buffer *out)
{
    Fault never;
    json_t *batch = json_parse(body, JSON_MAX_DEPTH, &never);
    size_t index;
    json_t *event;
    json_array_foreach (json_object_get(batch, "events"), index, event) {
        if (names_stranger(reported, event, "player")) {
            json_object_del(event, "player");
            json_object_del(event, "name");
        }
        if (names_stranger(reported, event, "victim")) {
            json_object_del(event, "victim");
        }
    }
    json_write_value(&(JsonWriter){.buffer = out}, NULL, batch);
    json_decref(batch);
}

void event_log_append(Database *database, const Game *game, Bytes batch,
                      const Consequences *consequences)
{
    SqlValue id = sql_text(game->id);
    SqlValue seq = sql_int(game->reported->seq);
    Buffer last = {0};
    if (game->reported->is_finished && consequences->ignored.size > 0) {
        write_without_strangers(game->reported, batch, &last);
        batch = buffer_bytes(&last);
    }
    database_run(database, "INSERT INTO event_batches (match_id, seq, body) VALUES ($1, $2, $3)",
                 id, seq, sql_blob(batch));
    buffer_free(&last);
    database_run(database, "UPDATE reported_matches SET seq = $2 WHERE match_id = $1", id, seq);

    const NumberedDirective *directives = (const NumberedDirective *)consequences->directives.data;
    Buffer document = {0};
    for (size_t i = 0; i < consequences->directives.size / sizeof *directives; i++) {
        document.size = 0;
        directive_write(&(JsonWriter){.buffer = &document}, game->reported, &directives[i]);
        database_run(
            database,
            "INSERT INTO directives (match_id, number, seq, document) VALUES ($1, $2, $3, $4)", id,
            sql_int(directives[i].number), sql_int(directives[i].seq),
            sql_text_bytes(buffer_bytes(&document)));
    }
    buffer_free(&document);
}

bool event_log_find_end(Database *database, const char *id, LogEnd *end)
{
    const Row *row = database_query(
        database,
        "SELECT seq, (SELECT MAX(number) FROM directives WHERE match_id = $1) AS last_directive"
        " FROM reported_matches WHERE match_id = $1",
        sql_text(id));
    *end = row ? (LogEnd){row_int(row, "seq"), row_int(row, "last_directive")} : (LogEnd){0};
    return row != NULL;
}

int64_t event_log_directives_before(Database *database, const char *id, int64_t seq, LogEnd end)
{
    const Row *first = database_query(database,
                                      "SELECT number FROM directives WHERE match_id = $1 AND seq "
                                      ">= $2 ORDER BY seq, number LIMIT 1",
                                      sql_text(id), sql_int(seq));
    return first ? row_int(first, "number") - 1 : end.last_directive;
}

const Row *event_log_directives(Database *database, const char *id, int64_t after, int limit)
{
    return database_query(database,
                          "SELECT number, document FROM directives WHERE match_id = $1 AND number "
                          "> $2 ORDER BY number LIMIT $3",
                          sql_text(id), sql_int(after), sql_int(limit));
}

static bool apply_stored_batch(Reported *reported, Bytes body, Fault *fault)
{
    Region region = {0};
    Batch batch = {0};
    Consequences consequences = {0};
    json_t *document = json_parse(body, JSON_MAX_DEPTH, fault);
    bool is_applied = document && json_decode(&batch_shape, document, &batch, &region, fault) &&
                      reported_apply(reported, batch.events, batch.event_count, &consequences,
                                     fault) == REPORT_TAKEN;
    json_decref(document);
    consequences_free(&consequences);
    region_free(&region);
    return is_applied;
}

Game *event_log_restore(Database *database, const char *id, Fault *fault)
{
    fault_set(fault, "", "Its events cannot be read.");
    const Row *row = database_query(
        database, "SELECT request, created_at FROM reported_matches WHERE match_id = $1",
        sql_text(id));
    json_t *request = row ? json_parse(row_bytes(row, "request"), JSON_MAX_DEPTH, fault) : NULL;
    Game *game = request ? game_create(request, fault) : NULL;
    json_decref(request);

    bool is_restored = game && game_begin(game, builtin_catalog, fault);
    const Row *batch = database_query(
        database, "SELECT body FROM event_batches WHERE match_id = $1 ORDER BY seq", sql_text(id));
    for (; batch && is_restored; batch = batch->next) {
        is_restored = apply_stored_batch(game->reported, row_bytes(batch, "body"), fault);
    }
    if (!is_restored || database_failed(database)) {
        game_release(game);
        return NULL;
    }
    game_resume(game, id, row_int(row, "created_at"));
    return game;
}
