/* A request's chain of steps: its handler, and the jobs and waits that follow. */
#include "runtime/log.h"
#include "server/revocations.h"
#include "server/state.h"
#include "json/parse.h"

typedef struct CleanUp {
    struct CleanUp *earlier;
    Step *step;
    void *state;
} CleanUp;

typedef struct {
    Request *request;
    Step *work;
    StoreStep *store_work;
    Step *then;
    void *state;
} Job;

static void end_chain(Request *request)
{
    if (request->reply.status == 0) {
        reply_problem(request, 500, "The route gave no reply. This is a fault in Fracas.");
    }
    for (const CleanUp *clean_up = request->clean_ups; clean_up; clean_up = clean_up->earlier) {
        clean_up->step(request, clean_up->state);
    }
    document_release(request);
    if (request->is_suspended) {
        http_resume(request);
    } else if (request->visit) {
        visit_finish(request);
    }
}

static void run_step(Request *request, Step *step, void *state)
{
    request->is_in_step = true;
    if (step) {
        step(request, state);
    }
    if (request->awaits_lease && !request->is_waiting) {
        request->awaits_lease = false;
        leases_await(request);
    }
    request->is_in_step = false;
    if (!request->is_waiting) {
        end_chain(request);
    }
}

void request_suspend(Request *request)
{
    assert(request->is_in_step && !request->is_waiting);
    request->is_waiting = true;
    request->server->waiting_requests++;
}

void request_resume(Request *request, Step *then, void *state)
{
    assert(request->is_waiting);
    request->is_waiting = false;
    request->server->waiting_requests--;
    Step *step = request_failed(request) ? NULL : then;
    if (!request->is_in_step) {
        run_step(request, step, state);
    } else if (step) {
        /* The wait ended at once, and the step that began it will see to the rest. */
        step(request, state);
    }
}

void request_finally(Request *request, Step *clean_up, void *state)
{
    CleanUp *latest = REQUEST_NEW(request, CleanUp);
    *latest = (CleanUp){request->clean_ups, clean_up, state};
    request->clean_ups = latest;
}

static void run_work(void *context)
{
    Job *job = context;
    job->work(job->request, job->state);
}

static void after_work(void *context)
{
    Job *job = context;
    request_resume(job->request, job->then, job->state);
}

void request_note_effect(Request *request, const char *sentences)
{
    request->lasting_effect = sentences;
}

static void wait_or_refuse(Request *request, bool was_queued, const char *whom)
{
    const char *effect = request->lasting_effect;
    if (was_queued) {
        request_suspend(request);
    } else {
        reply_over_limit(request, 503, &request->server->settings.max_queued_jobs,
                         "%s%sToo many jobs are waiting for %s.", effect ? effect : "",
                         effect ? " " : "", whom);
    }
}

void request_work(Request *request, Lane lane, Step *work, Step *then, void *state)
{
    Job *job = REQUEST_NEW(request, Job);
    *job = (Job){request, .work = work, .then = then, .state = state};
    Workers *workers = request->server->workers;
    wait_or_refuse(request, workers_submit(workers, lane, run_work, after_work, job), "a worker");
}

static bool run_store_work(Database *database, void *context)
{
    Job *job = context;
    job->store_work(job->request, database, job->state);
    return !request_failed(job->request);
}

static void after_store_work(void *context, const StoreOutcome *outcome)
{
    Job *job = context;
    Request *request = job->request;
    const char *effect = request->lasting_effect ? request->lasting_effect : "Nothing was stored.";
    if (outcome->status == STORE_CONFLICT) {
        reply_problem(request, 409, "That exists already.");
    } else if (outcome->status == STORE_AWAY) {
        reply_problem(request, 503, "The database cannot be reached. %s", effect);
    } else if (outcome->status != STORE_OK && outcome->status != STORE_ROLLED_BACK) {
        log_error("the database failed", LOG_TEXT("cause", outcome->message),
                  LOG_TEXT("request_id", request->id));
        reply_problem(request, 503, "%s %s The service's log has the cause.",
                      outcome->status == STORE_DISK_FULL ? "The service's disk is full."
                                                         : "The database failed.",
                      effect);
    }
    request_resume(request, job->then, job->state);
}

static void submit_to_store(Request *request, StoreJobKind kind, StoreStep *work, Step *then,
                            void *state)
{
    Job *job = REQUEST_NEW(request, Job);
    *job = (Job){request, .store_work = work, .then = then, .state = state};
    Store *store = request->server->store;
    request->awaits_lease = false;
    wait_or_refuse(request, store_submit(store, kind, run_store_work, after_store_work, job),
                   "the database");
}

void request_read(Request *request, StoreStep *read, Step *then, void *state)
{
    submit_to_store(request, STORE_READ, read, then, state);
}

void request_write(Request *request, StoreStep *write, Step *then, void *state)
{
    /* An upload may outlast its token, and must not store anything of a player who was erased. */
    if (request_check_not_revoked(request)) {
        submit_to_store(request, STORE_WRITE, write, then, state);
    }
}

static void parse_body(Request *request, void *state)
{
    (void)state;
    Fault fault;
    request->document =
        json_parse(request_bytes(request), request->server->settings.max_json_depth, &fault);
    if (!request->document) {
        reply_unreadable(request, &fault);
    }
}

static void call_handler(Request *request, void *state)
{
    (void)state;
    if (!admit_document(request)) {
        return;
    }
    if (request->server->cluster) {
        routing_begin(request);
    } else {
        request->endpoint->route->handle(request);
    }
}

static void parse_then_handle(Request *request, void *state)
{
    size_t json_bytes = request->endpoint->route->raw_limit ? 0 : request->body.size;
    if (json_bytes > LARGE_BODY_BYTES) {
        request_work(request, LANE_SHORT, parse_body, call_handler, state);
        return;
    }
    if (json_bytes > 0) {
        parse_body(request, state);
    }
    if (!request_failed(request)) {
        call_handler(request, state);
    }
}

static void take_first_step(Request *request, void *state)
{
    (void)state;
    /* A body may have taken until after the stop began. */
    if (builtin_is_probe(request->endpoint->route) || request_check_serving(request)) {
        document_admit(request, parse_then_handle);
    }
}

void steps_begin(Request *request)
{
    run_step(request, take_first_step, NULL);
}
