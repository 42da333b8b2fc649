/* Maps as JSON: a rectangle about the origin, its obstacles, and the faction zones that grow on it.
 */
#pragma once

#include "ai/spatial/zones.h"
#include "json/fields.h"

enum {
    MAX_MAP_OBSTACLES = 1024,
    MAX_MAP_CELLS = 1 << 18
};

/* Its shape is one of `radius`, `size` and `points`. */
typedef struct {
    Vec2 position;
    float radius;
    Vec2 size;
    Vec2 *points;
    int point_count;
    float angle; /* Degrees. */
} Obstacle;

/* It lies wholly in one region, and must not move once it is read. */
typedef struct {
    int version;
    const char *name;
    Vec2 size;
    float agent_radius;
    float cell_size;
    Obstacle *obstacles;
    int obstacle_count;
    uint64_t seed;
    const char **factions; /* Zone N belongs to faction N modulo their count. */
    int faction_count;
    int zones_per_faction;

    Space *space;
    NavGrid grid;
    Zones zones;
} Map;

extern const JsonShape map_shape;

/* Builds the space, the grid and the zones. Give `seed` a value first, for when it has none. */
bool map_read(const json_t *document, Map *map, Region *region, Fault *fault);

/* Reads a list of zones' numbers and factions' names. NULL is MASK_ALL. */
bool map_read_zone_set(const Map *map, const json_t *list, Mask *zones, Fault *fault);

/* The members `zones` and `grid`, which say how the zones grew. */
void map_write_zone_members(JsonWriter *writer, const Map *map);

/* The members `zone` and `faction`, both null for ZONE_NONE. */
void map_write_zone_name(JsonWriter *writer, const Map *map, int zone);
