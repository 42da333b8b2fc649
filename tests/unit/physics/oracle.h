/* Random shapes, and slow geometry in double precision to check the fast kind against. */
#pragma once

#include "support/unit.h"

#include "base/angle.h"
#include "base/random.h"
#include "physics/space.h"

#define TOLERANCE 2e-4

static inline Vec2 random_point(Random *random, Vec2 size)
{
    float x = random_between(random, -size.x / 2, size.x / 2);
    float y = random_between(random, -size.y / 2, size.y / 2);
    return (Vec2){x, y};
}

/* A circle, a box that may be very thin, or corners on an ellipse in either winding. */
static inline Shape random_shape(Random *random, Vec2 size)
{
    Vec2 position = random_point(random, size);
    float angle = random_between(random, -HALF_TURN, HALF_TURN);
    float length = random_between(random, 0.3f, 2.5f);
    float width = random_between(random, 0.05f, 1.5f);
    int kind = random_below(random, 3);
    if (kind == 0) {
        return shape_circle(position, width);
    }
    if (kind == 1) {
        return shape_box(position, (Vec2){2 * length, width}, angle);
    }
    Vec2 points[SHAPE_MAX_POINTS];
    int count = 3 + random_below(random, SHAPE_MAX_POINTS - 2);
    float turn = random_chance(random, 0.5f) ? FULL_TURN : -FULL_TURN;
    for (int i = 0; i < count; i++) {
        Vec2 unit = angle_to_vector((i + random_between(random, 0, 0.7f)) * turn / count);
        points[i] = (Vec2){unit.x * length + 0.3f, unit.y * width};
    }
    assert_true(shape_is_convex(points, count));
    return shape_polygon(position, points, count, angle);
}

static inline Space *random_space(Random *random, Vec2 size, int count, float spinning_share,
                                  Region *region)
{
    Collider *colliders = REGION_ARRAY(region, Collider, count);
    for (int i = 0; i < count; i++) {
        colliders[i].shape = random_shape(random, size);
        if (random_chance(random, spinning_share)) {
            colliders[i].spin = random_between(random, -2, 2);
        }
    }
    return space_create(size, colliders, count, region);
}

static inline Vec2 random_free_point(Random *random, const Space *space, float radius)
{
    Vec2 point;
    do {
        point = random_point(random, space_size(space));
    } while (!space_fits(space, point, radius));
    return point;
}

static inline Vec2 corner_of(const Shape *shape, int index)
{
    Vec2 local = shape->points[index % shape->point_count];
    return vec2_add(shape->position, vec2_rotate(local, shape->turn));
}

/* Negative inside. */
static inline double distance_to(const Shape *shape, Vec2 point)
{
    if (shape->point_count == 0) {
        return (double)vec2_distance(shape->position, point) - shape->radius;
    }
    double least = INFINITY;
    bool is_inside = false;
    for (int i = 0; i < shape->point_count; i++) {
        Vec2 a = corner_of(shape, i);
        Vec2 b = corner_of(shape, i + 1);
        double edge_x = (double)b.x - a.x;
        double edge_y = (double)b.y - a.y;
        double x = (double)point.x - a.x;
        double y = (double)point.y - a.y;
        double along = (x * edge_x + y * edge_y) / (edge_x * edge_x + edge_y * edge_y);
        along = fmin(fmax(along, 0), 1);
        least = fmin(least, hypot(x - along * edge_x, y - along * edge_y));
        if ((a.y > point.y) != (b.y > point.y) && x < y * edge_x / edge_y) {
            is_inside = !is_inside;
        }
    }
    return is_inside ? -least : least;
}

static inline Vec2 point_along(Vec2 from, Vec2 to, double fraction)
{
    return vec2_add_scaled(from, vec2_subtract(to, from), (float)fraction);
}

/* The distance to a convex shape has one minimum along a line, which a ternary search finds. */
static inline double closest_approach(const Shape *shape, Vec2 from, Vec2 to)
{
    double low = 0;
    double high = 1;
    for (int i = 0; i < 40; i++) {
        double early = (2 * low + high) / 3;
        double late = (low + 2 * high) / 3;
        if (distance_to(shape, point_along(from, to, early)) <
            distance_to(shape, point_along(from, to, late))) {
            high = late;
        } else {
            low = early;
        }
    }
    return distance_to(shape, point_along(from, to, low));
}
