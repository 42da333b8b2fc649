/* Downloading a session's replay, and running it again. */
#include "content/run_setup.h"
#include "handlers.h"
#include "server/stored_file.h"
#include "session_record.h"
#include "trainer/session/replay.h"

static const char size_query[] =
    "SELECT length(file) AS size FROM session_replays WHERE session = $1";

/* For a session that has been found. False after replying 409. */
static bool read_file(Request *request, Database *database, const SessionRecord *record,
                      Bytes *file)
{
    const Row *row = database_query(database, "SELECT file FROM session_replays WHERE session = $1",
                                    sql_text(record->id));
    if (!row) {
        reply_problem(request, 409, "This session has no replay: %s.",
                      record->ended_at ? "a crash cut it off" : "it is not over yet");
        return false;
    }
    *file = row_bytes(row, "file");
    return true;
}

static void read_download(Request *request, Database *database, void *state)
{
    (void)state;
    SessionRecord record;
    Bytes file;
    if (session_record_find(request, database, &record) &&
        read_file(request, database, &record, &file)) {
        const char *name = region_format(request_region(request), "%s.fracas", record.id);
        buffer_append(reply_download(request, "application/octet-stream", name), file.data,
                      file.size);
    }
}

void download_session_replay(Request *request)
{
    request_read_file(request, size_query, read_download, NULL, NULL);
}

typedef struct {
    Bytes file;
    int64_t stored_score;
} Verification;

static void run_again(Request *request, void *state)
{
    const Verification *verification = state;
    SessionReplay replay;
    RunDefinition definition;
    Fault fault;
    if (!session_replay_read(verification->file, &replay, &fault) ||
        !run_setup_read(replay.setup, request_region(request), &definition, &fault)) {
        reply_problem(request, 409, "%s", fault.detail);
        return;
    }
    SessionOutcome outcome = session_replay_run(&replay, definition);
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_bool(writer, "verified",
                    outcome.score == verification->stored_score &&
                        outcome.hash == replay.outcome.hash);
    json_write_int(writer, "score", outcome.score);
    json_write_int(writer, "recorded_score", verification->stored_score);
    json_write_hash(writer, "hash", outcome.hash);
    json_write_hash(writer, "recorded_hash", replay.outcome.hash);
    json_end_object(writer);
}

static void start_running(Request *request, void *state)
{
    request_work(request, LANE_LONG, run_again, NULL, state);
}

static void read_for_verifying(Request *request, Database *database, void *state)
{
    Verification *verification = state;
    SessionRecord record;
    Bytes file;
    if (session_record_find(request, database, &record) &&
        trainee_require_owner(request, record.trainee, "session") &&
        read_file(request, database, &record, &file)) {
        uint8_t *copy = REGION_ARRAY(request_region(request), uint8_t, file.size);
        verification->file = (Bytes){memcpy(copy, file.data, file.size), file.size};
        verification->stored_score = record.stats.score;
    }
}

void verify_session(Request *request)
{
    request_read_file(request, size_query, read_for_verifying, start_running,
                      REQUEST_NEW(request, Verification));
}
