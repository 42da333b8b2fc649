#include "store/store.h"

#include <pthread.h>
#include <time.h>

#include "base/memory.h"
#include "runtime/log.h"
#include "store/jobs.h"
#include "store/opening.h"

enum {
    DEFAULT_QUEUE_LIMIT = 1024,
    RECONNECT_NANOSECONDS = 200 * 1000 * 1000,
};

typedef struct {
    StoreJob *first;
    StoreJob *last;
} JobList;

struct Store {
    const Driver *driver;
    Connection *connection;
    pthread_t thread;
    uv_async_t wake_loop;
    int queue_limit;
    int pending;
    StoreFence fence;

    pthread_mutex_t mutex; /* Guards the rest. */
    pthread_cond_t changed;
    JobList waiting;
    JobList finished;
    StoreOutcome absence; /* STORE_AWAY and its cause, while the database is. */
    bool draining;
    bool stopping;
};

/* The caller holds the mutex. */
static void append_jobs(Store *store, JobList *list, StoreJob *first, StoreJob *last)
{
    last->next = NULL;
    *(list->last ? &list->last->next : &list->first) = first;
    list->last = last;
    pthread_cond_broadcast(&store->changed);
    if (list == &store->finished) {
        uv_async_send(&store->wake_loop);
    }
}

/* Queues the linked jobs, or fails them if the database is away. The caller holds the mutex. */
static void admit_jobs(Store *store, StoreJob *job)
{
    bool is_away = store->absence.status == STORE_AWAY;
    while (job) {
        StoreJob *next = job->next;
        if (is_away) {
            job->database.outcome = store->absence;
        }
        append_jobs(store, is_away ? &store->finished : &store->waiting, job, job);
        job = next;
    }
}

/* Empties the list. One that waits gives NULL only when the store is stopping. */
static StoreJob *take_jobs(Store *store, JobList *list, bool wait)
{
    pthread_mutex_lock(&store->mutex);
    while (wait && !list->first && !store->stopping) {
        pthread_cond_wait(&store->changed, &store->mutex);
    }
    StoreJob *first = list->first;
    *list = (JobList){0};
    pthread_mutex_unlock(&store->mutex);
    return first;
}

static void hand_back(Store *store, const JobGroup *group)
{
    pthread_mutex_lock(&store->mutex);
    append_jobs(store, &store->finished, group->first, group->last);
    pthread_mutex_unlock(&store->mutex);
}

/* ---- While the database is away ---- */

/* Fails `unrun` and all that waits behind it, and every job from now on. */
static void begin_absence(Store *store, const StoreOutcome *cause, StoreJob *unrun)
{
    log_error("the database is away", LOG_TEXT("cause", cause->message));
    pthread_mutex_lock(&store->mutex);
    store->absence = *cause;
    admit_jobs(store, unrun);
    admit_jobs(store, store->waiting.first);
    store->waiting = (JobList){0};
    pthread_mutex_unlock(&store->mutex);
}

static void end_absence(Store *store)
{
    pthread_mutex_lock(&store->mutex);
    store->absence = (StoreOutcome){0};
    pthread_mutex_unlock(&store->mutex);
    log_info("the database is back");
}

static bool read_flag(Store *store, const bool *flag)
{
    pthread_mutex_lock(&store->mutex);
    bool is_set = *flag;
    pthread_mutex_unlock(&store->mutex);
    return is_set;
}

static bool try_to_return(Store *store, JobGroup *group, StoreOutcome *outcome)
{
    if (store->driver->reconnect(store->connection, outcome) && group->is_in_doubt) {
        jobs_settle_doubt(group, outcome);
        if (!group->is_in_doubt) {
            hand_back(store, group);
        }
    }
    return outcome->status == STORE_OK;
}

/* Returns when the database is back, or the store is stopping. */
static void sit_out_absence(Store *store, JobGroup *group)
{
    StoreOutcome logged = group->failure;
    while (!read_flag(store, &store->stopping)) {
        StoreOutcome outcome = {0};
        if (try_to_return(store, group, &outcome)) {
            end_absence(store);
            return;
        }
        if (strcmp(outcome.message, logged.message) != 0) {
            log_warning("the database is still away", LOG_TEXT("cause", outcome.message));
            logged = outcome;
        }
        if (group->is_in_doubt && read_flag(store, &store->draining)) {
            jobs_abandon_doubt(group);
            hand_back(store, group);
        }
        nanosleep(&(struct timespec){.tv_nsec = RECONNECT_NANOSECONDS}, NULL);
    }
}

