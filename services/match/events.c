/* POST /v1/matches/{id}/events. A batch is applied to a draft of the match on the store's thread,
 * and the live match takes the draft's place only once that is on disk. */
#include <inttypes.h>

#include "content/report.h"
#include "event_log.h"
#include "handlers.h"
#include "lookup.h"
#include "match_room.h"
#include "options.h"
#include "turns.h"

typedef struct {
    Batch batch;
    Game *game; /* Held. NULL when the match is over. */
    Game draft;
    Consequences consequences;
} Posting;

static void clean_up(Request *request, void *state)
{
    (void)request;
    Posting *posting = state;
    reported_destroy(posting->draft.reported);
    consequences_free(&posting->consequences);
    game_release(posting->game);
}

static void write_ignored(JsonWriter *writer, const Consequences *consequences)
{
    const IgnoredReport *ignored = (const IgnoredReport *)consequences->ignored.data;
    json_begin_array(writer, "ignored");
    for (size_t i = 0; i < consequences->ignored.size / sizeof *ignored; i++) {
        json_begin_object(writer, NULL);
        json_write_int(writer, "seq", ignored[i].seq);
        json_write_text(writer, "reason", ignored[i].reason);
        json_end_object(writer);
    }
    json_end_array(writer);
}

/* Without `after`, a batch is answered with what its own events led to, and so is its retry. */
static void acknowledge(Request *request, Database *database, const Posting *posting,
                        MatchState state)
{
    const char *id = request_parameter(request, "id");
    const Batch *batch = &posting->batch;
    LogEnd end;
    event_log_find_end(database, id, &end);
    int64_t first_seq = batch->event_count > 0 ? batch->events[0].seq : INT64_MAX;
    int64_t after =
        batch->has_after ? batch->after : event_log_directives_before(database, id, first_seq, end);

    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_int(writer, "seq", end.seq);
    json_write_text(writer, "state", match_state_names[state]);
    json_begin_array(writer, "directives");
    for (const Row *row = event_log_directives(database, id, after, MAX_DIRECTIVES_AT_ONCE); row;
         row = row->next) {
        json_write_raw(writer, NULL, row_bytes(row, "document"));
    }
    json_end_array(writer);
    json_write_int(writer, "last_directive", end.last_directive);
    const Reported *reported = posting->draft.reported;
    json_write_seconds(writer, "next_directive_at",
                       reported ? reported_next_directive(reported) : TICK_NEVER);
    write_ignored(writer, &posting->consequences);
    json_end_object(writer);
}

/* A retry of the batch that ended a match is still owed its reply. */
static void answer_for_ended_match(Request *request, Database *database, void *state)
{
    const Posting *posting = state;
    StoredMatch stored;
    LogEnd end;
    if (!lookup_stored(request, database, PART_FRAME, &stored) ||
        !lookup_reported(request, database, &end) || !lookup_check_concluded(request, &stored)) {
        return;
    }
    for (int i = 0; i < posting->batch.event_count; i++) {
        if (posting->batch.events[i].seq > end.seq) {
            reply_problem(request, 409,
                          "The match is already %s, and its last event was %" PRId64 ".",
                          match_state_names[stored.state], end.seq);
            return;
        }
    }
    acknowledge(request, database, posting, stored.state);
}

static void refuse(Request *request, const Reported *reported, ReportOutcome outcome, Fault *fault)
{
    fault_within(fault, "/events");
    if (outcome == REPORT_CONFLICT && strcmp(strrchr(fault->pointer, '/'), "/seq") == 0) {
        reply_fault_with(request, 409, fault, "expected_seq", reported->seq + 1);
    } else {
        reply_fault(request, outcome == REPORT_CONFLICT ? 409 : 422, fault);
    }
}

static void apply_and_store(Request *request, Database *database, void *state)
{
    Posting *posting = state;
    Game *draft = &posting->draft;
    const Batch *batch = &posting->batch;
    int milestones = game_milestones(draft);
    Fault fault;
    ReportOutcome outcome = reported_apply(draft->reported, batch->events, batch->event_count,
                                           &posting->consequences, &fault);
    if (outcome == REPORT_CONFLICT || outcome == REPORT_INVALID) {
        refuse(request, draft->reported, outcome, &fault);
        return;
    }
    if (draft->reported->seq > match_options.max_events) {
        reply_over_limit(request, 422, &match_options.max_events, "The match has too many events.");
        return;
    }
    if (outcome == REPORT_TAKEN) {
        game_follow_events(draft);
        event_log_append(database, draft, request_bytes(request), &posting->consequences);
        if (game_milestones(draft) != milestones) {
            archive_catch_up(database, draft);
        }
    }
    acknowledge(request, database, posting, game_state(draft));
}

static void publish(Request *request, void *state)
{
    Posting *posting = state;
    game_adopt(posting->game, posting->draft.reported, &posting->consequences);
    posting->game->ended_at = posting->draft.ended_at;
    posting->draft.reported = NULL;
    match_room_notice_events(request_server(request), posting->game, &posting->consequences);
}

static void post_in_turn(Request *request, void *state)
{
    Posting *posting = state;
    Game *game = lookup_live_game(request);
    if (!game || !game->reported) {
        request_read(request, answer_for_ended_match, NULL, posting);
        return;
    }
    game->silent_for = 0;
    posting->game = game_hold(game);
    posting->draft = *game;
    posting->draft.reported = reported_copy(game->reported);
    request_finally(request, clean_up, posting);
    request_write(request, apply_and_store, publish, posting);
}

static void read_batch(Request *request, void *state)
{
    Posting *posting = state;
    request_body(request, &batch_shape, &posting->batch);
}

static void wait_for_turn(Request *request, void *state)
{
    turns_take(request, post_in_turn, state);
}

void post_events(Request *request)
{
    request_work(request, LANE_SHORT, read_batch, wait_for_turn, REQUEST_NEW(request, Posting));
}
