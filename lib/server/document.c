/* The memory of parsed bodies, which can be a hundred times their text. A request that does not fit
 * beside other large documents waits for them, since they soon go. */
#include <malloc.h>

#include "base/memory.h"
#include "runtime/clock.h"
#include "server/state.h"
#include "json/parse.h"

enum {
    HUGE_DOCUMENT_BYTES = 32 * 1024 * 1024
};

typedef struct Waiter {
    Request *request;
    Step *then;
    double since;
    STAILQ_ENTRY(Waiter) link;
} Waiter;

/* A document that its request has finished with. */
typedef struct {
    Server *server;
    json_t *document;
    size_t held_bytes;
} Litter;

static bool is_worth_waiting(const Request *request)
{
    const Server *server = request->server;
    return server->http.large_documents > 0 &&
           request->document_weight <= (size_t)server->settings.max_buffered_bytes &&
           !budget_fits(server, BUDGET_BUFFERS, 0, request->document_weight);
}

static bool take_memory(Request *request)
{
    bool fits = request_hold(request, &request->document_bytes, request->document_weight,
                             "reading this JSON");
    request->server->http.large_documents += request->document_bytes > BUDGET_SMALL_BYTES;
    return fits;
}

void document_admit(Request *request, Step *then)
{
    /* Marks that are within strings, or that nothing closes, can weigh more. */
    size_t most = JSON_MOST_WEIGHT_A_BYTE * request->body.size;
    request->document_weight = request->document_weight < most ? request->document_weight : most;
    if (is_worth_waiting(request)) {
        Waiter *waiter = REQUEST_NEW(request, Waiter);
        *waiter = (Waiter){request, then, clock_steady()};
        STAILQ_INSERT_TAIL(&request->server->http.waiters, waiter, link);
        request_suspend(request);
    } else if (take_memory(request)) {
        then(request, NULL);
    }
}

static bool waits_on(const Waiter *waiter)
{
    return is_worth_waiting(waiter->request) &&
           clock_steady() - waiter->since < waiter->request->server->settings.idle_seconds;
}

void document_wake_waiters(Http *http)
{
    while (!STAILQ_EMPTY(&http->waiters) && !waits_on(STAILQ_FIRST(&http->waiters))) {
        const Waiter *waiter = STAILQ_FIRST(&http->waiters);
        STAILQ_REMOVE_HEAD(&http->waiters, link);
        if (request_check_serving(waiter->request)) {
            take_memory(waiter->request);
        }
        request_resume(waiter->request, waiter->then, NULL);
    }
}

static void give_back(Litter litter)
{
    Http *http = &litter.server->http;
    http->large_documents -= litter.held_bytes > BUDGET_SMALL_BYTES;
    budget_hold(litter.server, BUDGET_BUFFERS, &litter.held_bytes, 0);
    /* Not at once: whoever ended this request does not expect another's handler to run. */
    if (!STAILQ_EMPTY(&http->waiters)) {
        http_run_soon(http);
    }
}

static void free_on_worker(void *context)
{
    const Litter *litter = context;
    json_decref(litter->document);
#ifdef __GLIBC__
    /* It keeps small blocks for the thread that took them, so each worker would hold its peak. */
    if (litter->held_bytes > HUGE_DOCUMENT_BYTES) {
        malloc_trim(0);
    }
#endif
}

static void after_freeing(void *litter)
{
    give_back(*(Litter *)litter);
    free(litter);
}

void document_release(Request *request)
{
    Litter litter = {request->server, request->document, request->document_bytes};
    request->document = NULL;
    request->document_bytes = 0;
    bool is_large = litter.document && request->body.size > LARGE_BODY_BYTES;
    Litter *copy = is_large ? memory_copy(&litter, sizeof litter) : NULL;
    if (!copy ||
        !workers_submit(litter.server->workers, LANE_SHORT, free_on_worker, after_freeing, copy)) {
        free(copy);
        json_decref(litter.document);
        give_back(litter);
    }
}
