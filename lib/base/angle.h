/* Trigonometry that gives the same bits everywhere, which libm's does not. Good to 1e-6 for angles
 * within a few turns of zero. */
#pragma once

#include "base/vec2.h"

#define HALF_TURN 3.14159265358979f
#define FULL_TURN (2 * HALF_TURN)
#define RADIANS_PER_DEGREE (HALF_TURN / 180)

/* The unit vector {cosine, sine}. */
Vec2 angle_to_vector(float radians);

/* From -pi to pi, and 0 for the zero vector. */
float angle_of_vector(Vec2 v);

/* The same direction, from -pi to pi. */
float angle_wrap(float radians);
