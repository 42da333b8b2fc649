#include "trial.h"

#include <math.h>
#include <signal.h>

#include "base/memory.h"
#include "members.h"
#include "requests.h"
#include "runtime/clock.h"

enum {
    PULSE_MILLISECONDS = 20,
    MAX_MOMENTS = 600, /* A longer run has longer ones. */
    MAX_METRICS_BYTES = 8 << 20,
};

#define SETTLE_PAUSE_SECONDS 0.25

static const JobDriver *driver_of(const Job *job)
{
    return job->script->call_count > 0 ? &requests_driver : &members_driver;
}

/* ---- The services' own figures ---- */

static void on_metrics(void *context, const Answer *answer)
{
    ServiceWatch *watch = context;
    const Trial *trial = watch->trial;
    Reading reading = reading_parse(answer->body, clock_steady() - trial->started_at);
    reading.is_taken &= answer->status == 200;
    watch->is_asked = false;
    if (trial->phase == TRIAL_SETTING_UP) {
        watch->gauges.before = reading;
    } else if (trial->phase == TRIAL_TEARING_DOWN) {
        watch->gauges.after = reading;
    } else if (watch->gauges.before.is_taken) {
        gauges_add(&watch->gauges, &reading);
    }
}

static void ask_for_metrics(Trial *trial)
{
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        ServiceWatch *watch = &trial->services[id];
        if (!trial->scenario->uses_service[id] || watch->is_asked) {
            continue;
        }
        Buffer url = {0};
        buffer_printf(&url, "%s/metrics", trial->deployment->sites[id].url);
        HttpCall call = {
            .url = buffer_text(&url),
            .bearer = trial->deployment->key,
            .seconds = trial->scenario->timeout_seconds,
            .max_reply_bytes = MAX_METRICS_BYTES,
        };
        watch->trial = trial;
        watch->is_asked = true;
        calls_send(trial->metric_calls, "GET", call, on_metrics, watch);
        buffer_free(&url);
    }
}

static void await_metrics(Trial *trial)
{
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        while (trial->services[id].is_asked) {
            uv_run(&trial->loop, UV_RUN_ONCE);
        }
    }
}

static void read_metrics(Trial *trial)
{
    await_metrics(trial);
    ask_for_metrics(trial);
    await_metrics(trial);
}

/* Only a threshold on what is left is worth a wait. */
static bool is_settling(const Trial *trial)
{
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        Thresholds thresholds = trial->scenario->service_thresholds[id];
        for (int i = 0; i < thresholds.count; i++) {
            const char *name = thresholds.items[i].figure;
            Figures figures = gauges_figures(&trial->services[id].gauges);
            if (strstr(name, "_left") && thresholds.items[i].has_most &&
                figures_find(&figures, name)->value > thresholds.items[i].at_most) {
                return true;
            }
        }
    }
    return false;
}

static void settle(Trial *trial)
{
    double deadline = clock_steady() + trial->scenario->settle_seconds;
    do {
        /* The first pause lets the services see the connections close. */
        for (double until = clock_steady() + SETTLE_PAUSE_SECONDS; clock_steady() < until;) {
            uv_run(&trial->loop, UV_RUN_ONCE);
        }
        read_metrics(trial);
    } while (is_settling(trial) && clock_steady() < deadline && !trial->was_interrupted);
}

/* ---- Setup and teardown ---- */

typedef struct {
    Trial *trial;
    const CallScript *script;
    bool is_done;
    bool is_good;
    Complaint complaint;
} Chore;

/* A saved value goes into paths, headers and JSON as it is. */
static bool is_safe_to_fill(const char *text)
{
    for (; *text; text++) {
        if (*text <= ' ' || *text > '~' || *text == '"' || *text == '\\') {
            return false;
        }
    }
    return true;
}

static void on_chore(void *context, const Answer *answer)
{
    Chore *chore = context;
    chore->is_done = true;
    chore->is_good = errand_judge(chore->script, answer, &chore->complaint);
    for (int i = 0; chore->is_good && i < chore->script->saving_count; i++) {
        const Saving *saving = &chore->script->savings[i];
        char *value = chore->trial->saved[saving->blank];
        chore->is_good =
            answer_read(answer, saving->member, value, SAVED_SIZE) && is_safe_to_fill(value);
        chore->complaint = (Complaint){"There is nothing to save"};
        snprintf(chore->complaint.example, sizeof chore->complaint.example,
                 "The reply's \"%s\" is not a number, or a text such as an id or a token.",
                 saving->member);
    }
}

