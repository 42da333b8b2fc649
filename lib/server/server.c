/* A server's life: it starts, serves, finishes what it has begun, and stops. */
#include "server/server.h"

#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <unistd.h>

#include "base/memory.h"
#include "runtime/allocator.h"
#include "runtime/clock.h"
#include "runtime/folder.h"
#include "runtime/log.h"
#include "server/openapi.h"
#include "server/state.h"

enum {
    SWEEP_MILLISECONDS = 1000,
    DRAINING_MILLISECONDS = 20,
    STOPPING_MILLISECONDS = 5,
    FAREWELL_SECONDS = 2, /* For clients to take their last reply or message. */
    LAST_STEP_SECONDS = 2,
};

extern const EmbeddedFolder api_files;

static const int stop_signals[] = {SIGINT, SIGTERM};

typedef struct {
    Server server;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    uv_timer_t timer;
    uv_timer_t stop_timer;
    double drain_deadline;
    double stop_deadline;
    double last_busy;
} Life;

uv_loop_t *server_loop(Server *server)
{
    return &server->loop;
}

Workers *server_workers(Server *server)
{
    return server->workers;
}

Store *server_store(Server *server)
{
    return server->store;
}

bool server_has_key(const Server *server)
{
    return server->guard.key_count > 0;
}

bool server_is_stopping(const Server *server)
{
    return atomic_load(&server->stopping);
}

bool server_takes_work(const Server *server)
{
    return !server->is_draining && !(server->cluster && cluster_is_expelled(server->cluster));
}

const ServerSettings *server_settings(const Server *server)
{
    return &server->settings;
}

bool server_has_jobs(const Server *server)
{
    return server->waiting_requests > 0 || store_pending(server->store) > 0 ||
           workers_pending(server->workers, LANE_SHORT) > 0 ||
           workers_pending(server->workers, LANE_LONG) > 0;
}

static void watch_the_stop(uv_timer_t *timer)
{
    Life *life = timer->data;
    Server *server = &life->server;
    double now = clock_steady();
    if (server_has_jobs(server) || (server->cluster && !cluster_leave(server->cluster))) {
        life->last_busy = now;
        if (now > life->stop_deadline) {
            /* A thread cannot be stopped. What was acknowledged is on disk already. */
            log_warning("stopped with jobs unfinished at --stop-seconds");
            _exit(EXIT_SUCCESS);
        }
        return;
    }
    bool has_clients = server->http.request_count > 0 || server->streams.count > 0;
    if (!has_clients || now > life->last_busy + FAREWELL_SECONDS || now > life->stop_deadline) {
        uv_stop(&server->loop);
    }
}

static void exit_at_once(int number)
{
    (void)number;
    _exit(EXIT_SUCCESS);
}

static void begin_the_stop(Life *life)
{
    Server *server = &life->server;
    atomic_store(&server->stopping, true);
    life->last_busy = clock_steady();
    life->stop_deadline = life->last_busy + server->settings.stop_seconds;
    /* Closing a connection can wait for a server that has gone silent. */
    signal(SIGALRM, exit_at_once);
    alarm((unsigned)server->settings.stop_seconds + LAST_STEP_SECONDS);
    rooms_close_all(server, "shutdown");
    streams_end_all(server, "shutdown");
    uv_timer_start(&life->stop_timer, watch_the_stop, 0, STOPPING_MILLISECONDS);
}

static void watch_the_drain(uv_timer_t *timer)
{
    Life *life = timer->data;
    Cluster *cluster = life->server.cluster;
    if (!cluster || clock_steady() >= life->drain_deadline || !cluster_must_drain(cluster)) {
        begin_the_stop(life);
    } else {
        uv_timer_start(timer, watch_the_drain, DRAINING_MILLISECONDS, 0);
    }
}

/* A second signal changes nothing: a terminal and a parent often send one each. */
static void on_signal(uv_signal_t *handle, int number)
{
    Life *life = handle->data;
    Server *server = &life->server;
    if (!server->is_draining) {
        log_info("stopping", LOG_TEXT("signal", number == SIGINT ? "SIGINT" : "SIGTERM"));
        server->is_draining = true;
        life->drain_deadline = clock_steady() + server->settings.drain_seconds;
        watch_the_drain(&life->stop_timer);
    }
}

static void sweep(uv_timer_t *timer)
{
    Life *life = timer->data;
    http_sweep(&life->server);
    streams_sweep(&life->server);
}

static void watch_signals_and_time(Life *life)
{
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&life->server.loop, &life->signals[i]);
        life->signals[i].data = life;
        uv_signal_start(&life->signals[i], on_signal, stop_signals[i]);
    }
    uv_timer_init(&life->server.loop, &life->timer);
    uv_timer_init(&life->server.loop, &life->stop_timer);
    life->timer.data = life;
    life->stop_timer.data = life;
    uv_timer_start(&life->timer, sweep, SWEEP_MILLISECONDS, SWEEP_MILLISECONDS);
}

