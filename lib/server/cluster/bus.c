/* A publication blocks while the server takes nothing, so a thread of ours makes them. It also
 * reconnects. libnats could, but it would deliver stale parcels afterwards, and it gives up for
 * good on some errors. */
#include "server/cluster/bus.h"

#include <nats/nats.h>
#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"
#include "runtime/log.h"
#include "server/cluster/message.h"
#include "server/syntax.h"

enum {
    MAX_URLS = 16,
    LARGEST_PARCEL = 256 * 1024,
    SUBJECT_BYTES = 64,
    PATIENCE_MILLISECONDS = 2000,
    CHECK_NANOSECONDS = 200 * 1000 * 1000,
};

struct Bus {
    BusDefinition definition;
    natsOptions *options;
    natsConnection *connection;
    natsSubscription *subscription;
    uv_thread_t thread;
    uv_async_t wake_loop;
    atomic_bool is_connected;
    atomic_size_t parcel_limit;

    uv_mutex_t mutex; /* Guards the rest. */
    uv_cond_t changed;
    Buffer outgoing; /* An address and a parcel, again and again. */
    Buffer incoming; /* Parcels. */
    bool is_closing;
};

static void name_subject(const Bus *bus, const char *address, char subject[SUBJECT_BYTES])
{
    snprintf(subject, SUBJECT_BYTES, "fracas.%s.%s", bus->definition.service, address);
}

/* ---- Receiving ---- */

/* On a thread of libnats. */
static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                       void *context)
{
    (void)connection;
    (void)subscription;
    Bus *bus = context;
    Bytes parcel = {(const uint8_t *)natsMsg_GetData(message), natsMsg_GetDataLength(message)};
    uv_mutex_lock(&bus->mutex);
    if (!bus->is_closing && bus->incoming.size + parcel.size <= bus->definition.queue_bytes) {
        put_bytes(&bus->incoming, parcel);
        uv_async_send(&bus->wake_loop);
    }
    uv_mutex_unlock(&bus->mutex);
    natsMsg_Destroy(message);
}

static void deliver(uv_async_t *handle)
{
    Bus *bus = handle->data;
    uv_mutex_lock(&bus->mutex);
    Buffer parcels = bus->incoming;
    bus->incoming = (Buffer){0};
    uv_mutex_unlock(&bus->mutex);
    for (Message rest = {buffer_bytes(&parcels)}; rest.unread.size > 0;) {
        bus->definition.receive(bus->definition.context, take_bytes(&rest));
    }
    buffer_free(&parcels);
}

/* ---- The connection ---- */

static void disconnect(Bus *bus)
{
    atomic_store(&bus->is_connected, false);
    natsSubscription_Destroy(bus->subscription);
    natsConnection_Destroy(bus->connection);
    bus->subscription = NULL;
    bus->connection = NULL;
}

static natsStatus connect_and_subscribe(Bus *bus)
{
    char subject[SUBJECT_BYTES];
    name_subject(bus, bus->definition.address, subject);
    natsStatus status = natsConnection_Connect(&bus->connection, bus->options);
    if (status == NATS_OK) {
        status =
            natsConnection_Subscribe(&bus->subscription, bus->connection, subject, on_message, bus);
    }
    if (status == NATS_OK) {
        status = natsConnection_FlushTimeout(bus->connection, PATIENCE_MILLISECONDS);
    }
    if (status != NATS_OK) {
        disconnect(bus);
        return status;
    }
    int64_t limit = natsConnection_GetMaxPayload(bus->connection);
    atomic_store(&bus->parcel_limit, limit < LARGEST_PARCEL ? limit : LARGEST_PARCEL);
    atomic_store(&bus->is_connected, true);
    return NATS_OK;
}

static void keep_connected(Bus *bus, bool has_failed)
{
    if (bus->connection && (has_failed || natsConnection_IsClosed(bus->connection))) {
        log_warning("lost the connection to NATS");
        disconnect(bus);
    }
    if (!bus->connection && connect_and_subscribe(bus) == NATS_OK) {
        log_info("connected to NATS again");
    }
}

/* ---- Sending ---- */

static bool publish(Bus *bus, Bytes parcels)
{
    natsStatus status = bus->connection ? NATS_OK : NATS_CONNECTION_CLOSED;
    for (Message rest = {parcels}; status == NATS_OK && rest.unread.size > 0;) {
        char subject[SUBJECT_BYTES];
        name_subject(bus, take_text(&rest), subject);
        Bytes parcel = take_bytes(&rest);
        status = natsConnection_Publish(bus->connection, subject, parcel.data, (int)parcel.size);
    }
    return status == NATS_OK;
}

