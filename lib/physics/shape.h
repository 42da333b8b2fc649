/* Circles and convex polygons, and the exact tests between them. Units are metres and radians. A
 * shape is a plain value. Shapes that only touch do not overlap. */
#pragma once

#include "base/vec2.h"

enum {
    SHAPE_MAX_POINTS = 12
};

/* The points are relative to `position` and not yet turned, so a shape is moved or turned by
 * setting one field. They run from +x toward +y. */
typedef struct {
    Vec2 position;
    Vec2 turn;       /* The unit vector of its rotation; see angle_to_vector. */
    float radius;    /* For a polygon, that of the disc which it sweeps as it turns. */
    int point_count; /* 0 for a circle. */
    Vec2 points[SHAPE_MAX_POINTS];
    Vec2 normals[SHAPE_MAX_POINTS]; /* Outward, of the edge from each point to the next. */
} Shape;

typedef struct {
    float low;
    float high;
} Interval;

/* The minimum translation vector is `normal` times `depth`. */
typedef struct {
    Vec2 normal;
    float depth;
} Overlap;

typedef struct {
    float fraction; /* Of the way, from 0 to 1. */
    Vec2 normal;    /* Out of what was hit. */
} Hit;

/* Whether 3 to SHAPE_MAX_POINTS distinct points go once round a convex area, in either winding. */
bool shape_is_convex(const Vec2 *points, int count);

Shape shape_circle(Vec2 position, float radius);
Shape shape_box(Vec2 position, Vec2 size, float angle);

/* The points must pass shape_is_convex. */
Shape shape_polygon(Vec2 position, const Vec2 *points, int count, float angle);

/* The least and greatest dot product of `axis` with a point of the shape. */
Interval shape_project(const Shape *shape, Vec2 axis);

/* The outline counts as inside. */
bool shape_contains(const Shape *shape, Vec2 point);

/* On overlap, gives the shortest move that takes `other` out of `shape`. */
bool shape_overlap(const Shape *shape, const Shape *other, Overlap *overlap);

/* The same for a circle that is not at hand as a Shape. */
bool shape_overlap_circle(const Shape *shape, Vec2 centre, float radius, Overlap *overlap);

/* Whether a line from `from` to `to` meets the shape. Quicker than a cast. */
bool shape_blocks_line(const Shape *shape, Vec2 from, Vec2 to);

/* Where a circle that moves from `from` to `to` first touches the shape; radius 0 casts a ray. One
 * that starts in overlap hits at fraction 0, with the normal of its shortest way out. */
bool shape_cast(const Shape *shape, Vec2 from, Vec2 to, float radius, Hit *hit);
