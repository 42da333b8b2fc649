#include "rounds/level.h"

#include "base/angle.h"
#include "base/memory.h"

const char *const level_tag_names[LEVEL_TAG_COUNT] = {
    "combat", "domination", "pig", "push", "lights", "boss", "tug", "race",
};

bool level_entity_fits(const LevelEntity *entity, uint32_t round_tags)
{
    return entity->tags == 0 || (entity->tags & round_tags) != 0;
}

Shape level_entity_shape(const LevelEntity *entity)
{
    float angle = entity->angle * RADIANS_PER_DEGREE;
    if (entity->point_count > 0) {
        return shape_polygon(entity->position, entity->points, entity->point_count, angle);
    }
    if (entity->size.x > 0) {
        return shape_box(entity->position, entity->size, angle);
    }
    return shape_circle(entity->position, entity->radius);
}

Space *level_build_space(const Level *level, uint32_t round_tags, Region *region)
{
    Collider *colliders = NEW_ARRAY(Collider, level->entity_count);
    int count = 0;
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        if (entity->kind == ENTITY_WALL && level_entity_fits(entity, round_tags)) {
            float spin = entity->spin * RADIANS_PER_DEGREE;
            colliders[count++] = (Collider){level_entity_shape(entity), spin, i};
        }
    }
    Space *space = space_create(level->size, colliders, count, region);
    free(colliders);
    return space;
}
