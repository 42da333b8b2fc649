/* There is a slot for each delivery that may be under way. One store job at a time, the exchange,
 * writes down the deliveries that have ended and claims messages for the free slots. It runs when a
 * message is added, when a delivery ends, and on a timer, for retries and for what other processes
 * left. */
#include "server/webhooks.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/clock.h"
#include "runtime/courier.h"
#include "runtime/log.h"
#include "server/keys.h"
#include "server/webhook_signature.h"
#include "store/outbox.h"

#define ID_PREFIX "msg_"

enum {
    POLL_SECONDS = 1,
    LEASE_MARGIN_SECONDS = 5, /* Beyond the time-out, for the outcome to be written. */
    RETURN_SECONDS = 2 * POLL_SECONDS + 1,
    LONGEST_WAIT_SECONDS = 15 * 60,
    MESSAGE_ID_SIZE = sizeof ID_PREFIX - 1 + ID_SIZE,
    JITTER_STEPS = 1000,
};

typedef enum {
    SLOT_FREE,
    SLOT_SENDING,
    SLOT_DELIVERED,
    SLOT_FAILED,
    SLOT_GIVEN_UP,
} SlotState;

typedef struct {
    Webhooks *webhooks;
    SlotState state;
    bool is_in_exchange; /* The store's thread is reading it. */
    OutboxClaim claim;
    char id[MESSAGE_ID_SIZE];
    int failures;
    double retry_at; /* On the steady clock. */
    char error[128];
} Slot;

typedef struct {
    bool is_running;
    bool is_wanted_again;
    bool has_failed;
    bool has_hastened;
    int wanted;
    const Row *claimed;
    OutboxCounts counts;
} Exchange;

struct Webhooks {
    Server *server;
    WebhookSettings settings;
    WebhookSigner signer;
    Courier *courier;
    uv_async_t wake;
    uv_timer_t timer;
    Slot *slots;
    Exchange exchange;
    double rest_until; /* On the steady clock. Nothing is claimed before it. */

    OutboxCounts counts;
    uint64_t delivered;
    uint64_t failed;
};

static void exchange(Webhooks *webhooks);

/* ---- One delivery ---- */

/* Between three and five quarters of the doubled wait, so that messages that failed together do not
 * come back together. */
static double wait_after(const WebhookSettings *settings, int failures, double asked_for)
{
    double doubled = fmin(ldexp(settings->retry_seconds, failures - 1), LONGEST_WAIT_SECONDS);
    double jitter = 0.75 + 0.5 * randombytes_uniform(JITTER_STEPS) / JITTER_STEPS;
    return fmax(doubled * jitter, fmin(asked_for, LONGEST_WAIT_SECONDS));
}

/* Whether the failure says more about the receiver than about the message. */
static bool is_overloaded(int status)
{
    return status == 0 || status == 429 || (status >= 502 && status <= 504);
}

static void note_failure(Slot *slot, const CourierOutcome *outcome)
{
    Webhooks *webhooks = slot->webhooks;
    const WebhookSettings *settings = &webhooks->settings;
    if (outcome->status == 0) {
        text_copy(slot->error, sizeof slot->error, outcome->fault.detail);
    } else {
        snprintf(slot->error, sizeof slot->error, "The receiver answered %d.", outcome->status);
    }
    if (is_overloaded(outcome->status)) {
        double rest = fmin(settings->retry_seconds, POLL_SECONDS);
        webhooks->rest_until = fmax(webhooks->rest_until, clock_steady() + rest);
    }
    webhooks->failed++;
    slot->failures++;
    slot->retry_at = clock_steady() + wait_after(settings, slot->failures, outcome->retry_after);
    slot->state = slot->failures < settings->attempts ? SLOT_FAILED : SLOT_GIVEN_UP;

    if (slot->state == SLOT_GIVEN_UP) {
        log_error("webhook given up at --webhook-attempts", LOG_TEXT("webhook", slot->id),
                  LOG_TEXT("cause", slot->error));
    } else {
        log_at(slot->failures == 1 ? LOG_LEVEL_WARNING : LOG_LEVEL_DEBUG, "webhook not delivered",
               LOG_TEXT("webhook", slot->id), LOG_NUMBER("failures", slot->failures),
               LOG_TEXT("cause", slot->error));
    }
}

static void after_delivery(void *context, const CourierOutcome *outcome)
{
    Slot *slot = context;
    if (outcome->status >= 200 && outcome->status < 300) {
        slot->state = SLOT_DELIVERED;
        slot->webhooks->delivered++;
    } else {
        note_failure(slot, outcome);
    }
    exchange(slot->webhooks);
}

