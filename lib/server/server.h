/* The server that all three services are made of: REST and WebSocket on one port, driven by one
 * loop. A service is a definition, and this header brings in all that its handlers need.
 *
 *     static const Route routes[] = {
 *         {HTTP_POST, "/v1/matches", ACCESS_OPERATOR, create_match},
 *         {HTTP_GET, "/v1/matches/{id}", ACCESS_PUBLIC, show_match},
 *         {HTTP_STREAM, "/v1/matches/{id}/stream", ACCESS_PUBLIC, watch_match},
 *     };
 *
 *     int main(int argc, char **argv)
 *     {
 *         const ServiceDefinition service = {
 *             .id = SERVICE_MATCH,
 *             .summary = "Runs matches.",
 *             .routes = routes,
 *             .route_count = COUNT_OF(routes),
 *             .migrations = &match_migrations,
 *         };
 *         return server_run(&service, argc, argv);
 *     }
 */
#pragma once

#include "base/embedded.h"
#include "runtime/settings.h"
#include "server/metrics.h"
#include "server/page.h"
#include "server/replicas.h"
#include "server/request.h"
#include "server/stream.h"

typedef enum {
    HTTP_GET, /* And HEAD. */
    HTTP_POST,
    HTTP_PUT,
    HTTP_PATCH,
    HTTP_DELETE,
    HTTP_STREAM, /* A GET with a sound WebSocket handshake; see reply_stream. */
} HttpMethod;

/* The operator may use every route. */
typedef enum {
    ACCESS_PUBLIC,
    ACCESS_SIGNED_IN, /* Any role but the public. */
    ACCESS_PLAYER,
    ACCESS_REPORTER, /* The reporter of the match that the route's {id} names. */
    ACCESS_OPERATOR,
} Access;

typedef struct {
    HttpMethod method;
    const char *path; /* Where two match, a fixed segment beats a {parameter}. */
    Access access;
    void (*handle)(Request *request);
    /* For a body that is not JSON (see request_bytes): the value of the setting that caps it. */
    const int *raw_limit;
    bool takes_query;   /* Without it, a method that changes things refuses any query. */
    bool takes_no_body; /* It refuses one that says anything, as every DELETE does. */
} Route;

/* In the order of their ports, from 8080. */
typedef enum {
    SERVICE_MATCH,
    SERVICE_AI,
    SERVICE_TRAINER,
    SERVICE_COUNT,
} ServiceId;

typedef struct {
    ServiceId id; /* Gives the name, the default port, the database file and the root in api/. */
    const char *summary;
    const Route *routes;
    size_t route_count;
    const EmbeddedFolder *migrations;

    /* The rest is optional. */
    const Setting *settings;
    const RoomRoute *room_routes;
    size_t room_route_count;
    const char *rules; /* Equal in two builds that can carry on each other's rooms. */
    /* Before the first request. Store jobs that it submits run ahead of any request's. */
    bool (*start)(Server *server, Fault *fault);
    /* Once the rooms are closed and all jobs are done. It must close its handles on the loop. */
    void (*stop)(Server *server);
    void (*write_metrics)(Server *server, Buffer *out);
} ServiceDefinition;

/* Serves until SIGINT or SIGTERM, and gives the status to exit with. */
int server_run(const ServiceDefinition *service, int argc, char **argv);

/* For work that no request waits for. The server stops only once their jobs are done. */
uv_loop_t *server_loop(Server *server);
Workers *server_workers(Server *server);
Store *server_store(Server *server);

/* Where another service is when all three run on neighbouring ports. Any thread may ask. */
const char *server_sibling_url(const Server *server, ServiceId id, Region *region);

/* As request_sign_token, for work that has no request. */
const char *server_sign_token(const Server *server, Caller holder, double seconds, Region *region);

/* Without an operator key, a caller who shows nothing is the operator. */
bool server_has_key(const Server *server);

/* Any thread may ask. A job that could run for many seconds should, and then give up. */
bool server_is_stopping(const Server *server);

/* False once it has been told to stop, even while it lets rooms finish, and while it has lost its
 * leases. Work that no request asked for, such as a queue's next match, is then for the others. */
bool server_takes_work(const Server *server);
