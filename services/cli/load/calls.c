/* libcurl says which sockets to watch and when to wake it, and the loop does both. */
#include "calls.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/http_transfer.h"
#include "json/parse.h"

struct Calls {
    CURLM *multi;
    uv_timer_t timer;
};

typedef struct {
    uv_poll_t poll;
    curl_socket_t socket;
} Watch;

typedef struct {
    HttpTransfer transfer;
    Buffer body;
    AnswerHandler *done;
    void *context;
} Exchange;

static void finish(Calls *calls, CURL *curl, CURLcode outcome)
{
    Exchange *exchange = NULL;
    curl_easy_getinfo(curl, CURLINFO_PRIVATE, &exchange);
    curl_multi_remove_handle(calls->multi, curl);
    Fault fault;
    Answer answer = {
        .status = http_transfer_finish(&exchange->transfer, outcome, &fault),
        .failure = curl_easy_strerror(outcome),
        .body = buffer_text(&exchange->body),
    };
    exchange->done(exchange->context, &answer);
    buffer_free(&exchange->body);
    free(exchange);
}

static void advance(Calls *calls, curl_socket_t socket, int events)
{
    int count;
    curl_multi_socket_action(calls->multi, socket, events, &count);
    for (const CURLMsg *ended; (ended = curl_multi_info_read(calls->multi, &count));) {
        finish(calls, ended->easy_handle, ended->data.result);
    }
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    advance(poll->data, ((Watch *)poll)->socket,
            (status < 0 ? CURL_CSELECT_ERR : 0) | (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
                (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void on_timer(uv_timer_t *timer)
{
    advance(timer->data, CURL_SOCKET_TIMEOUT, 0);
}

static void free_watch(uv_handle_t *poll)
{
    free(poll);
}

static int change_watch(CURL *curl, curl_socket_t socket, int wanted, void *context, void *assigned)
{
    (void)curl;
    Calls *calls = context;
    Watch *watch = assigned;
    if (wanted == CURL_POLL_REMOVE) {
        if (watch) {
            uv_close((uv_handle_t *)&watch->poll, free_watch);
        }
        return 0;
    }
    if (!watch) {
        watch = NEW(Watch);
        watch->socket = socket;
        if (uv_poll_init_socket(calls->timer.loop, &watch->poll, socket) != 0) {
            free(watch);
            return 0; /* The call runs out of time. */
        }
        watch->poll.data = calls;
        curl_multi_assign(calls->multi, socket, watch);
    }
    uv_poll_start(&watch->poll,
                  (wanted & CURL_POLL_IN ? UV_READABLE : 0) |
                      (wanted & CURL_POLL_OUT ? UV_WRITABLE : 0),
                  on_ready);
    return 0;
}

static int change_timer(CURLM *multi, long milliseconds, void *context)
{
    (void)multi;
    Calls *calls = context;
    if (milliseconds < 0) {
        uv_timer_stop(&calls->timer);
    } else {
        /* The loop's clock is coarser than libcurl's, and an early call would find nothing due. */
        uv_update_time(calls->timer.loop);
        uv_timer_start(&calls->timer, on_timer, (uint64_t)milliseconds + (milliseconds > 0), 0);
    }
    return 0;
}

Calls *calls_create(uv_loop_t *loop)
{
    Calls *calls = NEW(Calls);
    calls->multi = curl_multi_init();
    if (!calls->multi) {
        abort(); /* Out of memory, as in base/memory.h. */
    }
    uv_timer_init(loop, &calls->timer);
    calls->timer.data = calls;
    curl_multi_setopt(calls->multi, CURLMOPT_SOCKETFUNCTION, change_watch);
    curl_multi_setopt(calls->multi, CURLMOPT_SOCKETDATA, calls);
    curl_multi_setopt(calls->multi, CURLMOPT_TIMERFUNCTION, change_timer);
    curl_multi_setopt(calls->multi, CURLMOPT_TIMERDATA, calls);
    /* The callers bound them. By default it would close those that a lull leaves idle. */
    curl_multi_setopt(calls->multi, CURLMOPT_MAXCONNECTS, (long)INT_MAX);
    return calls;
}

static void free_calls(uv_handle_t *timer)
{
    free(timer->data);
}

void calls_destroy(Calls *calls)
{
    curl_multi_cleanup(calls->multi);
    uv_close((uv_handle_t *)&calls->timer, free_calls);
}

void calls_send(Calls *calls, const char *method, HttpCall call, AnswerHandler *done, void *context)
{
    Exchange *exchange = NEW(Exchange);
    exchange->done = done;
    exchange->context = context;
    call.seconds = fmax(call.seconds, 0.002); /* No milliseconds would mean no limit. */
    http_transfer_prepare(&exchange->transfer, call, &exchange->body);
    curl_easy_setopt(exchange->transfer.curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(exchange->transfer.curl, CURLOPT_PRIVATE, exchange);
    curl_multi_add_handle(calls->multi, exchange->transfer.curl);
}

bool answer_read(const Answer *answer, const char *member, char *text, size_t capacity)
{
    Fault fault;
    Bytes body = {(const uint8_t *)answer->body, strlen(answer->body)};
    json_t *reply = json_parse(body, JSON_DEFAULT_DEPTH, &fault);
    const json_t *value = reply;
    for (const char *step = member; *step; step += *step == '.') {
        size_t size = strcspn(step, ".");
        value = json_object_getn(value, step, size);
        step += size;
    }
    text_copy(text, capacity, json_is_string(value) ? json_string_value(value) : "");
    if (json_is_number(value)) {
        snprintf(text, capacity, "%.16g", json_number_value(value));
    }
    json_decref(reply);
    return *text;
}
