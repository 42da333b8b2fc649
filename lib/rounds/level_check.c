#include "rounds/level.h"

#include <stdio.h>

#include "base/angle.h"
#include "physics/nav.h"

#define SMALLEST_MEASURE 0.05f

static bool is_between(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool has_size(const LevelEntity *entity)
{
    return entity->size.x != 0 || entity->size.y != 0;
}

static bool check_shape_choice(const LevelEntity *entity, Fault *fault)
{
    int shapes = (entity->radius != 0) + has_size(entity) + (entity->point_count != 0);
    const char *given = entity->point_count ? "/points" : has_size(entity) ? "/size" : "/radius";
    if (shapes > 1) {
        return fault_set(fault, given, "Give only one of radius, size and points.");
    }
    switch (entity->kind) {
    case ENTITY_SPAWN:
        return shapes == 0 || fault_set(fault, given, "A spawn is a point, and has no shape.");
    case ENTITY_PICKUP:
        return shapes == 0 || entity->radius != 0 ||
               fault_set(fault, given, "A pickup is a point or a circle.");
    case ENTITY_SITE:
        if (shapes == 0 || entity->point_count != 0) {
            return fault_set(fault, given, "A site needs a radius or a size.");
        }
        return entity->angle == 0 || fault_set(fault, "/angle", "A site cannot be turned.");
    default:
        return shapes == 1 || fault_set(fault, "", "It needs a shape: radius, size or points.");
    }
}

static bool check_measures(const LevelEntity *entity, Fault *fault)
{
    if (entity->radius != 0 && !is_between(entity->radius, SMALLEST_MEASURE, LEVEL_MAX_SIDE)) {
        return fault_set(fault, "/radius", "A radius must be from %g to %d metres.",
                         SMALLEST_MEASURE, LEVEL_MAX_SIDE);
    }
    if (has_size(entity) && (!is_between(entity->size.x, SMALLEST_MEASURE, LEVEL_MAX_SIDE) ||
                             !is_between(entity->size.y, SMALLEST_MEASURE, LEVEL_MAX_SIDE))) {
        return fault_set(fault, "/size", "Each side of a box must be from %g to %d metres.",
                         SMALLEST_MEASURE, LEVEL_MAX_SIDE);
    }
    if (entity->point_count != 0 && !shape_is_convex(entity->points, entity->point_count)) {
        return fault_set(fault, "/points",
                         "The points must be 3 to %d distinct corners, in order round a convex "
                         "shape. Build a concave one from several.",
                         SHAPE_MAX_POINTS);
    }
    if (!is_between(entity->angle, -360, 360)) {
        return fault_set(fault, "/angle", "An angle must be from -360 to 360 degrees.");
    }
    return true;
}

static bool check_spin(const LevelEntity *entity, Fault *fault)
{
    if (entity->spin != 0 && entity->kind != ENTITY_WALL && entity->kind != ENTITY_DECOR) {
        return fault_set(fault, "/spin", "Only walls and decor can spin.");
    }
    float fastest = LEVEL_MAX_RIM_SPEED / level_entity_shape(entity).radius / RADIANS_PER_DEGREE;
    if (entity->kind == ENTITY_WALL && !(fabsf(entity->spin) <= fastest)) {
        return fault_set(fault, "/spin",
                         "A wall's rim may move at %g metres a second, so this one can spin at %d "
                         "degrees a second at most.",
                         LEVEL_MAX_RIM_SPEED, (int)fastest);
    }
    return true;
}

/* A shape may reach over the edge, as a wall that is set into it does. */
static bool check_position(const Level *level, const LevelEntity *entity, Fault *fault)
{
    Vec2 half = vec2_scale(level->size, 0.5f);
    if (!is_between(entity->position.x, -half.x, half.x) ||
        !is_between(entity->position.y, -half.y, half.y)) {
        return fault_set(fault, "/position",
                         "It is outside the level, which reaches from [%g, %g] to [%g, %g].",
                         -half.x, -half.y, half.x, half.y);
    }
    return true;
}

static bool is_checkpoint(const LevelEntity *entity)
{
    return entity->kind == ENTITY_SITE && (entity->tags & LEVEL_TAG_RACE);
}

/* Sites that all leave it at 0 follow the document. */
static bool check_place_in_race(const Level *level, const LevelEntity *entity, Fault *fault)
{
    bool is_shared = false;
    bool is_ordered = false;
    for (const LevelEntity *site = level->entities; site < level->entities + level->entity_count;
         site++) {
        if (is_checkpoint(site)) {
            is_shared |= site < entity && site->order == entity->order;
            is_ordered |= site->order != 0;
        }
    }
    return !is_shared || !is_ordered ||
           fault_set(fault, "/order", "Another checkpoint has the order %d. Give each its own.",
                     entity->order);
}

static bool check_site(const Level *level, const LevelEntity *site, Fault *fault)
{
    if (site->tags == 0) {
        return fault_set(fault, "/tags",
                         "A site needs the tag of the round that uses it, such as \"domination\".");
    }
    return !is_checkpoint(site) || check_place_in_race(level, site, fault);
}

static bool check_entity(const Level *level, const LevelEntity *entity, Fault *fault)
{
    if (entity->base < LEVEL_NO_BASE || entity->base >= LEVEL_BASES) {
        return fault_set(fault, "/base", "A base is 0 or 1.");
    }
    return check_position(level, entity, fault) && check_shape_choice(entity, fault) &&
           check_measures(entity, fault) && check_spin(entity, fault) &&
           (entity->kind != ENTITY_SITE || check_site(level, entity, fault));
}

/* Every round can fall back on the spawns that have no tags. */
static bool has_home_spawn(const Level *level, int base)
{
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        if (entity->kind == ENTITY_SPAWN && entity->base == base && entity->tags == 0) {
            return true;
        }
    }
    return false;
}

