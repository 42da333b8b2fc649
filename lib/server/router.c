#include "server/router.h"

#include "base/memory.h"
#include "base/text.h"
#include "server/syntax.h"

const char *http_method_name(HttpMethod method)
{
    static const char *const names[] = {"GET", "POST", "PUT", "PATCH", "DELETE", "GET"};
    return names[method];
}

bool path_parse(const char *text, Path *path, Region *region)
{
    path->count = 0;
    while (*text == '/' && path->count < MAX_SEGMENTS) {
        Span segment = {text + 1, strcspn(text + 1, "/")};
        text = segment.start + segment.size;
        path->segments[path->count] = syntax_unescape(segment, region);
        if (!path->segments[path->count++]) {
            return false;
        }
    }
    path->count += *text == '/';
    return path->count > 0;
}

void router_add(Router *router, const Route *routes, size_t count)
{
    router->endpoints = memory_resize(router->endpoints, router->count + count, sizeof(Endpoint));
    for (size_t i = 0; i < count; i++) {
        Endpoint *endpoint = &router->endpoints[router->count++];
        *endpoint = (Endpoint){.route = &routes[i]};
        path_parse(routes[i].path, &endpoint->pattern, &router->region);
        assert(endpoint->pattern.count > 0 && endpoint->pattern.count <= MAX_SEGMENTS);
    }
}

void router_free(Router *router)
{
    free(router->endpoints);
    region_free(&router->region);
}

static bool is_parameter(const char *segment)
{
    return segment[0] == '{';
}

/* 0 when the path does not fit. Otherwise higher, the earlier its fixed segments come. */
static int measure_fit(const Path *pattern, const Path *path)
{
    if (pattern->count != path->count) {
        return 0;
    }
    int fit = 1;
    for (int i = 0; i < path->count; i++) {
        bool is_fixed = !is_parameter(pattern->segments[i]);
        if (is_fixed ? strcmp(pattern->segments[i], path->segments[i]) != 0
                     : path->segments[i][0] == '\0') {
            return 0;
        }
        fit = 2 * fit + is_fixed;
    }
    return fit;
}

Endpoint *router_find(const Router *router, const char *method, const Path *path)
{
    const char *wanted = strcmp(method, "HEAD") == 0 ? "GET" : method;
    Endpoint *best = NULL;
    int best_fit = 0;
    for (size_t i = 0; i < router->count; i++) {
        Endpoint *endpoint = &router->endpoints[i];
        int fit = measure_fit(&endpoint->pattern, path);
        if (fit > best_fit && strcmp(http_method_name(endpoint->route->method), wanted) == 0) {
            best = endpoint;
            best_fit = fit;
        }
    }
    return best;
}

const char *router_allowed_methods(const Router *router, const Path *path, Region *region)
{
    static const char *const methods[] = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"};
    const char *list = NULL;
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (router_find(router, methods[i], path)) {
            list = list ? region_format(region, "%s, %s", list, methods[i]) : methods[i];
        }
    }
    return list;
}

/* The pattern with the path's own segments for its parameters, which are then no difference. */
static const char *fill_pattern(const Path *pattern, const Path *path, Region *region)
{
    const char *text = "";
    for (int i = 0; i < min_int(pattern->count, MAX_SEGMENTS); i++) {
        bool takes_given =
            is_parameter(pattern->segments[i]) && i < path->count && path->segments[i][0] != '\0';
        text = region_format(region, "%s/%.24s", text, (takes_given ? path : pattern)->segments[i]);
    }
    return text;
}

const char *router_nearest_path(const Router *router, const Path *path, Region *region)
{
    NearestName nearest = {.given = fill_pattern(path, path, region)};
    const char *best = NULL;
    for (size_t i = 0; i < router->count; i++) {
        const char *candidate = fill_pattern(&router->endpoints[i].pattern, path, region);
        nearest_name_offer(&nearest, candidate);
        if (nearest.best == candidate) {
            best = router->endpoints[i].route->path;
        }
    }
    return best;
}

const char *endpoint_parameter(const Endpoint *endpoint, const Path *path, const char *name)
{
    size_t size = strlen(name);
    for (int i = 0; i < endpoint->pattern.count; i++) {
        const char *segment = endpoint->pattern.segments[i];
        if (is_parameter(segment) && strncmp(segment + 1, name, size) == 0 &&
            segment[size + 1] == '}') {
            return path->segments[i];
        }
    }
    return NULL;
}

void endpoint_count_reply(Endpoint *endpoint, int status, double seconds)
{
    histogram_add(&endpoint->latency, seconds);
    for (int i = 0; i < STATUSES_COUNTED; i++) {
        if (endpoint->replies[i].status == status || endpoint->replies[i].count == 0) {
            endpoint->replies[i].status = status;
            endpoint->replies[i].count++;
            return;
        }
    }
}