static bool make_data_folder(ServerSettings *settings, Fault *fault)
{
    const char *path = region_format(&settings->region, "%s/", settings->data);
    return (folder_make(settings->data) && access(path, W_OK | X_OK) == 0) ||
           fault_set(fault, "",
                     "Cannot write to the data folder %s: %s. Let this user write there, or "
                     "choose another with --data.",
                     settings->data, strerror(errno));
}

static bool open_store(Server *server, Fault *fault)
{
    ServerSettings *settings = &server->settings;
    const char *name = service_names[server->service->id];
    const char *file = region_format(&settings->region, "sqlite://%s/%s.db", settings->data, name);
    StoreDefinition definition = {
        .url = settings->database ? settings->database : file,
        .service = name,
        .migrations = server->service->migrations,
        .queue_limit = settings->max_queued_jobs,
        .patience_seconds = settings->database_seconds,
        .is_replica = settings->nats != NULL,
    };
    server->store = store_open(&server->loop, definition, fault);
    return server->store && (!settings->nats || cluster_start(server, definition, fault));
}

static bool add_routes(Server *server, Fault *fault)
{
    static const Route no_route = {HTTP_GET, "", ACCESS_PUBLIC};
    builtin_add_routes(&server->router);
    router_add(&server->router, server->service->routes, server->service->route_count);
    server->viewer.route = &viewer_route;
    server->unmatched.route = &no_route;
    server->viewer_hashes = viewer_hash_files();
    const char *root =
        region_format(&server->settings.region, "%s.json", service_names[server->service->id]);
    return openapi_bundle(&api_files, root, &server->openapi, fault);
}

static void announce(Server *server)
{
    ServerSettings *settings = &server->settings;
    bool needs_brackets = strchr(settings->bind, ':') && settings->bind[0] != '[';
    const char *url =
        region_format(&settings->region, "http://%s%s%s:%d", needs_brackets ? "[" : "",
                      settings->bind, needs_brackets ? "]" : "", settings->port);
    log_info("listening", LOG_TEXT("url", url), LOG_NUMBER("port", settings->port),
             LOG_TEXT("operator", server_has_key(server) ? "key" : "local"),
             LOG_TEXT("version", FRACAS_VERSION));
}

static bool start(Server *server, Fault *fault)
{
    ServerSettings *settings = &server->settings;
    if ((settings->nats && !cluster_check_settings(settings, fault)) ||
        !guard_load_keys(&server->guard, settings, fault) ||
        !origins_check_settings(settings, fault) || !add_routes(server, fault)) {
        return false;
    }
    listener_reserve_descriptors(settings);
    int listener = listener_open(server, fault);
    bool needs_folder = !settings->database || !settings->secret;
    if (listener < 0 || (needs_folder && !make_data_folder(settings, fault)) ||
        !guard_load_secret(&server->guard, settings, fault)) {
        return false;
    }
    server->guard.rates = rate_table_create();
    server->workers = workers_create(
        &server->loop, (WorkersDefinition){settings->workers, settings->max_queued_jobs});
    ticker_start(server);
    return open_store(server, fault) && streams_start(server, fault) &&
           http_start(server, listener, fault) &&
           (!server->service->start || server->service->start(server, fault));
}

static void stop(Life *life)
{
    Server *server = &life->server;
    if (server->cluster) {
        cluster_stop(server->cluster);
    }
    if (server->service->stop) {
        server->service->stop(server);
    }
    store_close(server->store);
    workers_destroy(server->workers);
    http_stop(server);
    ticker_stop(server);
    uv_close((uv_handle_t *)&life->timer, NULL);
    uv_close((uv_handle_t *)&life->stop_timer, NULL);

    /* Closing its handle gives a signal back its power to kill. */
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        sigaddset(&blocked, stop_signals[i]);
        pthread_sigmask(SIG_BLOCK, &blocked, NULL);
        uv_close((uv_handle_t *)&life->signals[i], NULL);
    }
    streams_stop(server);
    uv_loop_close(&server->loop);

    router_free(&server->router);
    buffer_free(&server->openapi);
    free(server->viewer_hashes);
    free(server->guard.rates);
    log_info("stopped");
}

static void serve(Life *life)
{
    Server *server = &life->server;
    const char *name = service_names[server->service->id];
    log_configure(name, server->settings.log_level, server->settings.log_format);
    allocator_configure();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* The write then fails, as on a full disk. */
    if (sodium_init() < 0 || uv_loop_init(&server->loop) != 0) {
        abort();
    }
    watch_signals_and_time(life);

    Fault fault;
    if (!start(server, &fault)) {
        /* Nothing has been served, so nothing needs undoing. */
        fprintf(stderr, "fracas-%s: %s\n", name, fault.detail);
        _exit(EXIT_FAILURE);
    }
    announce(server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    stop(life);
}

int server_run(const ServiceDefinition *service, int argc, char **argv)
{
    Life *life = NEW(Life);
    life->server.service = service;
    SettingsOutcome outcome = server_settings_read(&life->server.settings, service, argc, argv);
    if (outcome == SETTINGS_READ) {
        serve(life);
    }
    region_free(&life->server.settings.region);
    free(life);
    return outcome == SETTINGS_READ ? EXIT_SUCCESS : (int)outcome;
}
