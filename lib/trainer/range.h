/* The shooting range: the trainer's units of time and space, and the player's line of sight.
 *
 * The origin is the middle of the wall. x points right, y up, and z from the wall towards the
 * player, whose eye is at (0, 0, RANGE_EYE_DISTANCE). That is right-handed, as in three.js. */
#pragma once

#include "base/basics.h"

/* Milliseconds since the start of a run. Beats fall between the ticks that matches count in. */
typedef int32_t Millis;

#define MILLIS_NEVER INT32_MAX

enum {
    RANGE_WIDTH = 3200, /* The most that the total area can measure. */
    RANGE_HEIGHT = 1000,
    RANGE_DEPTH = 1500,
    RANGE_EYE_DISTANCE = 3000,

    /* Learning and the heat map divide the total area into regions. A region's number is
     * row * REGIONS_ACROSS + column, from the top left. */
    REGIONS_ACROSS = 5,
    REGIONS = REGIONS_ACROSS * REGIONS_ACROSS,
};

typedef enum {
    AXIS_HORIZONTAL,
    AXIS_VERTICAL,
    AXIS_FORWARD,
    AXES,
} Axis;

/* A place, or a velocity in units a second. */
typedef struct {
    float along[AXES];
} RangeVector;

typedef struct {
    RangeVector low;
    RangeVector high;
} RangeBox;

/* Radians. Both are 0 towards the origin; yaw grows to the right and pitch upwards. */
typedef struct {
    float yaw;
    float pitch;
} Aim;

static inline Millis millis_from_seconds(double seconds)
{
    return round_to_int(seconds * 1000);
}

static inline double millis_to_seconds(Millis millis)
{
    return millis / 1000.0;
}

RangeVector range_direction(Aim aim);
Aim range_aim_at(RangeVector point);

/* How far along a ray from the eye it enters a sphere, in lengths of `direction`. Negative when it
 * does not. */
double range_ray_test(RangeVector direction, RangeVector center, float radius);