static void deliver(Webhooks *webhooks, Slot *slot, const Row *message)
{
    *slot = (Slot){
        .webhooks = webhooks,
        .state = SLOT_SENDING,
        .claim = {row_int(message, "number"), row_int(message, "attempts")},
        .failures = (int)row_int(message, "failures"),
    };
    text_copy(slot->id, sizeof slot->id, row_text(message, "id"));

    int64_t now = clock_unix_milliseconds() / 1000;
    Buffer signature = {0};
    webhook_sign(&webhooks->signer, slot->id, now, row_bytes(message, "body"), &signature);
    Region region = {0};
    const char *headers[] = {
        region_format(&region, "webhook-id: %s", slot->id),
        region_format(&region, "webhook-timestamp: %" PRId64, now),
        region_format(&region, "webhook-signature: %s", buffer_text(&signature)),
        NULL,
    };
    HttpCall call = {
        .url = webhooks->settings.url,
        .json = row_text(message, "body"),
        .headers = headers,
        .seconds = webhooks->settings.timeout_seconds,
    };
    courier_send(webhooks->courier, call, after_delivery, slot);
    region_free(&region);
    buffer_free(&signature);
}

/* ---- The exchange ---- */

static void settle(Database *database, const Slot *slot)
{
    switch (slot->state) {
    case SLOT_FREE:
        break;
    case SLOT_SENDING:
        outbox_release(database, slot->claim);
        break;
    case SLOT_DELIVERED:
        outbox_delivered(database, slot->claim);
        break;
    case SLOT_FAILED:
        outbox_postpone(database, slot->claim, slot->error,
                        database_now(database) +
                            (int64_t)((slot->retry_at - clock_steady()) * 1000));
        break;
    case SLOT_GIVEN_UP:
        outbox_give_up(database, slot->claim, slot->error);
        break;
    }
}

static bool write_exchange(Database *database, void *context)
{
    Webhooks *webhooks = context;
    Exchange *job = &webhooks->exchange;
    for (int i = 0; i < webhooks->settings.concurrency; i++) {
        if (webhooks->slots[i].is_in_exchange) {
            settle(database, &webhooks->slots[i]);
        }
    }
    int64_t now = database_now(database);
    if (!job->has_hastened) {
        /* A restart is how a wrong URL or secret is put right, so nothing should wait after one. */
        outbox_hasten(database, now);
    }
    double lease = webhooks->settings.timeout_seconds + LEASE_MARGIN_SECONDS;
    job->claimed = outbox_claim(database, job->wanted, now, now + (int64_t)(lease * 1000));
    job->counts = outbox_count(database);
    return true;
}

static void refill_slots(Webhooks *webhooks, const Row *claimed)
{
    for (int i = 0; i < webhooks->settings.concurrency; i++) {
        Slot *slot = &webhooks->slots[i];
        if (slot->is_in_exchange) {
            *slot = (Slot){0};
            if (claimed) {
                deliver(webhooks, slot, claimed);
                claimed = claimed->next;
            }
        }
    }
}

/* After a failure the slots keep their outcomes, and the timer tries again. */
static void after_exchange(void *context, const StoreOutcome *outcome)
{
    Webhooks *webhooks = context;
    Exchange *job = &webhooks->exchange;
    job->is_running = false;
    if (outcome->status == STORE_AWAY) {
        /* Claims run out meanwhile, so other processes get time to write down what they sent. */
        webhooks->rest_until = clock_steady() + RETURN_SECONDS;
        return;
    }
    if (outcome->status != STORE_OK) {
        if (!job->has_failed) {
            log_error("cannot update the webhook outbox", LOG_TEXT("cause", outcome->message));
        }
        job->has_failed = true;
        return;
    }
    job->has_failed = false;
    job->has_hastened = true;
    webhooks->counts = job->counts;
    refill_slots(webhooks, job->claimed);
    if (job->is_wanted_again) {
        exchange(webhooks);
    }
}

static void exchange(Webhooks *webhooks)
{
    Exchange *job = &webhooks->exchange;
    job->is_wanted_again = job->is_running;
    if (job->is_running || server_is_stopping(webhooks->server)) {
        return;
    }
    bool is_resting = clock_steady() < webhooks->rest_until;
    job->wanted = 0;
    for (int i = 0; i < webhooks->settings.concurrency; i++) {
        Slot *slot = &webhooks->slots[i];
        slot->is_in_exchange = slot->state != SLOT_SENDING;
        job->wanted += slot->is_in_exchange && !is_resting;
    }
    job->is_running = true;
    store_submit(server_store(webhooks->server), STORE_MUST_KEEP, write_exchange, after_exchange,
                 webhooks);
}

static void on_wake(uv_async_t *handle)
{
    exchange(handle->data);
}

static void on_timer(uv_timer_t *handle)
{
    exchange(handle->data);
}

