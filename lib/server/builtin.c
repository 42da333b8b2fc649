/* The routes that every service has. */
#include "runtime/clock.h"
#include "server/state.h"

static void check_health(Request *request)
{
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_text(writer, "status", "ok");
    json_end_object(writer);
}

static void ask_database(Request *request, Database *database, void *state)
{
    (void)state;
    database_query(database, "SELECT 1 AS answer");
    check_health(request);
}

static void check_readiness(Request *request)
{
    if (request->server->is_draining) {
        reply_stopping(request);
    } else if (request_check_serving(request)) {
        request_read(request, ask_database, NULL, NULL);
    }
}

static void show_openapi(Request *request)
{
    reply_fixed(request, "application/json", buffer_bytes(&request->server->openapi));
}

static void show_service(Request *request)
{
    const Server *server = request->server;
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_text(writer, "name", service_names[server->service->id]);
    json_write_text(writer, "version", FRACAS_VERSION);
    json_write_bool(writer, "key_required", server_has_key(server));
    json_write_text(writer, "role", role_name(request->caller.role));
    if (*request->caller.subject) {
        json_write_text(writer, "subject", request->caller.subject);
    }
    json_begin_object(writer, "services");
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        json_write_text(writer, service_names[id], origins_service_url(request, id));
    }
    json_end_object(writer);
    json_end_object(writer);
}

static void create_stream_ticket(Request *request)
{
    const Server *server = request->server;
    int seconds = server->settings.ticket_seconds;
    const char *ticket = token_sign(&server->guard.secret, TOKEN_TICKET, request->caller,
                                    clock_unix_milliseconds() + 1000 * seconds, &request->region);
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_text(writer, "ticket", ticket);
    json_write_int(writer, "seconds", seconds);
    json_end_object(writer);
}

static const Route routes[] = {
    {HTTP_GET, "/healthz", ACCESS_PUBLIC, check_health},
    {HTTP_GET, "/readyz", ACCESS_PUBLIC, check_readiness},
    {HTTP_GET, "/metrics", ACCESS_OPERATOR, report_metrics},
    {HTTP_GET, "/openapi.json", ACCESS_PUBLIC, show_openapi},
    {HTTP_GET, "/service", ACCESS_PUBLIC, show_service},
    {HTTP_POST, "/stream-tickets", ACCESS_SIGNED_IN, create_stream_ticket, .takes_no_body = true},
};

void builtin_add_routes(Router *router)
{
    router_add(router, routes, COUNT_OF(routes));
}

bool builtin_is_probe(const Route *route)
{
    return route->handle == check_health || route->handle == check_readiness;
}
