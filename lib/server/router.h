/* Finds the route for a method and a path. */
#pragma once

#include "server/server.h"

enum {
    MAX_SEGMENTS = 8,
    STATUSES_COUNTED = 32,
};

typedef struct {
    const char *segments[MAX_SEGMENTS]; /* Decoded. */
    int count;                          /* MAX_SEGMENTS + 1 for any longer path. */
} Path;

/* A route, with what the metrics say of it. */
typedef struct {
    const Route *route;
    Path pattern;
    struct {
        int status;
        uint64_t count;
    } replies[STATUSES_COUNTED];
    Histogram latency;
} Endpoint;

/* A zeroed Router is empty and ready. Adding a route moves the endpoints. */
typedef struct {
    Endpoint *endpoints;
    size_t count;
    Region region;
} Router;

const char *http_method_name(HttpMethod method);

/* Splits at each slash and then decodes, so that "%2F" stays within its segment. False when the
 * path has no first slash, or is not percent-encoded UTF-8. */
bool path_parse(const char *text, Path *path, Region *region);

void router_add(Router *router, const Route *routes, size_t count);
void router_free(Router *router);

/* NULL when no route has both the method and the path. */
Endpoint *router_find(const Router *router, const char *method, const Path *path);

/* The methods that the path has, as an Allow header lists them. NULL when it has none. */
const char *router_allowed_methods(const Router *router, const Path *path, Region *region);

/* The pattern that an unknown path most resembles. */
const char *router_nearest_path(const Router *router, const Path *path, Region *region);

/* NULL when the pattern has no such parameter. */
const char *endpoint_parameter(const Endpoint *endpoint, const Path *path, const char *name);

void endpoint_count_reply(Endpoint *endpoint, int status, double seconds);
