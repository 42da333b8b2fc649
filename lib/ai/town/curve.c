#include "ai/town/curve.h"

static float between_points(const Curve *curve, float input)
{
    const Vec2 *last = &curve->points[curve->point_count - 1];
    for (const Vec2 *from = curve->points; from < last; from++) {
        const Vec2 *to = from + 1;
        if (input < to->x) {
            return from->y + (to->y - from->y) * max_float(input - from->x, 0) / (to->x - from->x);
        }
    }
    return last->y;
}

float curve_at(const Curve *curve, float input)
{
    float x = clamp_float(input, 0, 1);
    switch (curve->shape) {
    case CURVE_FALLING:
        return 1 - x;
    case CURVE_FALLING_SHARPLY:
        return (1 - x) * (1 - x) * (1 - x);
    case CURVE_RISING:
        return x;
    case CURVE_RISING_SHARPLY:
        return x * x * x;
    case CURVE_STEP_DOWN:
        return 1 - x * x * (3 - 2 * x);
    case CURVE_STEP_UP:
        return x * x * (3 - 2 * x);
    default:
        return between_points(curve, input);
    }
}