static bool is_destination(const LevelEntity *entity, uint32_t tag)
{
    return entity->kind != ENTITY_WALL && entity->kind != ENTITY_DECOR &&
           level_entity_fits(entity, tag);
}

/* The area that holds the most destinations, so that the odd one out gets the blame. */
static int find_main_area(const Level *level, uint32_t tag, const Nav *nav, Region *region)
{
    int *votes = REGION_ARRAY(region, int, nav_grid(nav)->area_count + 1);
    int main_area = NAV_BLOCKED;
    for (int i = 0; i < level->entity_count; i++) {
        if (is_destination(&level->entities[i], tag)) {
            int area = nav_area_at(nav, level->entities[i].position);
            if (++votes[area] > votes[main_area]) {
                main_area = area;
            }
        }
    }
    return main_area;
}

static bool check_destination(Vec2 position, const Nav *nav, int main_area, const char *round,
                              Fault *fault)
{
    if (!nav_is_clear(nav, position, position)) {
        return fault_set(fault, "/position",
                         "A player cannot stand here in %s. Keep it %g metres from the edge, from "
                         "walls, and from the disc that a spinning wall sweeps.",
                         round, LEVEL_PLAYER_RADIUS);
    }
    const NavGrid *grid = nav_grid(nav);
    int cell = nav_grid_nearest(grid, position, NAV_ANY_AREA);
    if (cell < 0 || grid->areas[cell] != main_area ||
        !nav_is_clear(nav, position, nav_grid_centre(grid, cell))) {
        return fault_set(fault, "/position",
                         "A player cannot walk from here to the rest of the level in %s. A passage "
                         "2 metres wide is always enough.",
                         round);
    }
    return true;
}

static bool check_round(const Level *level, uint32_t tag, const char *round, Fault *fault)
{
    Region region = {0};
    const Space *space = level_build_space(level, tag, &region);
    const Nav *nav = nav_create(space, LEVEL_PLAYER_RADIUS, NAV_CELL_SIZE, &region);
    int main_area = find_main_area(level, tag, nav, &region);
    bool is_sound = true;
    for (int i = 0; i < level->entity_count && is_sound; i++) {
        const LevelEntity *entity = &level->entities[i];
        if (is_destination(entity, tag) &&
            !check_destination(entity->position, nav, main_area, round, fault)) {
            is_sound = fault_within(fault, "/entities/%d", i);
        }
    }
    region_free(&region);
    return is_sound;
}

static bool check_rounds(const Level *level, Fault *fault)
{
    uint32_t used_tags = 0;
    for (int i = 0; i < level->entity_count; i++) {
        used_tags |= level->entities[i].tags;
    }
    if (!check_round(level, 0, "any round", fault)) {
        return false;
    }
    for (int bit = 0; bit < LEVEL_TAG_COUNT; bit++) {
        char round[40];
        snprintf(round, sizeof round, "a round tagged \"%s\"", level_tag_names[bit]);
        if ((used_tags >> bit & 1) && !check_round(level, 1u << bit, round, fault)) {
            return false;
        }
    }
    return true;
}

bool level_check(const Level *level, Fault *fault)
{
    if (!is_between(level->size.x, LEVEL_MIN_SIDE, LEVEL_MAX_SIDE) ||
        !is_between(level->size.y, LEVEL_MIN_SIDE, LEVEL_MAX_SIDE)) {
        return fault_set(fault, "/size", "Each side of a level must be from %d to %d metres.",
                         LEVEL_MIN_SIDE, LEVEL_MAX_SIDE);
    }
    if (level->entity_count > LEVEL_MAX_ENTITIES) {
        return fault_set(fault, "/entities", "A level holds at most %d entities.",
                         LEVEL_MAX_ENTITIES);
    }
    for (int i = 0; i < level->entity_count; i++) {
        if (!check_entity(level, &level->entities[i], fault)) {
            return fault_within(fault, "/entities/%d", i);
        }
    }
    for (int base = 0; base < LEVEL_BASES; base++) {
        if (!has_home_spawn(level, base)) {
            return fault_set(fault, "/entities", "Base %d needs a spawn that has no tags.", base);
        }
    }
    return check_rounds(level, fault);
}
