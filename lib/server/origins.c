/* Which hosts and pages a service answers, and where its siblings are. */
#include "server/state.h"

static bool check_service_url(ServerSettings *settings, ServiceId id, Fault *fault)
{
    const char *url = settings->service_urls[id];
    Span origin;
    Host host;
    if (url[0] != '/' && !syntax_origin(span_of(url), &origin, &host)) {
        return fault_set(fault, "",
                         "--%s-url must be a URL such as https://example.com, or a path such as "
                         "/services/%s, not \"%s\".",
                         service_names[id], service_names[id], url);
    }
    int size = (int)strlen(url);
    size -= url[size - 1] == '/';
    settings->service_urls[id] = region_format(&settings->region, "%.*s", size, url);
    return true;
}

bool origins_check_settings(ServerSettings *settings, Fault *fault)
{
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        if (settings->service_urls[id] && !check_service_url(settings, id, fault)) {
            return false;
        }
    }
    const char *list = settings->origins;
    Span item;
    while (syntax_next_item(&list, &item)) {
        Span origin;
        Host host;
        if (!syntax_origin(item, &origin, &host) || origin.size + 1 < item.size) {
            return fault_set(fault, "",
                             "--origins lists origins such as https://example.com, and \"%.*s\" is "
                             "not one.",
                             (int)item.size, item.start);
        }
    }
    return true;
}

static bool is_local_name(Span name)
{
    Address address;
    return span_equal(name, span_of("localhost")) ||
           (address_parse(name.start, name.size, &address) && address_is_loopback(address));
}

/* Counted from the port that the client used, which a tunnel or a container may have moved. */
static int sibling_port(const Request *request, ServiceId id)
{
    const Server *server = request->server;
    int own_port = request->host.port ? request->host.port : server->settings.port;
    return own_port - (int)server->service->id + (int)id;
}

const char *origins_service_url(Request *request, ServiceId id)
{
    const char *given = request->server->settings.service_urls[id];
    Span name = request->host.name;
    return given ? given
                 : region_format(&request->region, "http://%.*s:%d", (int)name.size, name.start,
                                 sibling_port(request, id));
}

static bool has_origin(Span url, Span wanted)
{
    Span origin;
    Host host;
    return syntax_origin(url, &origin, &host) && span_equal(origin, wanted);
}

static bool is_configured(const ServerSettings *settings, Span origin)
{
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        if (settings->service_urls[id] && has_origin(span_of(settings->service_urls[id]), origin)) {
            return true;
        }
    }
    const char *list = settings->origins;
    Span item;
    while (syntax_next_item(&list, &item)) {
        if (has_origin(item, origin)) {
            return true;
        }
    }
    return false;
}

static bool is_familiar(const Request *request, const char *text)
{
    Span origin;
    Host page;
    if (!syntax_origin(span_of(text), &origin, &page) || origin.size != strlen(text)) {
        return false;
    }
    bool same_machine = span_equal(page.name, request->host.name) ||
                        (is_local_name(page.name) && is_local_name(request->host.name));
    bool sibling =
        page.port == request->host.port || (page.port >= sibling_port(request, 0) &&
                                            page.port <= sibling_port(request, SERVICE_COUNT - 1));
    return (same_machine && sibling) || is_configured(&request->server->settings, origin);
}

static bool check_host(Request *request)
{
    /* Only HTTP/1.0 may leave it out, as some health checkers do. No browser does. */
    const char *host = request_header(request, "Host");
    if (!syntax_host(span_of(host ? host : "localhost"), &request->host)) {
        return reply_problem(request, 400, "The Host header is not a name and a port.");
    }
    if (!server_has_key(request->server) && !is_local_name(request->host.name)) {
        return reply_problem(request, 403,
                             "With no operator key, this service answers only as localhost, and "
                             "not as %.100s. Set FRACAS_KEY to serve other names.",
                             host);
    }
    return true;
}

bool origins_admit(Request *request)
{
    if (!check_host(request)) {
        return false;
    }
    const char *origin = request_header(request, "Origin");
    if (!origin) {
        return true;
    }
    bool is_preflight = strcmp(request->method, "OPTIONS") == 0;
    if (!is_familiar(request, origin)) {
        /* With a key, a page gains nothing from its visitor, and cannot read the reply. */
        return (server_has_key(request->server) && !is_preflight) ||
               reply_problem(request, 403,
                             "Pages from %.100s may not call this service. To allow them, add "
                             "that origin to --origins.",
                             origin);
    }
    request->allowed_origin = origin;
    if (is_preflight) {
        reply_empty(request);
        reply_header(request, "Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE");
        reply_header(request, "Access-Control-Allow-Headers",
                     "Authorization, Content-Type, Idempotency-Key, X-Request-Id");
        reply_header(request, "Access-Control-Max-Age", "7200");
    }
    return !is_preflight;
}

const char *server_sibling_url(const Server *server, ServiceId id, Region *region)
{
    return address_local_url(server->settings.bind,
                             server->settings.port - (int)server->service->id + (int)id, region);
}
