#include "saved_report.h"

#include "archive.h"
#include "document.h"
#include "event_log.h"
#include "json/parse.h"

/* The side, rank and points of each standing of each finished round, which every version writes. */
static json_t *finished_rounds(Bytes document)
{
    Fault ignored;
    json_t *match = json_parse(document, JSON_DEFAULT_DEPTH, &ignored);
    json_t *results = json_array();
    size_t index, place;
    const json_t *round, *standing;
    json_array_foreach (json_object_get(match, "rounds"), index, round) {
        const char *state = json_string_value(json_object_get(round, "state"));
        if (!state || strcmp(state, "finished") != 0) {
            break;
        }
        json_array_foreach (json_object_get(round, "standings"), place, standing) {
            json_array_append(results, json_object_get(standing, "side"));
            json_array_append(results, json_object_get(standing, "rank"));
            json_array_append(results, json_object_get(standing, "points"));
        }
    }
    json_decref(match);
    return results;
}

static bool has_stored_results(Database *database, const Game *game)
{
    StoredMatch stored;
    if (!archive_find(database, game->id, PART_DOCUMENT, &stored)) {
        return false;
    }
    Buffer document = {0};
    document_write_match(&(JsonWriter){.buffer = &document}, game);
    json_t *before = finished_rounds(stored.part);
    json_t *now = finished_rounds(buffer_bytes(&document));
    bool is_same = json_equal(before, now);
    json_decref(before);
    json_decref(now);
    buffer_free(&document);
    return is_same;
}

Game *saved_report_restore(Database *database, const char *id, Fault *fault)
{
    Game *game = event_log_restore(database, id, fault);
    LogEnd end;
    if (!game || (event_log_find_end(database, id, &end) &&
                  end.last_directive == game->reported->directive_count &&
                  has_stored_results(database, game))) {
        return game;
    }
    fault_set(fault, "",
              "Under this version's rules, its events give other results or directives.");
    game_release(game);
    return NULL;
}

double saved_report_silence(Database *database, const char *id)
{
    const Row *row = database_query(
        database, "SELECT request FROM reported_matches WHERE match_id = $1", sql_text(id));
    Fault ignored;
    json_t *request = row ? json_parse(row_bytes(row, "request"), JSON_MAX_DEPTH, &ignored) : NULL;
    double seconds = json_number_value(json_object_get(request, "silence_seconds"));
    json_decref(request);
    return seconds;
}
