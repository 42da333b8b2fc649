#include "store/store.h"

#include <pthread.h>

#include "base/memory.h"
#include "store/jobs.h"
#include "store/migrations.h"

extern const EmbeddedFolder schema_files;

enum {
    DEFAULT_QUEUE_LIMIT = 1024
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

    pthread_mutex_t mutex; /* Guards the rest. */
    pthread_cond_t changed;
    JobList waiting;
    JobList finished;
    bool stopping;
};

static void append_jobs(Store *store, JobList *list, StoreJob *first, StoreJob *last)
{
    last->next = NULL;
    pthread_mutex_lock(&store->mutex);
    *(list->last ? &list->last->next : &list->first) = first;
    list->last = last;
    pthread_cond_broadcast(&store->changed);
    pthread_mutex_unlock(&store->mutex);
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

static void *run_thread(void *context)
{
    Store *store = context;
    StoreJob *first = take_jobs(store, &store->waiting, true);
    while (first) {
        StoreJob *last = jobs_run_group(first);
        StoreJob *rest = last->next;
        append_jobs(store, &store->finished, first, last);
        uv_async_send(&store->wake_loop);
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

static const Driver *find_driver(const char *url, Fault *fault)
{
    size_t length = strcspn(url, ":/");
    bool has_scheme = strncmp(url + length, "://", 3) == 0;
    const char *scheme = sqlite_driver.scheme;
    if (!has_scheme || (length == strlen(scheme) && strncmp(url, scheme, length) == 0)) {
        return &sqlite_driver;
    }
    /* The rest of the URL may hold a password. */
    fault_set(fault, "", "Databases of the kind \"%.*s\" are not supported. Use sqlite:PATH.",
              (int)length, url);
    return NULL;
}

static bool migrate(Database *database, void *context)
{
    const StoreDefinition *definition = context;
    return migrations_apply(database, "library", &schema_files) &&
           migrations_apply(database, definition->service, definition->migrations);
}

static Connection *connect_and_migrate(const Driver *driver, StoreDefinition *definition,
                                       Fault *fault)
{
    StoreJob job = {.work = migrate, .context = definition, .database.driver = driver};
    Database *database = &job.database;
    database->connection = driver->open(definition->url, &database->outcome);
    if (database->connection) {
        jobs_run_group(&job);
        region_free(&database->region);
    }
    if (!database_failed(database)) {
        return database->connection;
    }
    fault_set(fault, "", "%s", database->outcome.message);
    if (database->connection) {
        driver->close(database->connection);
    }
    return NULL;
}

Store *store_open(uv_loop_t *loop, StoreDefinition definition, Fault *fault)
{
    const Driver *driver = find_driver(definition.url, fault);
    Connection *connection = driver ? connect_and_migrate(driver, &definition, fault) : NULL;
    if (!connection) {
        return NULL;
    }
    Store *store = NEW(Store);
    store->driver = driver;
    store->connection = connection;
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
    append_jobs(store, &store->waiting, job, job);
    return true;
}

int store_pending(const Store *store)
{
    return store->pending;
}

void store_drain(Store *store)
{
    while (store->pending > 0) {
        finish_jobs(store, true);
    }
}

static void free_store(uv_handle_t *handle)
{
    free(handle->data);
}

void store_close(Store *store)
{
    store_drain(store);
    pthread_mutex_lock(&store->mutex);
    store->stopping = true;
    pthread_cond_broadcast(&store->changed);
    pthread_mutex_unlock(&store->mutex);
    pthread_join(store->thread, NULL);
    store->driver->close(store->connection);
    pthread_cond_destroy(&store->changed);
    pthread_mutex_destroy(&store->mutex);
    uv_close((uv_handle_t *)&store->wake_loop, free_store);
}
