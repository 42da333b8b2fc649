/* Requests that are due and not yet sent take no memory: `next_due` simply lags behind the clock.
 * A timerfd wakes the loop, since libuv's timers would add up to a millisecond to each latency. */
#include "requests.h"

#include <math.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/memory.h"
#include "errands.h"
#include "runtime/clock.h"

typedef struct {
    Job *job;
    double total_weight;
    double area;     /* Under the ramp, up to the next request. */
    double next_due; /* In seconds from the start. */
    int in_flight;
    int alarm; /* -1 if the system gave none, which leaves the waking to the pulse. */
    uv_poll_t poll;
} Arrivals;

typedef struct {
    Arrivals *arrivals;
    int call;
    double due_at;
} Flight;

static void draw_next(Arrivals *arrivals, double even_step)
{
    Job *job = arrivals->job;
    arrivals->area += job->script->is_random ? -log1pf(-random_unit(&job->random)) : even_step;
    arrivals->next_due = ramp_time_of(&job->script->ramp, arrivals->area);
}

static int draw_call(Arrivals *arrivals)
{
    const JobScript *script = arrivals->job->script;
    double rest = random_unit(&arrivals->job->random) * arrivals->total_weight;
    int call = 0;
    for (; call + 1 < script->call_count && rest >= script->calls[call].weight; call++) {
        rest -= script->calls[call].weight;
    }
    return call;
}

static void record(const Flight *flight, const Complaint *complaint)
{
    Job *job = flight->arrivals->job;
    CallTally *tally = &job->call_tallies[flight->call];
    double latency = clock_steady() - flight->due_at;
    spread_add(&job->recent.latency, latency);
    spread_add(&tally->latency, latency);
    if (complaint) {
        job->recent.errors++;
        tally->errors++;
        causes_add(&job->causes, complaint->text, complaint->example);
    }
}

static void send_due(Arrivals *arrivals);

static void on_answer(void *context, const Answer *answer)
{
    Flight *flight = context;
    Arrivals *arrivals = flight->arrivals;
    Complaint complaint;
    bool is_good = errand_judge(&arrivals->job->script->calls[flight->call], answer, &complaint);
    record(flight, is_good ? NULL : &complaint);
    free(flight);
    arrivals->in_flight--;
    send_due(arrivals);
}

static bool has_more(const Arrivals *arrivals)
{
    const Trial *trial = arrivals->job->trial;
    return trial->phase >= TRIAL_LOADING && arrivals->next_due < trial_seconds(trial);
}

static void set_alarm(const Arrivals *arrivals, double seconds)
{
    struct itimerspec when = {.it_value = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}};
    timerfd_settime(arrivals->alarm, 0, &when, NULL);
}

static void send_due(Arrivals *arrivals)
{
    static const Complaint unsent = {"Timed out before a connection was free"};
    Job *job = arrivals->job;
    Trial *trial = job->trial;
    double now = clock_steady();
    while (has_more(arrivals)) {
        double due_at = trial->started_at + arrivals->next_due;
        double seconds_left = due_at + trial->scenario->timeout_seconds - now;
        if (due_at > now) {
            set_alarm(arrivals, due_at - now);
            return;
        }
        if (seconds_left > 0 && arrivals->in_flight == job->script->connections) {
            return;
        }
        Flight flight = {arrivals, draw_call(arrivals), due_at};
        if (seconds_left > 0) {
            arrivals->in_flight++;
            errand_send(trial, (Errand){&job->script->calls[flight.call], seconds_left}, on_answer,
                        memory_copy(&flight, sizeof flight));
        } else {
            record(&flight, &unsent);
        }
        draw_next(arrivals, 1);
    }
}

static void on_alarm(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    Arrivals *arrivals = poll->data;
    uint64_t rings;
    if (read(arrivals->alarm, &rings, sizeof rings) > 0) {
        send_due(arrivals);
    }
}

static void create(Job *job)
{
    Arrivals *arrivals = NEW(Arrivals);
    job->state = arrivals;
    arrivals->job = job;
    for (int i = 0; i < job->script->call_count; i++) {
        arrivals->total_weight += job->script->calls[i].weight;
    }
    draw_next(arrivals, 0.5);
    arrivals->alarm = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (arrivals->alarm >= 0) {
        uv_poll_init(&job->trial->loop, &arrivals->poll, arrivals->alarm);
        arrivals->poll.data = arrivals;
        uv_poll_start(&arrivals->poll, UV_READABLE, on_alarm);
    }
}

static void pulse(Job *job, double now)
{
    (void)now;
    send_due(job->state);
}

static bool is_busy(const Job *job)
{
    const Arrivals *arrivals = job->state;
    return arrivals->in_flight > 0 || has_more(arrivals);
}

static void free_arrivals(uv_handle_t *poll)
{
    Arrivals *arrivals = poll->data;
    close(arrivals->alarm);
    free(arrivals);
}

static void destroy(Job *job)
{
    Arrivals *arrivals = job->state;
    if (arrivals->alarm >= 0) {
        uv_close((uv_handle_t *)&arrivals->poll, free_arrivals);
    } else {
        free(arrivals);
    }
}

const JobDriver requests_driver = {create, pulse, is_busy, destroy};