/* ---- The two threads ---- */

static void *run_thread(void *context)
{
    Store *store = context;
    StoreJob *first = take_jobs(store, &store->waiting, true);
    while (first) {
        JobGroup group = jobs_run_group(first, store->fence);
        StoreJob *rest = group.last->next;
        if (!group.is_in_doubt) {
            hand_back(store, &group);
        }
        if (group.failure.status == STORE_AWAY) {
            begin_absence(store, &group.failure, rest);
            sit_out_absence(store, &group);
            rest = NULL;
        }
        first = rest ? rest : take_jobs(store, &store->waiting, true);
    }
    return NULL;
}

static void finish_jobs(Store *store, bool wait)
{
    StoreJob *job = take_jobs(store, &store->finished, wait);
    while (job) {
        StoreJob *next = job->next;
        store->pending--;
        job->done(job->context, &job->database.outcome);
        region_free(&job->database.region);
        free(job);
        job = next;
    }
    if (store->pending == 0) {
        uv_unref((uv_handle_t *)&store->wake_loop);
    }
}

static void on_jobs_finished(uv_async_t *handle)
{
    finish_jobs(handle->data, false);
}

Store *store_open(uv_loop_t *loop, StoreDefinition definition, Fault *fault)
{
    Database database;
    if (!database_open(&database, definition)) {
        fault_set(fault, "", "%s", database.outcome.message);
        return NULL;
    }
    Store *store = NEW(Store);
    store->driver = database.driver;
    store->connection = database.connection;
    store->queue_limit = definition.queue_limit ? definition.queue_limit : DEFAULT_QUEUE_LIMIT;
    pthread_mutex_init(&store->mutex, NULL);
    pthread_cond_init(&store->changed, NULL);
    /* These fail only for want of memory or threads, which base/memory.h treats alike. */
    if (uv_async_init(loop, &store->wake_loop, on_jobs_finished) != 0 ||
        pthread_create(&store->thread, NULL, run_thread, store) != 0) {
        abort();
    }
    store->wake_loop.data = store;
    uv_unref((uv_handle_t *)&store->wake_loop);
    return store;
}

void store_set_fence(Store *store, StoreWork *fence, void *context)
{
    assert(store->pending == 0);
    store->fence = (StoreFence){fence, context};
}

bool store_submit(Store *store, StoreJobKind kind, StoreWork *work, StoreDone *done, void *context)
{
    if (store->pending >= store->queue_limit && kind != STORE_MUST_KEEP) {
        return false;
    }
    StoreJob *job = NEW(StoreJob);
    job->work = work;
    job->done = done;
    job->context = context;
    job->database.driver = store->driver;
    job->database.connection = store->connection;
    job->database.read_only = kind == STORE_READ;
    store->pending++;
    uv_ref((uv_handle_t *)&store->wake_loop);
    pthread_mutex_lock(&store->mutex);
    admit_jobs(store, job);
    pthread_mutex_unlock(&store->mutex);
    return true;
}

int store_pending(const Store *store)
{
    return store->pending;
}

bool store_is_shared(const Store *store)
{
    return store->driver->is_shared;
}

bool store_url_is_shared(const char *url)
{
    const Driver *driver = driver_for(url, &(StoreOutcome){0});
    return driver && driver->is_shared;
}

bool store_is_away(Store *store)
{
    pthread_mutex_lock(&store->mutex);
    bool is_away = store->absence.status == STORE_AWAY;
    pthread_mutex_unlock(&store->mutex);
    return is_away;
}

static void write_flag(Store *store, bool *flag, bool is_set)
{
    pthread_mutex_lock(&store->mutex);
    *flag = is_set;
    pthread_cond_broadcast(&store->changed);
    pthread_mutex_unlock(&store->mutex);
}

void store_drain(Store *store)
{
    write_flag(store, &store->draining, true);
    while (store->pending > 0) {
        finish_jobs(store, true);
    }
    write_flag(store, &store->draining, false);
}

static void free_store(uv_handle_t *handle)
{
    free(handle->data);
}

void store_close(Store *store)
{
    store_drain(store);
    write_flag(store, &store->stopping, true);
    pthread_join(store->thread, NULL);
    store->driver->close(store->connection);
    pthread_cond_destroy(&store->changed);
    pthread_mutex_destroy(&store->mutex);
    uv_close((uv_handle_t *)&store->wake_loop, free_store);
}