static void run_thread(void *context)
{
    Bus *bus = context;
    for (bool is_closing = false; !is_closing;) {
        uv_mutex_lock(&bus->mutex);
        if (bus->outgoing.size == 0 && !bus->is_closing) {
            uv_cond_timedwait(&bus->changed, &bus->mutex, CHECK_NANOSECONDS);
        }
        Buffer parcels = bus->outgoing;
        bus->outgoing = (Buffer){0};
        is_closing = bus->is_closing;
        uv_mutex_unlock(&bus->mutex);

        bool is_sent = publish(bus, buffer_bytes(&parcels));
        buffer_free(&parcels);
        if (!is_closing) {
            keep_connected(bus, !is_sent);
        } else if (is_sent) {
            natsConnection_FlushTimeout(bus->connection, PATIENCE_MILLISECONDS);
        }
    }
    disconnect(bus);
    nats_ReleaseThreadMemory();
}

bool bus_send(Bus *bus, const char *address, Bytes parcel)
{
    uv_mutex_lock(&bus->mutex);
    bool fits =
        bus_is_connected(bus) && bus->outgoing.size + parcel.size <= bus->definition.queue_bytes;
    if (fits) {
        put_text(&bus->outgoing, address);
        put_bytes(&bus->outgoing, parcel);
        uv_cond_signal(&bus->changed);
    }
    uv_mutex_unlock(&bus->mutex);
    return fits;
}

bool bus_is_connected(const Bus *bus)
{
    return atomic_load(&bus->is_connected);
}

size_t bus_parcel_limit(const Bus *bus)
{
    return atomic_load(&bus->parcel_limit);
}

/* ---- Opening and closing ---- */

static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                     void *context)
{
    (void)connection;
    (void)subscription;
    (void)context;
    log_warning("NATS reports an error", LOG_TEXT("cause", natsStatus_GetText(status)));
}

/* No message quotes a URL, which may hold a password. */
static bool set_servers(natsOptions *options, const char *list, Fault *fault)
{
    Region region = {0};
    const char *urls[MAX_URLS];
    int count = 0;
    bool is_sound = true;
    for (Span item; is_sound && syntax_next_item(&list, &item);) {
        const char *url = region_format(&region, "%.*s", (int)item.size, item.start);
        is_sound = count < MAX_URLS && strstr(url, "nats://") == url && url[strlen("nats://")];
        if (is_sound) {
            urls[count++] = url;
        }
    }
    is_sound = is_sound && count > 0 && natsOptions_SetServers(options, urls, count) == NATS_OK;
    region_free(&region);
    return is_sound || fault_set(fault, "",
                                 "--nats takes a URL such as nats://127.0.0.1:4222, or up to %d "
                                 "with commas between.",
                                 MAX_URLS);
}

static bool configure(Bus *bus, Fault *fault)
{
    if (natsOptions_Create(&bus->options) != NATS_OK) {
        abort();
    }
    natsOptions_SetName(bus->options, bus->definition.address);
    natsOptions_SetAllowReconnect(bus->options, false);
    natsOptions_SetSendAsap(bus->options, true);
    natsOptions_SetTimeout(bus->options, PATIENCE_MILLISECONDS);
    natsOptions_SetWriteDeadline(bus->options, PATIENCE_MILLISECONDS);
    natsOptions_SetPingInterval(bus->options, PATIENCE_MILLISECONDS);
    natsOptions_SetErrorHandler(bus->options, on_error, NULL);
    return set_servers(bus->options, bus->definition.urls, fault);
}

static bool connect_at_start(Bus *bus, Fault *fault)
{
    natsStatus status = connect_and_subscribe(bus);
    return status == NATS_OK ||
           fault_set(fault, "", "Cannot connect to NATS: %s. Start it, or correct --nats.",
                     natsStatus_GetText(status));
}

static void free_bus(uv_handle_t *handle)
{
    Bus *bus = handle->data;
    uv_cond_destroy(&bus->changed);
    uv_mutex_destroy(&bus->mutex);
    buffer_free(&bus->incoming);
    free(bus);
}

static void release(Bus *bus)
{
    natsOptions_Destroy(bus->options);
    /* Until its threads have ended, one of them may still call on_message. */
    nats_CloseAndWait(0);
    uv_close((uv_handle_t *)&bus->wake_loop, free_bus);
}

Bus *bus_open(uv_loop_t *loop, BusDefinition definition, Fault *fault)
{
    Bus *bus = NEW(Bus);
    bus->definition = definition;
    bus->wake_loop.data = bus;
    if (uv_mutex_init(&bus->mutex) != 0 || uv_cond_init(&bus->changed) != 0 ||
        uv_async_init(loop, &bus->wake_loop, deliver) != 0) {
        abort();
    }
    if (!configure(bus, fault) || !connect_at_start(bus, fault)) {
        release(bus);
        return NULL;
    }
    if (uv_thread_create(&bus->thread, run_thread, bus) != 0) {
        abort();
    }
    return bus;
}

void bus_close(Bus *bus)
{
    uv_mutex_lock(&bus->mutex);
    bus->is_closing = true;
    uv_cond_signal(&bus->changed);
    uv_mutex_unlock(&bus->mutex);
    uv_thread_join(&bus->thread);
    release(bus);
}
