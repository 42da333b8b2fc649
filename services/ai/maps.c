/* /v1/maps. A map never changes, so anyone who may ask may ask of any. */
#include <sodium.h>

#include "base/memory.h"
#include "content/position_query.h"
#include "desk.h"
#include "desks.h"

enum {
    MAX_LOCATED = 10000
};

typedef struct {
    Map map;
    Region region;
} KeptMap;

static void destroy(void *state)
{
    KeptMap *kept = state;
    region_free(&kept->region);
    free(kept);
}

static void *create(const json_t *document, Fault *fault)
{
    KeptMap *kept = NEW(KeptMap);
    kept->map.seed = randombytes_random();
    if (!map_read(document, &kept->map, &kept->region, fault)) {
        destroy(kept);
        return NULL;
    }
    return kept;
}

static const Map *map_of(const void *state)
{
    return &((const KeptMap *)state)->map;
}

static void save(const void *state, JsonWriter *writer)
{
    json_encode(writer, NULL, &map_shape, map_of(state));
}

static void show(const void *state, JsonWriter *writer)
{
    json_encode_members(writer, &map_shape, map_of(state));
    map_write_zone_members(writer, map_of(state));
}

static size_t size_of(const void *state)
{
    return region_size(&((const KeptMap *)state)->region);
}

typedef struct {
    Vec2 *points;
    int point_count;
    Vec2 from;
    Vec2 to;
    const json_t *zones;
    ChaseOrder last_order;
} Question;

#define COORDINATES RANGE(-1e6, 1e6)

static const JsonField locate_fields[] = {
    FIELD_ARRAY(Question, points, point_count, ITEM_VEC2(COORDINATES), REQUIRED,
                COUNT(0, MAX_LOCATED)),
};
static const JsonShape locate_shape = SHAPE(Question, locate_fields);

static bool locate(void *state, Call *call)
{
    const Map *map = map_of(state);
    Question question = {0};
    if (!json_decode(&locate_shape, call->body, &question, call->region, &call->fault)) {
        return false;
    }
    json_begin_object(call->reply, NULL);
    json_begin_array(call->reply, "places");
    for (const Vec2 *point = question.points; point < question.points + question.point_count;
         point++) {
        json_begin_object(call->reply, NULL);
        map_write_zone_name(call->reply, map,
                            space_fits(map->space, *point, 0) ? zones_find(&map->zones, *point)
                                                              : ZONE_NONE);
        json_end_object(call->reply);
    }
    json_end_array(call->reply);
    json_end_object(call->reply);
    return true;
}

static const JsonField path_fields[] = {
    FIELD_VEC2(Question, from, REQUIRED, COORDINATES),
    FIELD_VEC2(Question, to, REQUIRED, COORDINATES),
    FIELD_RAW(Question, zones),
};
static const JsonShape path_shape = SHAPE(Question, path_fields);

static const char *const order_names[] = {
    [CHASE_PURSUE] = "pursue",
    [CHASE_TO_BORDER] = "to_border",
    [CHASE_GIVE_UP] = "give_up",
    [CHASE_RETURN] = "return",
};

static const JsonField chase_fields[] = {
    FIELD_VEC2(Question, from, REQUIRED, COORDINATES),
    FIELD_VEC2(Question, to, REQUIRED, COORDINATES),
    FIELD_RAW(Question, zones),
    FIELD_ENUM(Question, last_order, order_names, DEFAULT(CHASE_PURSUE)),
};
static const JsonShape chase_shape = SHAPE(Question, chase_fields);

static bool read_path_question(const Map *map, const JsonShape *shape, Call *call,
                               Question *question, Mask *zones)
{
    return json_decode(shape, call->body, question, call->region, &call->fault) &&
           (map_read_zone_set(map, question->zones, zones, &call->fault) ||
            fault_within(&call->fault, "/zones"));
}

static void write_path(JsonWriter *writer, const char *key, const char *verdict, ZonePath path)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, key, verdict);
    json_write_float(writer, "length", path.length);
    json_begin_array(writer, "points");
    for (int i = 0; i < path.count; i++) {
        json_write_vec2(writer, NULL, path.points[i]);
    }
    json_end_array(writer);
    json_end_object(writer);
}

static bool find_path(void *state, Call *call)
{
    static const char *const status_names[] = {
        [ZONE_PATH_FOUND] = "found",
        [ZONE_PATH_CUT_SHORT] = "cut_short",
        [ZONE_PATH_STARTS_OUTSIDE] = "starts_outside",
    };
    const Map *map = map_of(state);
    Question question = {0};
    Mask zones;
    if (!read_path_question(map, &path_shape, call, &question, &zones)) {
        return false;
    }
    ZonePath path = zones_find_path(&map->zones, zones, question.from, question.to, call->region);
    write_path(call->reply, "status", status_names[path.status], path);
    return true;
}

static bool chase(void *state, Call *call)
{
    const Map *map = map_of(state);
    Question question = {0};
    Mask zones;
    if (!read_path_question(map, &chase_shape, call, &question, &zones)) {
        return false;
    }
    Chase decided = zones_chase(&map->zones, zones, question.from, question.to, question.last_order,
                                call->region);
    write_path(call->reply, "order", order_names[decided.order], decided.path);
    return true;
}

static bool query(void *state, Call *call)
{
    return position_query_answer(call->body, map_of(state), call->region, call->reply,
                                 &call->fault);
}

static const Command commands[] = {
    {"locate", locate, .audience = AUDIENCE_PLAYERS},
    {"find_path", find_path, .audience = AUDIENCE_PLAYERS},
    {"chase", chase, .audience = AUDIENCE_PLAYERS},
    {"query", query, .audience = AUDIENCE_PLAYERS},
    {0},
};

const DeskKind map_kind = {
    .room = DESK_ROOM("map", true),
    .collection = "/v1/maps",
    .commands = commands,
    .create = create,
    .destroy = destroy,
    .show = show,
    .size = size_of,
    .save = save,
    .load = create,
};

void create_map(Request *request)
{
    desk_create(request, &map_kind);
}

void list_maps(Request *request)
{
    desk_list(request, &map_kind);
}

void show_map(Request *request)
{
    desk_show(request, &map_kind);
}

void delete_map(Request *request)
{
    desk_delete(request, &map_kind);
}

void watch_map(Request *request)
{
    desk_watch(request, &map_kind);
}

void locate_on_map(Request *request)
{
    desk_command(request, (DeskOrder){&map_kind, "locate"});
}

void find_map_path(Request *request)
{
    desk_command(request, (DeskOrder){&map_kind, "find_path"});
}

void chase_on_map(Request *request)
{
    desk_command(request, (DeskOrder){&map_kind, "chase"});
}