static Chore do_chore(Trial *trial, const CallScript *script)
{
    Chore chore = {trial, script};
    Errand errand = {script, trial->scenario->timeout_seconds, .reads_reply = true};
    errand_send(trial, errand, on_chore, &chore);
    while (!chore.is_done) {
        uv_run(&trial->loop, UV_RUN_ONCE);
    }
    return chore;
}

static bool set_up(Trial *trial, Fault *fault)
{
    read_metrics(trial);
    for (int i = 0; i < trial->scenario->setup_count; i++) {
        Chore chore = do_chore(trial, &trial->scenario->setup[i]);
        if (!chore.is_good) {
            fault_set(fault, "", "%s. %s", chore.complaint.text, chore.complaint.example);
            return fault_within(fault, "/setup/%d", i);
        }
    }
    return true;
}

static void tear_down(Trial *trial)
{
    trial->phase = TRIAL_TEARING_DOWN;
    for (int i = 0; i < trial->scenario->teardown_count; i++) {
        Chore chore = do_chore(trial, &trial->scenario->teardown[i]);
        if (!chore.is_good) {
            causes_add(&trial->teardown_failures, chore.complaint.text, chore.complaint.example);
        }
    }
}

/* ---- The load ---- */

static void add_recent_to_total(Job *job)
{
    tally_merge(&job->total, &job->recent);
    memset(&job->recent, 0, sizeof job->recent);
    job->recent.peak = job->present;
}

static void record_moment(Trial *trial, double now)
{
    for (int i = 0; i < trial->scenario->job_count; i++) {
        Job *job = &trial->jobs[i];
        Measures measures = job_type_measures[job->script->type];
        timeline_add(&job->timeline, now - trial->started_at,
                     tally_figures(&job->recent, measures, now - trial->moment_at));
        add_recent_to_total(job);
    }
    trial->moment_at = now;
    if (trial->on_moment) {
        trial->on_moment(trial->context, trial);
    }
}

static void pulse_jobs(Trial *trial, double now)
{
    for (int i = 0; i < trial->scenario->job_count; i++) {
        driver_of(&trial->jobs[i])->pulse(&trial->jobs[i], now);
    }
}

static void on_pulse(uv_timer_t *timer)
{
    Trial *trial = timer->data;
    double now = clock_steady();
    if (trial->phase == TRIAL_LOADING) {
        spread_add(&trial->own_lag, now - trial->pulsed_at - PULSE_MILLISECONDS / 1000.0);
    }
    trial->pulsed_at = now;
    if (trial->phase > TRIAL_SETTING_UP && trial->phase < TRIAL_TEARING_DOWN) {
        pulse_jobs(trial, now);
    }
}

static bool has_busy_job(const Trial *trial)
{
    for (int i = 0; i < trial->scenario->job_count; i++) {
        if (driver_of(&trial->jobs[i])->is_busy(&trial->jobs[i])) {
            return true;
        }
    }
    return false;
}

static bool has_failed_job(const Trial *trial)
{
    for (int i = 0; i < trial->scenario->job_count; i++) {
        if (trial->jobs[i].causes.count > 0) {
            return true;
        }
    }
    return false;
}

static void prepare(Trial *trial)
{
    trial->phase = TRIAL_PREPARING;
    while (has_busy_job(trial) && !has_failed_job(trial) && !trial->was_interrupted) {
        uv_run(&trial->loop, UV_RUN_ONCE);
    }
}

static void load(Trial *trial)
{
    double moment_seconds = ceil(trial->scenario->seconds / MAX_MOMENTS);
    trial->started_unix_milliseconds = clock_unix_milliseconds();
    trial->started_at = trial->moment_at = clock_steady();
    trial->ends_at = trial->started_at + (trial->was_interrupted ? 0 : trial->scenario->seconds);
    trial->phase = TRIAL_LOADING;
    ask_for_metrics(trial);
    pulse_jobs(trial, trial->started_at);
    double next_moment = trial->started_at + moment_seconds;
    while (clock_steady() < trial->ends_at) {
        uv_run(&trial->loop, UV_RUN_ONCE);
        double now = clock_steady();
        if (now >= next_moment && now < trial->ends_at - moment_seconds / 2) {
            next_moment += ceil((now - next_moment) / moment_seconds + 1e-9) * moment_seconds;
            record_moment(trial, now);
            ask_for_metrics(trial);
        }
    }
    ask_for_metrics(trial);
    record_moment(trial, clock_steady());
}

