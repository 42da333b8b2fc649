/* POST /v1/plans. A small problem is tried on the loop, where it costs no hand-over, and a larger
 * one briefly on a short worker. What is still open after that starts again on a long one. */
#include <stdlib.h>

#include "options.h"
#include "planner.h"
#include "planning.h"

/* Within these, reading, a brief search and writing take some microseconds, and about a
 * millisecond at worst. */
enum {
    SMALL_BODY_BYTES = 4096,
    SMALL_VARIABLES = 64,
    SMALL_PARTS = 512, /* Actions, preconditions and effects. */
    SMALL_GOALS = 16,
    LOOP_WORKSPACE_BYTES = 256 * 1024,
};

typedef struct Search {
    Planning planning;
    bool is_done;
    double spent_seconds;
    const char *player;
    struct Search *next; /* Among the players' long searches. */
} Search;

/* Only the loop uses these. */
static uint64_t loop_memory[LOOP_WORKSPACE_BYTES / sizeof(uint64_t)];
static Search *player_searches;

static void attempt_with(Request *request, Search *search, GoapWorkspace workspace, int patience)
{
    Attempt attempt = {
        .workspace = workspace,
        .patience = patience,
        .seconds = search->planning.asked.budget.seconds - search->spent_seconds,
        .spent_seconds = search->spent_seconds,
    };
    search->is_done = planning_attempt(&search->planning, &attempt, reply_json(request, 200));
    search->spent_seconds = attempt.spent_seconds;
}

/* ---- A long search ---- */

static void end_players_turn(Request *request, void *search)
{
    (void)request;
    Search **link = &player_searches;
    while (*link != search) {
        link = &(*link)->next;
    }
    *link = (*link)->next;
}

static bool take_players_turn(Request *request, Search *search)
{
    search->player = request_caller(request).subject;
    int count = 0;
    for (const Search *other = player_searches; other; other = other->next) {
        if (strcmp(other->player, search->player) == 0) {
            return reply_problem(request, 429, "A player may have one long search at a time.");
        }
        count++;
    }
    if (count >= ai_options.max_total_player_searches) {
        return reply_over_limit(request, 429, &ai_options.max_total_player_searches,
                                "Players have too many long searches under way.");
    }
    search->next = player_searches;
    player_searches = search;
    request_finally(request, end_players_turn, search);
    return true;
}

static void search_in_full(Request *request, void *search)
{
    GoapWorkspace workspace = planning_workspace((size_t)ai_options.max_plan_bytes);
    attempt_with(request, search, workspace, PATIENCE_FULL);
    free(workspace.memory);
    planning_check_running(request);
}

static void go_on_if_open(Request *request, void *state)
{
    Search *search = state;
    if (!search->is_done &&
        (request_caller(request).role != ROLE_PLAYER || take_players_turn(request, search))) {
        request_work(request, LANE_LONG, search_in_full, NULL, search);
    }
}

/* ---- The first attempt ---- */

static bool read_search(Request *request, Search *search)
{
    bool is_read = planning_read(request, &search->planning, false);
    search->spent_seconds = search->planning.preparing_seconds;
    return is_read;
}

static void search_briefly(Request *request, void *state)
{
    Search *search = state;
    if (search->planning.asked.domain || read_search(request, search)) {
        attempt_with(request, search, planning_brief_workspace(), PATIENCE_BRIEF);
    }
}

static bool is_small(const PlanRequest *asked)
{
    const GoapDomain *domain = asked->domain;
    return domain->variable_count <= SMALL_VARIABLES &&
           domain->action_count + domain->precondition_count + domain->effect_count <=
               SMALL_PARTS &&
           max_int(domain->goals.count, asked->document.goals.count) <= SMALL_GOALS;
}

static void start_search(Request *request, void *state)
{
    Search *search = state;
    if (request_bytes(request).size <= SMALL_BODY_BYTES) {
        if (!read_search(request, search)) {
            return;
        }
        if (is_small(&search->planning.asked)) {
            GoapWorkspace workspace = {loop_memory, sizeof loop_memory};
            attempt_with(request, search, workspace, PATIENCE_ON_LOOP);
        }
    }
    if (!search->is_done) {
        request_work(request, LANE_SHORT, search_briefly, go_on_if_open, search);
    }
}

void create_plan(Request *request)
{
    Search *search = REQUEST_NEW(request, Search);
    planning_begin(request, &search->planning, start_search, search);
}
