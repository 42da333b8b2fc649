#include "content/map.h"

#include "base/angle.h"
#include "json/names.h"
#include "json/version.h"

enum {
    MAP_VERSION = 1,
    MOST_SIDE = 100000
};

static bool check_obstacle(void *object, Region *region, Fault *fault)
{
    (void)region;
    const Obstacle *obstacle = object;
    if ((obstacle->radius > 0) + (obstacle->size.x > 0) + (obstacle->point_count > 0) != 1) {
        return fault_set(fault, "",
                         "An obstacle needs one of \"radius\", \"size\" and \"points\".");
    }
    return obstacle->point_count == 0 || shape_is_convex(obstacle->points, obstacle->point_count) ||
           fault_set(
               fault, "/points",
               "These points do not go once round a convex shape. Split it into convex parts.");
}

static const JsonField obstacle_fields[] = {
    FIELD_VEC2(Obstacle, position, RANGE(-MOST_SIDE, MOST_SIDE)),
    FIELD_FLOAT(Obstacle, radius, RANGE(0.001, MOST_SIDE), DEFAULT(0)),
    FIELD_VEC2(Obstacle, size, RANGE(0.001, MOST_SIDE)),
    FIELD_ARRAY(Obstacle, points, point_count, ITEM_VEC2(RANGE(-MOST_SIDE, MOST_SIDE)),
                COUNT(3, SHAPE_MAX_POINTS)),
    FIELD_FLOAT(Obstacle, angle, RANGE(-360, 360)),
};
static const JsonShape obstacle_shape = SHAPE(Obstacle, obstacle_fields, .check = check_obstacle);

static Shape shape_of(const Obstacle *obstacle)
{
    float angle = obstacle->angle * RADIANS_PER_DEGREE;
    if (obstacle->point_count > 0) {
        return shape_polygon(obstacle->position, obstacle->points, obstacle->point_count, angle);
    }
    return obstacle->radius > 0 ? shape_circle(obstacle->position, obstacle->radius)
                                : shape_box(obstacle->position, obstacle->size, angle);
}

static bool check_map(Map *map, Fault *fault)
{
    if (map->cell_size == 0) {
        map->cell_size = max_float(map->agent_radius, max_float(map->size.x, map->size.y) / 256);
    }
    double cells = (double)(map->size.x / map->cell_size + 3) * (map->size.y / map->cell_size + 3);
    if (cells > MAX_MAP_CELLS) {
        return fault_set(fault, "/cell_size",
                         "That makes %.0f cells, and the limit is %d. Use larger cells.", cells,
                         MAX_MAP_CELLS);
    }
    for (int i = 0; i < map->faction_count; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            if (strcmp(map->factions[earlier], map->factions[i]) == 0) {
                fault_set(fault, "", "The faction \"%s\" is listed twice.", map->factions[i]);
                return fault_within(fault, "/factions/%d", i);
            }
        }
    }
    return map->faction_count * map->zones_per_faction <= MAX_ZONES ||
           fault_set(fault, "/zones_per_faction", "That makes %d zones, and the limit is %d.",
                     map->faction_count * map->zones_per_faction, MAX_ZONES);
}

static bool build_map(void *object, Region *region, Fault *fault)
{
    Map *map = object;
    if (!check_map(map, fault)) {
        return false;
    }
    Collider *colliders = REGION_ARRAY(region, Collider, map->obstacle_count);
    for (int i = 0; i < map->obstacle_count; i++) {
        colliders[i].shape = shape_of(&map->obstacles[i]);
    }
    map->space = space_create(map->size, colliders, map->obstacle_count, region);
    map->grid = nav_grid_create(map->space, map->agent_radius, map->cell_size, region);
    int wanted = map->faction_count * map->zones_per_faction;
    map->zones = zones_grow(map->space, &map->grid, wanted, map->seed, region);
    if (map->grid.area_count == 0 || map->zones.count < wanted) {
        return fault_set(
            fault, "",
            "The map has too little free ground for an agent of this radius and %d zones.", wanted);
    }
    return true;
}

