#include "runtime/workers.h"

#include <pthread.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"

typedef struct Job {
    STAILQ_ENTRY(Job) link;
    Lane lane;
    WorkFunction *work;
    WorkFunction *done;
    void *context;
} Job;

typedef STAILQ_HEAD(, Job) JobQueue;

typedef struct {
    Workers *workers;
    int niceness;
    pthread_t *threads;
    pthread_cond_t has_work;
    JobQueue waiting;
    int pending; /* The loop's alone. */
} LaneState;

struct Workers {
    WorkersDefinition definition;
    uv_async_t wake_loop;
    pthread_mutex_t lock; /* Guards the queues and `closing`. */
    LaneState lanes[LANE_COUNT];
    JobQueue finished;
    bool closing;
};

/* Waits for a job, with the lock held. NULL when the pool closes. */
static Job *take_job(LaneState *lane)
{
    while (STAILQ_EMPTY(&lane->waiting) && !lane->workers->closing) {
        pthread_cond_wait(&lane->has_work, &lane->workers->lock);
    }
    Job *job = STAILQ_FIRST(&lane->waiting);
    if (job) {
        STAILQ_REMOVE_HEAD(&lane->waiting, link);
    }
    return job;
}

static void *run_worker(void *argument)
{
    LaneState *lane = argument;
    Workers *workers = lane->workers;
    /* On Linux a priority belongs to the thread. */
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + lane->niceness);

    pthread_mutex_lock(&workers->lock);
    for (Job *job = take_job(lane); job; job = take_job(lane)) {
        pthread_mutex_unlock(&workers->lock);
        job->work(job->context);
        pthread_mutex_lock(&workers->lock);
        STAILQ_INSERT_TAIL(&workers->finished, job, link);
        uv_async_send(&workers->wake_loop);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

static void deliver_finished(uv_async_t *handle)
{
    Workers *workers = handle->data;
    pthread_mutex_lock(&workers->lock);
    Job *job = STAILQ_FIRST(&workers->finished);
    STAILQ_INIT(&workers->finished);
    pthread_mutex_unlock(&workers->lock);

    while (job) {
        Job *next = STAILQ_NEXT(job, link);
        workers->lanes[job->lane].pending--;
        job->done(job->context);
        free(job);
        job = next;
    }
}

static void start_lane(Workers *workers, LaneState *lane, int niceness)
{
    lane->workers = workers;
    lane->niceness = niceness;
    lane->threads = NEW_ARRAY(pthread_t, workers->definition.threads);
    pthread_cond_init(&lane->has_work, NULL);
    STAILQ_INIT(&lane->waiting);
    for (int i = 0; i < workers->definition.threads; i++) {
        if (pthread_create(&lane->threads[i], NULL, run_worker, lane) != 0) {
            fputs("Cannot start a worker thread. Lower --workers.\n", stderr);
            abort();
        }
    }
}

Workers *workers_create(uv_loop_t *loop, WorkersDefinition definition)
{
    Workers *workers = NEW(Workers);
    workers->definition = definition;
    uv_async_init(loop, &workers->wake_loop, deliver_finished);
    workers->wake_loop.data = workers;
    pthread_mutex_init(&workers->lock, NULL);
    STAILQ_INIT(&workers->finished);
    start_lane(workers, &workers->lanes[LANE_SHORT], 1);
    start_lane(workers, &workers->lanes[LANE_LONG], 5);
    return workers;
}

bool workers_submit(Workers *workers, Lane lane, WorkFunction *work, WorkFunction *done,
                    void *context)
{
    LaneState *state = &workers->lanes[lane];
    if (state->pending >= workers->definition.threads + workers->definition.queue_limit) {
        return false;
    }
    state->pending++;
    Job *job = NEW(Job);
    *job = (Job){.lane = lane, .work = work, .done = done, .context = context};

    pthread_mutex_lock(&workers->lock);
    STAILQ_INSERT_TAIL(&state->waiting, job, link);
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_signal(&state->has_work);
    return true;
}

int workers_thread_count(const Workers *workers)
{
    return workers->definition.threads;
}

int workers_pending(const Workers *workers, Lane lane)
{
    return workers->lanes[lane].pending;
}

static void release(uv_handle_t *handle)
{
    free(handle->data);
}

void workers_destroy(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->closing = true;
    pthread_mutex_unlock(&workers->lock);

    for (LaneState *lane = workers->lanes; lane < workers->lanes + LANE_COUNT; lane++) {
        assert(lane->pending == 0);
        pthread_cond_broadcast(&lane->has_work);
        for (int i = 0; i < workers->definition.threads; i++) {
            pthread_join(lane->threads[i], NULL);
        }
        pthread_cond_destroy(&lane->has_work);
        free(lane->threads);
    }
    pthread_mutex_destroy(&workers->lock);
    uv_close((uv_handle_t *)&workers->wake_loop, release);
}
