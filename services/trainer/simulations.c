#include "content/simulation.h"
#include "handlers.h"
#include "mode_lookup.h"
#include "options.h"

typedef struct {
    Simulation simulation;
    ModeDocument mode;
} Job;

static void play(Request *request, void *state)
{
    const Job *job = state;
    const int *limit = &trainer_options.max_simulation_items;
    if (server_is_stopping(request_server(request))) {
        reply_problem(request, 503, "The service is stopping.");
    } else if (!simulation_play(&job->simulation, &job->mode, *limit, reply_json(request, 200))) {
        reply_over_limit(request, 422, limit,
                         "The simulation has too many spawns, activations or events. Ask for "
                         "fewer seconds.");
    }
}

/* The heaviest takes seconds, so players may not queue enough to hold up songs. On the loop. */
static int player_simulations;

static void end_player_simulation(Request *request, void *state)
{
    (void)request;
    (void)state;
    player_simulations--;
}

static void start_playing(Request *request, void *job)
{
    const int *limit = &trainer_options.max_total_player_simulations;
    if (request_caller(request).role == ROLE_PLAYER) {
        if (player_simulations >= *limit) {
            reply_over_limit(request, 429, limit, "Too many simulations are under way.");
            return;
        }
        player_simulations++;
        request_finally(request, end_player_simulation, NULL);
    }
    request_work(request, LANE_LONG, play, NULL, job);
}

void simulate(Request *request)
{
    Job *job = REQUEST_NEW(request, Job);
    Fault fault;
    if (simulation_read(request_document(request), request_region(request), &job->simulation,
                        &fault)) {
        mode_lookup(request, job->simulation.mode, &job->mode, start_playing, job);
    } else {
        reply_fault(request, 422, &fault);
    }
}
