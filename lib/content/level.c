#include "content/level.h"

#include "json/fields.h"
#include "json/names.h"
#include "json/version.h"

enum {
    LEVEL_VERSION = 1
};

static const char *const kind_names[] = {
    [ENTITY_WALL] = "wall",     [ENTITY_SPAWN] = "spawn", [ENTITY_SITE] = "site",
    [ENTITY_PICKUP] = "pickup", [ENTITY_DECOR] = "decor",
};

/* The first of each is the default. */
static const char *const themes[] = {"foundry", "garden", "glacier"};
static const char *const wall_looks[] = {"block", "pillar", "crate", "hedge", "crystal", "rotor"};
static const char *const decor_looks[] = {"plate", "stripe", "water", "grass", "snow", "glow"};

/* Replaces a name with its usual spelling, and an empty one with the default. */
static bool choose(const char **name, NameList known, const char *what, Fault *fault)
{
    int index = **name ? json_find_name(known, *name, what, fault) : 0;
    if (index < 0) {
        return false;
    }
    *name = known.first[index];
    return true;
}

static bool choose_look(LevelEntity *entity, Fault *fault)
{
    switch (entity->kind) {
    case ENTITY_WALL:
        return choose(&entity->look, NAME_LIST(wall_looks, COUNT_OF(wall_looks)), "wall look",
                      fault);
    case ENTITY_DECOR:
        return choose(&entity->look, NAME_LIST(decor_looks, COUNT_OF(decor_looks)), "decor look",
                      fault);
    default:
        return !*entity->look || fault_set(fault, "", "Only walls and decor have a look.");
    }
}

static bool complete_entity(void *object, Region *region, Fault *fault)
{
    (void)region;
    LevelEntity *entity = object;
    if (entity->kind == ENTITY_PICKUP && !*entity->name) {
        return fault_set(fault, "/name", "A pickup needs a name, such as \"heal\" or \"haste\".");
    }
    return choose_look(entity, fault) || fault_within(fault, "/look");
}

static const JsonField entity_fields[] = {
    FIELD_ENUM(LevelEntity, kind, kind_names, REQUIRED),
    FIELD_NAME(LevelEntity, name, DEFAULT_TEXT("")),
    FIELD_NAME(LevelEntity, look, DEFAULT_TEXT("")),
    FIELD_FLAGS(LevelEntity, tags, level_tag_names),
    FIELD_VEC2(LevelEntity, position, REQUIRED),
    FIELD_FLOAT(LevelEntity, radius, ABOVE(0)),
    FIELD_VEC2(LevelEntity, size, ABOVE(0)),
    FIELD_ARRAY(LevelEntity, points, point_count, ITEM_VEC2(RANGE(-LEVEL_MAX_SIDE, LEVEL_MAX_SIDE)),
                COUNT(3, SHAPE_MAX_POINTS)),
    FIELD_FLOAT(LevelEntity, angle),
    FIELD_FLOAT(LevelEntity, spin, RANGE(-720, 720)),
    FIELD_INT(LevelEntity, base, RANGE(0, LEVEL_BASES - 1), DEFAULT(LEVEL_NO_BASE)),
    FIELD_INT(LevelEntity, order, RANGE(0, LEVEL_MAX_ENTITIES - 1)),
};
static const JsonShape entity_shape = SHAPE(LevelEntity, entity_fields, .check = complete_entity);

static bool complete_level(void *object, Region *region, Fault *fault)
{
    (void)region;
    Level *level = object;
    if (!level->title) {
        level->title = level->name;
    }
    if (!choose(&level->theme, NAME_LIST(themes, COUNT_OF(themes)), "theme", fault)) {
        return fault_within(fault, "/theme");
    }
    return level_check(level, fault);
}

static const JsonField level_fields[] = {
    FIELD_IDENTIFIER(Level, name, REQUIRED),
    FIELD_NAME(Level, title),
    FIELD_TEXT(Level, description, LENGTH(0, 1000), DEFAULT_TEXT("")),
    FIELD_NAME(Level, theme, DEFAULT_TEXT("")),
    FIELD_VEC2(Level, size, REQUIRED),
    FIELD_ARRAY(Level, entities, entity_count, ITEM_OBJECT(LevelEntity, &entity_shape), REQUIRED,
                COUNT(0, LEVEL_MAX_ENTITIES)),
};
static const JsonShape level_shape = SHAPE(Level, level_fields, .check = complete_level);

typedef struct {
    int version;
    Level level;
} Document;

static const JsonField document_fields[] = {
    FIELD_INT(Document, version, AT_LEAST(1), DEFAULT(LEVEL_VERSION)),
    FIELD_MERGED(Document, level, &level_shape),
};
static const JsonShape document_shape = SHAPE(Document, document_fields);

bool level_read(const json_t *document, Region *region, Level *level, Fault *fault)
{
    Document read = {0};
    if (!json_check_version(document, "level", LEVEL_VERSION, fault) ||
        !json_decode(&document_shape, document, &read, region, fault)) {
        return false;
    }
    *level = read.level;
    return true;
}

void level_write(JsonWriter *writer, const char *key, const Level *level)
{
    json_encode(writer, key, &document_shape, &(Document){LEVEL_VERSION, *level});
}
