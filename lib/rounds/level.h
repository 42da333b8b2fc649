/* A level: a rectangle about the origin and the entities in it. Units are metres, with y down the
 * screen. Whoever reads a level owns its text and arrays, usually in one region. */
#pragma once

#include "base/fault.h"
#include "physics/space.h"

enum {
    LEVEL_MAX_ENTITIES = 256,
    LEVEL_MIN_SIDE = 8,
    LEVEL_MAX_SIDE = 128,
    LEVEL_NO_BASE = -1,
    LEVEL_BASES = 2
};

/* The size of the player that a level must have room for. */
#define LEVEL_PLAYER_RADIUS 0.5f

/* In metres a second. A faster wall could skip over a player between two ticks. */
#define LEVEL_MAX_RIM_SPEED 12.0f

typedef enum {
    LEVEL_TAG_COMBAT = 1 << 0,
    LEVEL_TAG_DOMINATION = 1 << 1,
    LEVEL_TAG_PIG = 1 << 2,
    LEVEL_TAG_PUSH = 1 << 3,
    LEVEL_TAG_LIGHTS = 1 << 4,
    LEVEL_TAG_BOSS = 1 << 5,
    LEVEL_TAG_TUG = 1 << 6,
    LEVEL_TAG_RACE = 1 << 7,
} LevelTag;

enum {
    LEVEL_TAG_COUNT = 8
};

/* By bit. */
extern const char *const level_tag_names[LEVEL_TAG_COUNT];

typedef enum {
    ENTITY_WALL,
    ENTITY_SPAWN,
    ENTITY_SITE,
    ENTITY_PICKUP,
    ENTITY_DECOR,
} EntityKind;

/* Its shape is one of `radius`, `size` and `points`, and the other two are zero. A site is a circle
 * or a box that is not turned. A spawn has no shape, and a pickup at most a radius. */
typedef struct {
    EntityKind kind;
    const char *name;
    const char *look; /* For the viewer. */
    uint32_t tags;
    Vec2 position;
    float radius;
    Vec2 size;
    Vec2 *points; /* Relative to `position`. */
    int point_count;
    float angle; /* Degrees, from +x toward +y. */
    float spin;  /* Degrees a second. */
    int base;    /* 0 or 1 for the two home ends, or LEVEL_NO_BASE. */
    int order;   /* Of a site in a sequence, from 0. */
} LevelEntity;

typedef struct {
    const char *name;
    const char *title;
    const char *description;
    const char *theme;
    Vec2 size;
    LevelEntity *entities;
    int entity_count;
} Level;

/* An entity with no tags is always there; one with tags only in rounds that share one. */
bool level_entity_fits(const LevelEntity *entity, uint32_t round_tags);

/* An entity with no shape gives a circle of radius 0. */
Shape level_entity_shape(const LevelEntity *entity);

/* The walls that fit a round. A collider's id is the index of its entity. */
Space *level_build_space(const Level *level, uint32_t round_tags, Region *region);

/* Checks sizes, shapes and bounds, that both bases have a spawn, and that in a round of each tag a
 * player can stand at every spawn, site and pickup and walk to the others. The fault points into
 * the level's document. The other functions here take only a level that passes. */
bool level_check(const Level *level, Fault *fault);
