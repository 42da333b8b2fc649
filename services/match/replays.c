/* Downloading and verifying replays. */
#include "content/verify.h"
#include "handlers.h"
#include "lookup.h"
#include "server/stored_file.h"

static void read_replay(Request *request, Database *database, void *state)
{
    (void)state;
    StoredMatch stored;
    if (!lookup_stored(request, database, PART_REPLAY, &stored)) {
        return;
    }
    LogEnd end;
    if (event_log_find_end(database, request_parameter(request, "id"), &end)) {
        reply_problem(request, 404, "A reported match has no replay: its own server played it.");
    } else if (!match_state_is_over(stored.state)) {
        reply_problem(request, 409, "The match is still live. It has a replay once it is over.");
    } else if (stored.part.size == 0) {
        reply_problem(request, 404, "This match has no replay, since a crash ended it.");
    } else {
        const char *file_name =
            region_format(request_region(request), "%s.fracas", request_parameter(request, "id"));
        Buffer *body = reply_download(request, "application/octet-stream", file_name);
        buffer_append(body, stored.part.data, stored.part.size);
    }
}

void download_replay(Request *request)
{
    if (lookup_check_query(request)) {
        request_read_file(request, "SELECT length(file) AS size FROM replays WHERE match_id = $1",
                          read_replay, NULL, NULL);
    }
}

static void run_again(Request *request, void *state)
{
    (void)state;
    Verification verification;
    Fault fault;
    if (!verify_replay_file(request_bytes(request), &verification, &fault)) {
        reply_problem(request, 422, "%s", fault.detail);
        return;
    }
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_bool(writer, "verified", !verification.verdict.problem);
    json_write_hash(writer, "hash", verification.verdict.hash);
    json_write_hash(writer, "recorded_hash", verification.recorded_hash);
    json_write_text(writer, "problem", verification.verdict.problem);
    json_end_object(writer);
}

void verify_replay(Request *request)
{
    request_work(request, LANE_LONG, run_again, NULL, NULL);
}
