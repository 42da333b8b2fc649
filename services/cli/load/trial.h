/* One run of a scenario, on one thread: the setup, the load, its winding down and the teardown. */
#pragma once

#include "base/random.h"
#include "calls.h"
#include "client/client.h"
#include "gauges.h"
#include "scenario.h"
#include "sockets.h"

enum {
    SAVED_SIZE = 1024
};

typedef struct Trial Trial;
typedef struct Job Job;

typedef struct {
    void (*create)(Job *job);
    /* Fifty times a second in every phase from TRIAL_PREPARING to TRIAL_CLEARING. */
    void (*pulse)(Job *job, double now);
    /* Whether it still has to get ready, or to wind down. Each of its steps has a time limit. */
    bool (*is_busy)(const Job *job);
    void (*destroy)(Job *job);
} JobDriver;

typedef struct {
    uint64_t errors;
    Spread latency;
} CallTally;

struct Job {
    Trial *trial;
    const JobScript *script;
    void *state; /* The driver's. */
    Random random;
    int present; /* Members. */

    Tally recent; /* Where the driver counts. Each moment of the timeline moves it to the total. */
    Tally total;
    CallTally *call_tallies; /* One for each of the script's calls. */
    Causes causes;
    Timeline timeline;
};

typedef enum {
    TRIAL_SETTING_UP,
    TRIAL_PREPARING, /* The first matches are made. */
    TRIAL_LOADING,
    TRIAL_WINDING_DOWN,
    TRIAL_CLEARING, /* The last matches are aborted. */
    TRIAL_TEARING_DOWN,
} TrialPhase;

typedef struct {
    Trial *trial;
    Gauges gauges;
    bool is_asked;
} ServiceWatch;

struct Trial {
    const Scenario *scenario;
    const Deployment *deployment;
    void (*on_moment)(void *context, const Trial *trial); /* May be NULL. */
    void *context;

    Job *jobs;
    ServiceWatch services[SERVICE_COUNT];
    TrialPhase phase;
    int64_t started_unix_milliseconds;
    double started_at; /* These three by clock_steady. */
    double ends_at;
    double moment_at;
    bool was_interrupted;
    Spread own_lag; /* How late the pulses came, which is this program's doing. */
    Causes teardown_failures;

    uv_loop_t loop;
    uv_timer_t pulse;
    double pulsed_at;
    uv_signal_t signals[2];
    Calls *calls;
    Calls *metric_calls; /* Apart, so that the others' connections can be closed first. */
    Sockets sockets;
    Clients *clients;
    char saved[MAX_SAVED][SAVED_SIZE];
    int64_t count; /* The last ${count}. */
    Random random;
};

/* The caller has set the first group of members, and zeroed the rest. False when the load could
 * not begin. Either way, trial_free follows. */
bool trial_run(Trial *trial, Fault *fault);
void trial_free(Trial *trial);

/* How long the load lasted. */
static inline double trial_seconds(const Trial *trial)
{
    return trial->ends_at - trial->started_at;
}
