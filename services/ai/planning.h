/* What the routes for one plan and for a batch share: reading the request, and one attempt at one
 * agent's plan. Most searches are tiny, so each is first tried briefly, and only one that needs
 * more waits for a turn among the long jobs. */
#pragma once

#include "content/plan_request.h"
#include "server/server.h"

/* In the times that the planner asks whether to stop, each about a tenth of a millisecond. */
enum {
    PATIENCE_ON_LOOP = 1,
    PATIENCE_BRIEF = 16,
    PATIENCE_FULL = INT32_MAX,
};

typedef struct {
    Server *server;
    const GoapDomain *named;
    PlanRequest asked;
    double preparing_seconds;
} Planning;

/* Finds the domain that the request names, if any, and goes on to `then` on the loop. */
void planning_begin(Request *request, Planning *planning, Step *then, void *state);

/* On any thread. False when it has replied with a problem. */
bool planning_read(Request *request, Planning *planning, bool is_batch);

typedef struct {
    int agent;
    GoapWorkspace workspace;
    int patience;
    double seconds;       /* The most that it may take. */
    double spent_seconds; /* By earlier attempts; it adds its own. */
} Attempt;

/* Searches and writes the outcome, and says whether more patience and memory would add nothing. */
bool planning_attempt(const Planning *planning, Attempt *attempt, JsonWriter *writer);

/* At most that many bytes, and fewer if the machine has not as many. Free its memory. */
GoapWorkspace planning_workspace(size_t bytes);

/* The calling worker's own, which it keeps until it ends: mapping one takes as long as a search. */
GoapWorkspace planning_brief_workspace(void);

/* False, with a 503, once the service is stopping, since that cuts searches short. */
bool planning_check_running(Request *request);
