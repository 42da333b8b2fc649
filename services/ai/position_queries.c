/* /v1/position-queries. One that names a stored map is a command to that map's desk. */
#include "content/position_query.h"
#include "desks.h"

static void query_alone(Request *request, void *state)
{
    const json_t *given = state;
    Region *region = request_region(request);
    Map *map = given ? REGION_NEW(region, Map) : NULL;
    Fault fault;
    bool has_map = !given || map_read(given, map, region, &fault) || fault_within(&fault, "/map");
    if (!has_map || !position_query_answer(request_document(request), map, region,
                                           reply_json(request, 200), &fault)) {
        reply_fault(request, 422, &fault);
    }
}

const char *queried_map(Request *request)
{
    return json_string_value(json_object_get(request_document(request), "map"));
}

void query_positions(Request *request)
{
    json_t *map = json_object_get(request_document(request), "map");
    if (json_is_string(map)) {
        desk_command(request, (DeskOrder){&map_kind, "query", json_string_value(map)});
    } else if (map && !json_is_null(map)) {
        request_work(request, LANE_LONG, query_alone, NULL, map);
    } else {
        request_work(request, LANE_SHORT, query_alone, NULL, NULL);
    }
}

void list_factors(Request *request)
{
    Page page;
    if (!request_page(request, NULL, NULL, &page)) {
        return;
    }
    for (FactorType type = 0; type < FACTOR_TYPE_COUNT; type++) {
        if ((!page.after || type > page.after_number) && page_add(&page, "%d", type)) {
            position_query_write_factor_kind(page.writer, type);
        }
    }
    reply_page(&page);
}