void webhooks_add(Webhooks *webhooks, Database *database, WebhookEvent event)
{
    char id[MESSAGE_ID_SIZE] = ID_PREFIX;
    id_generate(id + strlen(ID_PREFIX));
    int64_t now = database_now(database);

    Buffer body = {0};
    JsonWriter writer = {.buffer = &body};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", event.type);
    json_write_time(&writer, "timestamp", now);
    json_write_raw(&writer, "data", event.data);
    json_end_object(&writer);
    outbox_add(database, (OutboxMessage){id, event.subject, event.type, buffer_bytes(&body)}, now);
    buffer_free(&body);

    /* Jobs run in order, so the exchange that this asks for comes after the caller's job. */
    uv_async_send(&webhooks->wake);
}

/* ---- Starting and stopping ---- */

static bool load_secrets(WebhookSigner *signer, const WebhookSettings *settings, Fault *fault)
{
    const char *path = settings->secret_file;
    char file[KEY_FILE_SIZE];
    if (!settings->secret && !path) {
        return fault_set(fault, "",
                         "--webhook-url needs FRACAS_WEBHOOK_SECRET or --webhook-secret-file. Make "
                         "a secret with: echo whsec_$(openssl rand -base64 32)");
    }
    if (path && !keys_read_file(path, file)) {
        return fault_set(fault, "", "Cannot read the webhook secret file %s: %s.", path,
                         strerror(errno));
    }
    return (!settings->secret ||
            webhook_signer_add(signer, settings->secret, "FRACAS_WEBHOOK_SECRET", fault)) &&
           (!settings->old_secret ||
            webhook_signer_add(signer, settings->old_secret, "FRACAS_WEBHOOK_OLD_SECRET", fault)) &&
           (!path || webhook_signer_add(signer, file, path, fault));
}

Webhooks *webhooks_start(Server *server, const WebhookSettings *settings, Fault *fault)
{
    if (!http_client_takes_url(settings->url)) {
        fault_set(fault, "", "--webhook-url must be a URL that starts with http:// or https://.");
        return NULL;
    }
    WebhookSigner signer = {0};
    if (!load_secrets(&signer, settings, fault)) {
        return NULL;
    }
    Webhooks *webhooks = NEW(Webhooks);
    *webhooks = (Webhooks){
        .server = server,
        .settings = *settings,
        .signer = signer,
        .courier = courier_create(server_loop(server)),
        .slots = NEW_ARRAY(Slot, (size_t)settings->concurrency),
        .wake.data = webhooks,
        .timer.data = webhooks,
    };
    uv_async_init(server_loop(server), &webhooks->wake, on_wake);
    uv_timer_init(server_loop(server), &webhooks->timer);
    double interval = fmin(settings->retry_seconds, POLL_SECONDS);
    uv_timer_start(&webhooks->timer, on_timer, 0, (uint64_t)ceil(interval * 1000));
    return webhooks;
}

static bool settle_all(Database *database, void *context)
{
    const Webhooks *webhooks = context;
    for (int i = 0; i < webhooks->settings.concurrency; i++) {
        settle(database, &webhooks->slots[i]);
    }
    return true;
}

static void after_settling(void *context, const StoreOutcome *outcome)
{
    (void)context;
    if (outcome->status != STORE_OK) {
        log_warning("cannot update the webhook outbox, so some may be sent again",
                    LOG_TEXT("cause", outcome->message));
    }
}

static void free_webhooks(uv_handle_t *handle)
{
    Webhooks *webhooks = handle->data;
    free(webhooks->slots);
    free(webhooks);
}

static void close_timer(uv_handle_t *handle)
{
    Webhooks *webhooks = handle->data;
    uv_close((uv_handle_t *)&webhooks->timer, free_webhooks);
}

void webhooks_stop(Webhooks *webhooks)
{
    Store *store = server_store(webhooks->server);
    store_drain(store);
    courier_destroy(webhooks->courier);
    store_submit(store, STORE_MUST_KEEP, settle_all, after_settling, webhooks);
    store_drain(store);
    uv_timer_stop(&webhooks->timer);
    uv_close((uv_handle_t *)&webhooks->wake, close_timer);
}

void webhooks_write_metrics(const Webhooks *webhooks, Buffer *out)
{
    metrics_counter(out, "fracas_webhooks_delivered_total", "Webhooks that the receiver took.",
                    webhooks->delivered);
    metrics_counter(out, "fracas_webhook_failures_total", "Attempts to deliver that failed.",
                    webhooks->failed);
    metrics_gauge(out, "fracas_webhooks_pending", "Webhooks that are still to be delivered.",
                  webhooks->counts.pending);
    metrics_gauge(out, "fracas_webhooks_given_up", "Webhooks that wait for the operator.",
                  webhooks->counts.given_up);
}
