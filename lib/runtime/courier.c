#include "runtime/courier.h"

#include <pthread.h>

#include "base/memory.h"
#include "runtime/http_transfer.h"

enum {
    LONGEST_POLL_MILLISECONDS = 60 * 1000
};

typedef struct Errand {
    struct Errand *next;
    HttpTransfer transfer;
    CourierOutcome outcome;
    CourierDone *done;
    void *context;
} Errand;

struct Courier {
    CURLM *multi;
    pthread_t thread;
    uv_async_t wake_loop;
    Errand *running; /* The thread's own. */

    pthread_mutex_t mutex; /* Guards the rest. */
    Errand *waiting;
    Errand *finished;
    bool stopping;
};

static void hand_over(Courier *courier, Errand **list, Errand *errand)
{
    pthread_mutex_lock(&courier->mutex);
    errand->next = *list;
    *list = errand;
    pthread_mutex_unlock(&courier->mutex);
}

/* ---- The thread ---- */

/* False when the courier is stopping. */
static bool start_waiting(Courier *courier)
{
    pthread_mutex_lock(&courier->mutex);
    while (courier->waiting) {
        Errand *errand = courier->waiting;
        courier->waiting = errand->next;
        errand->next = courier->running;
        courier->running = errand;
        curl_multi_add_handle(courier->multi, errand->transfer.curl);
    }
    bool carries_on = !courier->stopping;
    pthread_mutex_unlock(&courier->mutex);
    return carries_on;
}

static Errand *end_errand(Courier *courier, CURL *curl, CURLcode code)
{
    Errand **link = &courier->running;
    while ((*link)->transfer.curl != curl) {
        link = &(*link)->next;
    }
    Errand *errand = *link;
    *link = errand->next;

    curl_off_t retry_after = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
    curl_multi_remove_handle(courier->multi, curl);
    errand->outcome.retry_after = (double)retry_after;
    errand->outcome.status = http_transfer_finish(&errand->transfer, code, &errand->outcome.fault);
    return errand;
}

static void *run_thread(void *context)
{
    Courier *courier = context;
    while (start_waiting(courier)) {
        int count;
        curl_multi_perform(courier->multi, &count);
        for (const CURLMsg *ended; (ended = curl_multi_info_read(courier->multi, &count));) {
            Errand *errand = end_errand(courier, ended->easy_handle, ended->data.result);
            hand_over(courier, &courier->finished, errand);
            uv_async_send(&courier->wake_loop);
        }
        curl_multi_poll(courier->multi, NULL, 0, LONGEST_POLL_MILLISECONDS, NULL);
    }
    while (courier->running) {
        free(end_errand(courier, courier->running->transfer.curl, CURLE_ABORTED_BY_CALLBACK));
    }
    return NULL;
}

/* ---- The loop ---- */

static void report_finished(uv_async_t *handle)
{
    Courier *courier = handle->data;
    pthread_mutex_lock(&courier->mutex);
    Errand *errand = courier->finished;
    courier->finished = NULL;
    pthread_mutex_unlock(&courier->mutex);
    while (errand) {
        Errand *next = errand->next;
        errand->done(errand->context, &errand->outcome);
        free(errand);
        errand = next;
    }
}

Courier *courier_create(uv_loop_t *loop)
{
    Courier *courier = NEW(Courier);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    courier->multi = curl_multi_init();
    courier->wake_loop.data = courier;
    pthread_mutex_init(&courier->mutex, NULL);
    if (!courier->multi || uv_async_init(loop, &courier->wake_loop, report_finished) != 0 ||
        pthread_create(&courier->thread, NULL, run_thread, courier) != 0) {
        abort();
    }
    return courier;
}

void courier_send(Courier *courier, HttpCall call, CourierDone *done, void *context)
{
    Errand *errand = NEW(Errand);
    errand->done = done;
    errand->context = context;
    call.max_reply_bytes = 0;
    http_transfer_prepare(&errand->transfer, call, NULL);
    hand_over(courier, &courier->waiting, errand);
    curl_multi_wakeup(courier->multi);
}

static void free_courier(uv_handle_t *handle)
{
    free(handle->data);
}

void courier_destroy(Courier *courier)
{
    pthread_mutex_lock(&courier->mutex);
    courier->stopping = true;
    pthread_mutex_unlock(&courier->mutex);
    curl_multi_wakeup(courier->multi);
    pthread_join(courier->thread, NULL);

    report_finished(&courier->wake_loop);
    curl_multi_cleanup(courier->multi);
    curl_global_cleanup();
    pthread_mutex_destroy(&courier->mutex);
    uv_close((uv_handle_t *)&courier->wake_loop, free_courier);
}