static void wind_down(Trial *trial)
{
    for (TrialPhase phase = TRIAL_WINDING_DOWN; phase <= TRIAL_CLEARING; phase++) {
        trial->phase = phase;
        while (has_busy_job(trial)) {
            uv_run(&trial->loop, UV_RUN_ONCE);
        }
    }
    await_metrics(trial);
    for (int i = 0; i < trial->scenario->job_count; i++) {
        add_recent_to_total(&trial->jobs[i]);
    }
}

/* ---- The whole ---- */

/* A second signal finds no handler, and ends the process at once. */
static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    Trial *trial = handle->data;
    trial->was_interrupted = true;
    trial->ends_at = fmin(trial->ends_at, clock_steady());
    for (size_t i = 0; i < COUNT_OF(trial->signals); i++) {
        uv_signal_stop(&trial->signals[i]);
    }
}

static void start(Trial *trial)
{
    const Scenario *scenario = trial->scenario;
    trial->random = random_from(scenario->seed, MAX_JOBS);
    trial->calls = calls_create(&trial->loop);
    trial->metric_calls = calls_create(&trial->loop);
    trial->clients = clients_create(&trial->loop);
    uv_timer_init(&trial->loop, &trial->pulse);
    trial->pulse.data = trial;
    uv_timer_start(&trial->pulse, on_pulse, 0, PULSE_MILLISECONDS);
    for (size_t i = 0; i < COUNT_OF(trial->signals); i++) {
        uv_signal_init(&trial->loop, &trial->signals[i]);
        trial->signals[i].data = trial;
        uv_signal_start(&trial->signals[i], on_signal, i == 0 ? SIGINT : SIGTERM);
    }
    trial->jobs = NEW_ARRAY(Job, scenario->job_count);
    for (int i = 0; i < scenario->job_count; i++) {
        Job *job = &trial->jobs[i];
        job->trial = trial;
        job->script = &scenario->jobs[i];
        job->random = random_from(scenario->seed, (uint64_t)i);
        job->call_tallies = NEW_ARRAY(CallTally, job->script->call_count);
        driver_of(job)->create(job);
        if (job->script->type == JOB_PLAYERS && !job->script->uses_udp) {
            clients_prepare_websockets(trial->clients);
        }
    }
}

static void stop(Trial *trial)
{
    for (int i = 0; i < trial->scenario->job_count; i++) {
        driver_of(&trial->jobs[i])->destroy(&trial->jobs[i]);
    }
    for (size_t i = 0; i < COUNT_OF(trial->signals); i++) {
        uv_close((uv_handle_t *)&trial->signals[i], NULL);
    }
    uv_close((uv_handle_t *)&trial->pulse, NULL);
    calls_destroy(trial->metric_calls);
    sockets_stop(&trial->sockets);
    clients_destroy(trial->clients);
    sockets_stop(&trial->sockets);
    uv_run(&trial->loop, UV_RUN_DEFAULT);
    uv_loop_close(&trial->loop);
}

bool trial_run(Trial *trial, Fault *fault)
{
    int error = uv_loop_init(&trial->loop);
    if (error) {
        return fault_set(fault, "", "The event loop cannot start: %s.", uv_strerror(error));
    }
    start(trial);
    bool begins = sockets_start(&trial->sockets, trial->deployment, &trial->loop, fault) &&
                  set_up(trial, fault);
    if (begins) {
        prepare(trial);
        load(trial);
        wind_down(trial);
        tear_down(trial);
    }
    calls_destroy(trial->calls);
    if (begins) {
        settle(trial);
    }
    stop(trial);
    return begins;
}

void trial_free(Trial *trial)
{
    for (int i = 0; trial->jobs && i < trial->scenario->job_count; i++) {
        free(trial->jobs[i].call_tallies);
        free(trial->jobs[i].timeline.moments);
    }
    free(trial->jobs);
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        free(trial->services[id].gauges.timeline.moments);
    }
}
