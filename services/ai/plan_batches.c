/* POST /v1/plans/batch. Every long worker takes agents from one list, in two rounds: a brief
 * attempt for each, and then a share of the remaining time for those that are still open. So one
 * hard agent costs the easy ones nothing. */
#include <stdatomic.h>
#include <stdlib.h>

#include "options.h"
#include "planner.h"
#include "planning.h"
#include "runtime/clock.h"

enum {
    MOST_REPLY_BYTES = 64 * 1024 * 1024,
    AGENTS_WORTH_A_THREAD = 16, /* In the brief round. */
};

typedef struct {
    Buffer text;
    double spent_seconds;
    bool is_done;
} Outcome;

typedef struct {
    Request *request;
    Planning planning;
    Outcome *outcomes;
    atomic_llong reply_bytes;
    double seconds_left;

    /* The round under way. */
    int patience;
    int *agents;
    int agent_count;
    atomic_int next;
    int hand_count;
    int busy_hands;
    double longest_seconds;
} Batch;

/* One worker's part in a round. */
typedef struct {
    Batch *batch;
    double seconds;
} Hand;

static bool has_too_much_to_say(const Batch *batch)
{
    return batch->reply_bytes > MOST_REPLY_BYTES;
}

static void attempt_agent(Batch *batch, Attempt attempt)
{
    Outcome *outcome = &batch->outcomes[attempt.agent];
    long long bytes_before = (long long)outcome->text.size;
    JsonWriter writer = {.buffer = &outcome->text};
    outcome->text.size = 0;
    attempt.spent_seconds = outcome->spent_seconds;
    outcome->is_done = planning_attempt(&batch->planning, &attempt, &writer);
    outcome->spent_seconds = attempt.spent_seconds;
    batch->reply_bytes += (long long)outcome->text.size - bytes_before;
}

static void work_through_agents(void *context)
{
    Hand *hand = context;
    Batch *batch = hand->batch;
    double start = clock_steady();
    Attempt attempt = {
        .workspace = planning_workspace((size_t)ai_options.max_plan_bytes),
        .patience = batch->patience,
    };
    for (int at = batch->next++; at < batch->agent_count; at = batch->next++) {
        attempt.agent = batch->agents[at];
        attempt.seconds = batch->seconds_left - (clock_steady() - start);
        if (batch->patience == PATIENCE_FULL) {
            int turns_left = (batch->agent_count - at - 1) / batch->hand_count + 1;
            attempt.seconds /= turns_left;
        }
        if ((batch->patience == PATIENCE_FULL && attempt.seconds <= 0) ||
            server_is_stopping(batch->planning.server) || has_too_much_to_say(batch)) {
            break;
        }
        attempt_agent(batch, attempt);
    }
    free(attempt.workspace.memory);
    hand->seconds = clock_steady() - start;
}

static void write_outcomes(Request *request, void *state)
{
    const Batch *batch = state;
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_begin_array(writer, "plans");
    for (int i = 0; i < batch->planning.asked.agent_count; i++) {
        json_write_raw(writer, NULL, buffer_bytes(&batch->outcomes[i].text));
        buffer_free(&batch->outcomes[i].text);
    }
    json_end_array(writer);
    json_end_object(writer);
}

static void start_round(Request *request, void *state);

static void end_hand(void *context)
{
    const Hand *hand = context;
    Batch *batch = hand->batch;
    if (hand->seconds > batch->longest_seconds) {
        batch->longest_seconds = hand->seconds;
    }
    if (--batch->busy_hands == 0) {
        batch->seconds_left -= batch->longest_seconds;
        request_resume(batch->request, start_round, batch);
    }
}

static void deal_hands(Request *request, Batch *batch)
{
    Workers *workers = server_workers(batch->planning.server);
    int wanted = batch->patience == PATIENCE_FULL ? batch->agent_count
                                                  : 1 + batch->agent_count / AGENTS_WORTH_A_THREAD;
    batch->hand_count = min_int(workers_thread_count(workers), wanted);
    batch->next = 0;
    for (int i = 0; i < batch->hand_count; i++) {
        Hand *hand = REQUEST_NEW(request, Hand);
        hand->batch = batch;
        batch->busy_hands +=
            workers_submit(workers, LANE_LONG, work_through_agents, end_hand, hand);
    }
    if (batch->busy_hands > 0) {
        request_suspend(request);
    } else {
        reply_problem(request, 503, "Too many jobs are waiting for a worker (--max-queued-jobs).");
    }
}

static void start_round(Request *request, void *state)
{
    Batch *batch = state;
    if (has_too_much_to_say(batch)) {
        Fault fault;
        fault_set(&fault, "/agents", "The reply would be over %d bytes. Send fewer agents at once.",
                  MOST_REPLY_BYTES);
        reply_fault(request, 422, &fault);
        return;
    }
    if (!planning_check_running(request)) {
        return;
    }
    batch->agent_count = 0;
    for (int i = 0; i < batch->planning.asked.agent_count; i++) {
        if (!batch->outcomes[i].is_done) {
            batch->agents[batch->agent_count++] = i;
        }
    }
    if (batch->agent_count == 0 || batch->patience == PATIENCE_FULL) {
        request_work(request, LANE_SHORT, write_outcomes, NULL, batch);
    } else {
        batch->patience = batch->patience == PATIENCE_BRIEF ? PATIENCE_FULL : PATIENCE_BRIEF;
        deal_hands(request, batch);
    }
}

static void free_outcomes(Request *request, void *state)
{
    (void)request;
    const Batch *batch = state;
    for (int i = 0; i < batch->planning.asked.agent_count; i++) {
        buffer_free(&batch->outcomes[i].text);
    }
}

static void read_batch(Request *request, void *state)
{
    Batch *batch = state;
    if (planning_read(request, &batch->planning, true)) {
        size_t count = (size_t)batch->planning.asked.agent_count;
        batch->outcomes = REGION_ARRAY(request_region(request), Outcome, count);
        batch->agents = REGION_ARRAY(request_region(request), int, count);
        batch->seconds_left = batch->planning.asked.budget.seconds;
        request_finally(request, free_outcomes, batch);
    }
}

static void start_reading(Request *request, void *batch)
{
    request_work(request, LANE_SHORT, read_batch, start_round, batch);
}

void create_plans(Request *request)
{
    Batch *batch = REQUEST_NEW(request, Batch);
    batch->request = request;
    planning_begin(request, &batch->planning, start_reading, batch);
}
