/* A response curve: how much an input makes an activity worth doing, from 0 to 1. */
#pragma once

#include "base/vec2.h"

enum {
    MAX_CURVE_POINTS = 16
};

/* The named ones take an input from 0 to 1. */
typedef enum {
    CURVE_FALLING,
    CURVE_FALLING_SHARPLY, /* Matters little until the input is low. */
    CURVE_RISING,
    CURVE_RISING_SHARPLY,
    CURVE_STEP_DOWN, /* A smooth step about the middle. */
    CURVE_STEP_UP,
    CURVE_POINTS, /* Straight lines between points of rising x, and level beyond them. */
} CurveShape;

typedef struct {
    CurveShape shape;
    Vec2 *points;
    int point_count;
} Curve;

float curve_at(const Curve *curve, float input);
