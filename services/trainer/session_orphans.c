/* Sees to stored sessions that are live and have no room: those that died with their process, and
 * those whose result the store refused. */
#include "session_archive.h"
#include "session_room.h"

enum {
    SWEEP_MILLISECONDS = 2000
};

static struct {
    uv_timer_t timer;
    bool is_sweeping;
    StoreOutcome outcome;
} orphans;

static bool abort_orphans(Database *database, void *context)
{
    (void)context;
    session_archive_abort_orphans(database);
    return true;
}

static void after_sweep(void *context, const StoreOutcome *outcome)
{
    (void)context;
    orphans.is_sweeping = false;
    orphans.outcome = *outcome;
}

static void sweep(Store *store)
{
    orphans.is_sweeping = true;
    store_submit(store, STORE_MUST_KEEP, abort_orphans, after_sweep, NULL);
}

/* A sweep also makes a lost connection anew, without which this process would pass for gone. */
static void on_timer(uv_timer_t *timer)
{
    Server *server = timer->data;
    if (server_is_stopping(server)) {
        return;
    }
    session_room_retry_unstored();
    if (store_is_shared(server_store(server)) && !orphans.is_sweeping) {
        sweep(server_store(server));
    }
}

bool session_archive_start(Server *server, Fault *fault)
{
    sweep(server_store(server));
    store_drain(server_store(server));
    uv_timer_init(server_loop(server), &orphans.timer);
    orphans.timer.data = server;
    uv_timer_start(&orphans.timer, on_timer, SWEEP_MILLISECONDS, SWEEP_MILLISECONDS);
    uv_unref((uv_handle_t *)&orphans.timer);
    return orphans.outcome.status == STORE_OK ||
           fault_set(fault, "", "Cannot close the sessions that were live: %s",
                     orphans.outcome.message);
}

void session_archive_stop(Server *server)
{
    (void)server;
    session_room_drop_unstored();
    uv_close((uv_handle_t *)&orphans.timer, NULL);
}
