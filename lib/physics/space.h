/* A rectangle about the origin with colliders in it, and the questions that a game asks of it.
 * Units are metres, radians and seconds. A Space lives in the region that it was made in, and
 * allocates nothing afterwards. Only space_set_time changes it. */
#pragma once

#include "base/region.h"
#include "physics/shape.h"

enum {
    SPACE_BOUNDS = -1, /* In place of a collider's index: the edge of the rectangle. */
    SPACE_MAX_CONTACTS = 4
};

typedef struct {
    Shape shape;
    float spin; /* Radians a second about its position; 0 for a static collider. */
    int id;     /* The caller's own. */
} Collider;

typedef struct Space Space;

typedef struct {
    int collider; /* An index, or SPACE_BOUNDS. */
    float fraction;
    Vec2 normal;
} SpaceHit;

/* A collision event. */
typedef struct {
    int collider; /* An index, or SPACE_BOUNDS. */
    Vec2 normal;  /* Out of the collider. */
} Contact;

typedef struct {
    Vec2 position;
    Contact contacts[SPACE_MAX_CONTACTS]; /* The first few colliders met, each once. */
    int contact_count;
} SpaceMove;

/* Copies the colliders, which keep their indices. Their poses are those of time 0. */
Space *space_create(Vec2 size, const Collider *colliders, int count, Region *region);

Vec2 space_size(const Space *space);
int space_collider_count(const Space *space);

/* In its present pose. */
const Collider *space_collider(const Space *space, int index);

/* What a collider covers at one time or another: its own shape, or the disc that it sweeps. */
Shape collider_footprint(const Collider *collider);

/* Poses the spinning colliders. The poses depend on this time alone, and on no earlier one. */
void space_set_time(Space *space, double seconds);

/* Whether no collider lies between two points. */
bool space_line_of_sight(const Space *space, Vec2 from, Vec2 to);

/* The first collider or bound that a circle touches on its way; radius 0 casts a ray. A circle
 * that starts in overlap hits at fraction 0. */
bool space_sweep(const Space *space, Vec2 from, Vec2 to, float radius, SpaceHit *hit);

/* Whether a circle is within the bounds and overlaps no collider. */
bool space_fits(const Space *space, Vec2 centre, float radius);

/* Pushes a circle out of whatever overlaps it, such as a collider that has spun into it, and then
 * moves it, sliding along what it meets. Call it every tick, also for a circle that stands still.
 * Neither step takes it into another collider or out of bounds: a circle that a spinning collider
 * pins against a wall stays there while the collider passes over it. */
SpaceMove space_move(const Space *space, Vec2 centre, float radius, Vec2 displacement);