static const JsonField map_fields[] = {
    FIELD_INT(Map, version, RANGE(1, MAP_VERSION), DEFAULT(MAP_VERSION)),
    FIELD_NAME(Map, name),
    FIELD_VEC2(Map, size, REQUIRED, RANGE(1, MOST_SIDE)),
    FIELD_FLOAT(Map, agent_radius, RANGE(0.01, 1000), DEFAULT(0.5)),
    FIELD_FLOAT(Map, cell_size, RANGE(0.01, 10000)),
    FIELD_ARRAY(Map, obstacles, obstacle_count, ITEM_OBJECT(Obstacle, &obstacle_shape),
                COUNT(0, MAX_MAP_OBSTACLES)),
    FIELD_UINT64(Map, seed),
    FIELD_ARRAY(Map, factions, faction_count, ITEM_NAME(), COUNT(0, MAX_ZONES)),
    FIELD_INT(Map, zones_per_faction, RANGE(1, MAX_ZONES), DEFAULT(1)),
};
const JsonShape map_shape = SHAPE(Map, map_fields, .check = build_map);

bool map_read(const json_t *document, Map *map, Region *region, Fault *fault)
{
    return json_check_version(document, "map", MAP_VERSION, fault) &&
           json_decode(&map_shape, document, map, region, fault);
}

static bool add_zones(const Map *map, const json_t *item, Mask *zones, Fault *fault)
{
    if (json_is_string(item)) {
        int faction = json_find_name(NAME_LIST(map->factions, map->faction_count),
                                     json_string_value(item), "faction", fault);
        for (int zone = faction; faction >= 0 && zone < map->zones.count;
             zone += map->faction_count) {
            *zones |= mask_of(zone);
        }
        return faction >= 0;
    }
    double number = json_is_number(item) ? json_number_value(item) : -1;
    if (number < 0 || number >= map->zones.count || number != floor(number)) {
        return fault_set(
            fault, "",
            "Expected a faction's name, or the number of one of the map's %d zones, from 0.",
            map->zones.count);
    }
    *zones |= mask_of((int)number);
    return true;
}

bool map_read_zone_set(const Map *map, const json_t *list, Mask *zones, Fault *fault)
{
    *zones = list ? 0 : MASK_ALL;
    if (list && !json_is_array(list)) {
        return json_wrong_type(list, "an array of zones and factions", fault);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!add_zones(map, json_array_get(list, i), zones, fault)) {
            return fault_within(fault, "/%zu", i);
        }
    }
    return true;
}

void map_write_zone_name(JsonWriter *writer, const Map *map, int zone)
{
    if (zone == ZONE_NONE) {
        json_write_null(writer, "zone");
    } else {
        json_write_int(writer, "zone", zone);
    }
    json_write_text(writer, "faction",
                    zone == ZONE_NONE ? NULL : map->factions[zone % map->faction_count]);
}

static void write_grid(JsonWriter *writer, const Map *map)
{
    json_begin_object(writer, "grid");
    json_write_int(writer, "columns", map->grid.columns);
    json_write_int(writer, "rows", map->grid.rows);
    json_write_vec2(writer, "first_center", nav_grid_centre(&map->grid, 0));
    json_begin_array(writer, "runs");
    for (int start = 0, end = 0; start < map->grid.cell_count; start = end) {
        while (end < map->grid.cell_count && map->zones.cells[end] == map->zones.cells[start]) {
            end++;
        }
        json_write_int(writer, NULL, map->zones.cells[start]);
        json_write_int(writer, NULL, end - start);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void map_write_zone_members(JsonWriter *writer, const Map *map)
{
    json_begin_array(writer, "zones");
    for (int zone = 0; zone < map->zones.count; zone++) {
        json_begin_object(writer, NULL);
        map_write_zone_name(writer, map, zone);
        json_write_vec2(writer, "origin", map->zones.items[zone].origin);
        json_write_float(writer, "area",
                         (float)map->zones.items[zone].cell_count * map->cell_size *
                             map->cell_size);
        json_end_object(writer);
    }
    json_end_array(writer);
    write_grid(writer, map);
}
