/* Bodies that steer by their neighbours: separation, cohesion and alignment. A tick is boids_look,
 * and then one boids_move for each. Lengths are metres from the centre of the field, with y down.
 * All memory comes from the region at creation. */
#pragma once

#include "base/region.h"
#include "base/vec2.h"

typedef struct {
    float sight;          /* Those nearer than this are neighbours... */
    float personal_space; /* ...and those nearer than this are too near. At most `sight`. */
    float separation;     /* The three rules' weights. */
    float cohesion;
    float alignment;
    float speed; /* The one that a boid keeps when nothing disturbs it. */
    /* How many of those in the cells around it a boid examines. In a denser crowd it takes an even
     * sample of about this many, which bounds the cost of a tick. */
    int attention;
} BoidRules;

/* What one boid saw. */
typedef struct {
    Vec2 push;      /* Away from those that are too near, the more so the nearer. */
    Vec2 to_centre; /* Of its neighbours. */
    Vec2 velocity;  /* The mean of its neighbours', or its own when it has none. */
    int count;      /* Of the neighbours that it examined. */
} Neighbours;

typedef struct {
    int count;
    Vec2 half_size; /* Of the field. */
    BoidRules rules;
    Vec2 *positions; /* The owner may set these two, keeping positions within the field. */
    Vec2 *velocities;
    Neighbours *neighbours;
    struct BoidGrid *grid;
} Boids;

/* They start at rest in the centre. */
Boids boids_create(Region *region, int count, Vec2 size, BoidRules rules);

/* Fills `neighbours` from where everyone is now. */
void boids_look(Boids *boids);

/* The acceleration that the three rules, its cruising speed and the field's edge ask of a boid. */
Vec2 boids_flocking(const Boids *boids, int index);

/* Accelerates a boid and moves it for one tick. It stops at the field's edge. */
void boids_move(Boids *boids, int index, Vec2 acceleration, float top_speed);

/* The nearest point that is at least `margin` inside the field, or as far inside as it allows. */
static inline Vec2 boids_confine(const Boids *boids, Vec2 point, float margin)
{
    float across = max_float(boids->half_size.x - margin, 0);
    float down = max_float(boids->half_size.y - margin, 0);
    return (Vec2){clamp_float(point.x, -across, across), clamp_float(point.y, -down, down)};
}
