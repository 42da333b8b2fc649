/* Points and directions in the plane. Angles are radians, from +x toward +y. */
#pragma once

#include <math.h>

#include "base/basics.h"

typedef struct {
    float x;
    float y;
} Vec2;

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_subtract(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, float factor)
{
    return (Vec2){v.x * factor, v.y * factor};
}

static inline Vec2 vec2_add_scaled(Vec2 start, Vec2 step, float factor)
{
    return vec2_add(start, vec2_scale(step, factor));
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn from +x toward +y. */
static inline Vec2 vec2_perpendicular(Vec2 v)
{
    return (Vec2){-v.y, v.x};
}

/* Turns `v` by the angle whose unit vector is `turn`. */
static inline Vec2 vec2_rotate(Vec2 v, Vec2 turn)
{
    return (Vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

static inline float vec2_length(Vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance_squared(Vec2 a, Vec2 b)
{
    Vec2 between = vec2_subtract(a, b);
    return vec2_dot(between, between);
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return sqrtf(vec2_distance_squared(a, b));
}

/* Of length 1, or zero when `v` is too short to have a direction. */
static inline Vec2 vec2_normalize(Vec2 v)
{
    float length = vec2_length(v);
    return length > 1e-6f ? vec2_scale(v, 1 / length) : (Vec2){0, 0};
}

static inline Vec2 vec2_direction(Vec2 from, Vec2 to)
{
    return vec2_normalize(vec2_subtract(to, from));
}

/* Shortened to `limit` if it is longer. */
static inline Vec2 vec2_limit(Vec2 v, float limit)
{
    float squared = vec2_dot(v, v);
    return squared > limit * limit ? vec2_scale(v, limit / sqrtf(squared)) : v;
}
