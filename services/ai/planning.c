#include "planning.h"

#include <pthread.h>
#include <stdlib.h>

#include "content/plan_reply.h"
#include "domain_cache.h"
#include "options.h"
#include "runtime/clock.h"

enum {
    BRIEF_WORKSPACE_BYTES = 8 * 1024 * 1024
};

void planning_begin(Request *request, Planning *planning, Step *then, void *state)
{
    planning->server = request_server(request);
    const char *name = plan_request_domain_name(request_document(request));
    if (name) {
        domain_cache_borrow(request, name, &planning->named, then, state);
    } else {
        then(request, state);
    }
}

static bool check_budget(PlanBudget *budget, Caller caller, Fault *fault)
{
    bool is_player = caller.role == ROLE_PLAYER &&
                     ai_options.max_player_plan_seconds < ai_options.max_plan_seconds;
    double most = is_player ? ai_options.max_player_plan_seconds : ai_options.max_plan_seconds;
    if (budget->seconds > most && budget->has_seconds) {
        return fault_set(fault, "/budget/seconds", "Must be at most %g (--max-%splan-seconds).",
                         most, is_player ? "player-" : "");
    }
    budget->seconds = budget->seconds < most ? budget->seconds : most;
    return true;
}

bool planning_read(Request *request, Planning *planning, bool is_batch)
{
    Region *region = request_region(request);
    Fault fault;
    if (!plan_request_decode(request_document(request), is_batch, region, &planning->asked,
                             &fault) ||
        !check_budget(&planning->asked.budget, request_caller(request), &fault)) {
        return reply_fault(request, 422, &fault);
    }
    double start = clock_steady();
    bool is_prepared = plan_request_prepare(&planning->asked, planning->named, region, &fault);
    planning->preparing_seconds = clock_steady() - start;
    return is_prepared || reply_fault(request, 422, &fault);
}

typedef struct {
    const Server *server;
    int patience;
    double deadline;
} Watch;

static bool should_stop(void *context)
{
    Watch *watch = context;
    return --watch->patience <= 0 || clock_steady() >= watch->deadline ||
           server_is_stopping(watch->server);
}

bool planning_attempt(const Planning *planning, Attempt *attempt, JsonWriter *writer)
{
    double start = clock_steady();
    Watch watch = {planning->server, attempt->patience, start + attempt->seconds};
    GoapValue state[GOAP_MAX_VARIABLES];
    GoapRequest request = plan_request_for(&planning->asked, attempt->agent, state);
    request.should_stop = should_stop;
    request.context = &watch;
    GoapPlan plan;
    goap_plan(planning->asked.domain, &request, attempt->workspace, &plan);
    double end = clock_steady();
    attempt->spent_seconds += end - start;

    PlanReply reply = {
        .domain = planning->asked.domain,
        .request = &request,
        .plan = &plan,
        .seconds = attempt->spent_seconds,
        .explains = planning->asked.explains,
        .workspace = attempt->workspace,
    };
    plan_reply_write(writer, &reply);
    return plan.limit == GOAP_LIMIT_NONE || plan.limit == GOAP_LIMIT_EXPANSIONS ||
           end >= watch.deadline;
}

GoapWorkspace planning_workspace(size_t bytes)
{
    void *memory = malloc(bytes);
    while (!memory && bytes > 1) {
        bytes /= 2;
        memory = malloc(bytes);
    }
    return (GoapWorkspace){memory, memory ? bytes : 0};
}

static pthread_once_t brief_key_once = PTHREAD_ONCE_INIT;
static pthread_key_t brief_key; /* Frees a thread's memory when the thread ends. */

static void create_brief_key(void)
{
    pthread_key_create(&brief_key, free);
}

GoapWorkspace planning_brief_workspace(void)
{
    static _Thread_local GoapWorkspace kept;
    size_t bytes = (size_t)min_int(BRIEF_WORKSPACE_BYTES, ai_options.max_plan_bytes);
    if (kept.size < bytes) {
        free(kept.memory);
        kept = planning_workspace(bytes);
        pthread_once(&brief_key_once, create_brief_key);
        pthread_setspecific(brief_key, kept.memory);
    }
    return kept;
}

bool planning_check_running(Request *request)
{
    return !server_is_stopping(request_server(request)) ||
           reply_problem(request, 503, "The service is stopping, so the search was ended.");
}
