#include "turns.h"

#include <sys/queue.h>

enum {
    MAX_WAITING = 64 /* For one match. */
};

typedef struct Turn {
    const char *id;
    Request *request;
    Step *then;
    void *state;
    TAILQ_ENTRY(Turn) link;
} Turn;

/* Of every match, oldest first. It is short: a turn lasts about as long as one write. */
static TAILQ_HEAD(, Turn) turns = TAILQ_HEAD_INITIALIZER(turns);

static Turn *next_for(Turn *from, const char *id)
{
    while (from && strcmp(from->id, id) != 0) {
        from = TAILQ_NEXT(from, link);
    }
    return from;
}

static void pass_on(Request *request, void *state)
{
    (void)request;
    Turn *turn = state;
    Turn *next = next_for(TAILQ_NEXT(turn, link), turn->id);
    TAILQ_REMOVE(&turns, turn, link);
    if (next) {
        request_resume(next->request, next->then, next->state);
    }
}

void turns_take(Request *request, Step *then, void *state)
{
    const char *id = request_parameter(request, "id");
    int ahead = 0;
    for (Turn *turn = next_for(TAILQ_FIRST(&turns), id); turn;
         turn = next_for(TAILQ_NEXT(turn, link), id)) {
        ahead++;
    }
    if (ahead > MAX_WAITING) {
        reply_problem(request, 503,
                      "%d requests already wait for this match. Send one batch at a time.",
                      MAX_WAITING);
        return;
    }

    Turn *turn = REQUEST_NEW(request, Turn);
    *turn = (Turn){.id = id, .request = request, .then = then, .state = state};
    TAILQ_INSERT_TAIL(&turns, turn, link);
    request_finally(request, pass_on, turn);
    if (ahead > 0) {
        request_suspend(request);
    } else {
        then(request, state);
    }
}

bool turns_is_taken(const char *id)
{
    return next_for(TAILQ_FIRST(&turns), id) != NULL;
}
