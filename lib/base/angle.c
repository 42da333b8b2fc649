#include "base/angle.h"

#define PI 3.14159265358979323846
#define TANGENT_OF_EIGHTH_PI 0.41421356237309503

Vec2 angle_to_vector(float radians)
{
    /* Taylor series are exact enough within an eighth of a turn; symmetry gives the rest. */
    int32_t quarters = round_to_int(radians * (2 / PI));
    double x = radians - quarters * (PI / 2);
    double xx = x * x;
    float sine = (float)(x * (1 + xx * (-1.0 / 6 + xx * (1.0 / 120 + xx * (-1.0 / 5040)))));
    float cosine =
        (float)(1 + xx * (-0.5 + xx * (1.0 / 24 + xx * (-1.0 / 720 + xx * (1.0 / 40320)))));
    switch ((uint32_t)quarters % 4) {
    case 0:
        return (Vec2){cosine, sine};
    case 1:
        return (Vec2){-sine, cosine};
    case 2:
        return (Vec2){-cosine, -sine};
    default:
        return (Vec2){sine, -cosine};
    }
}

/* For a slope from 0 to 1. The upper part is measured from 45 degrees, to keep the series short. */
static double arctangent(double slope)
{
    bool is_steep = slope > TANGENT_OF_EIGHTH_PI;
    double x = is_steep ? (slope - 1) / (slope + 1) : slope;
    double xx = x * x;
    double tail = 1.0 / 9 + xx * (-1.0 / 11 + xx * (1.0 / 13));
    double series = x * (1 + xx * (-1.0 / 3 + xx * (1.0 / 5 + xx * (-1.0 / 7 + xx * tail))));
    return is_steep ? PI / 4 + series : series;
}

float angle_of_vector(Vec2 v)
{
    double across = fabsf(v.x);
    double up = fabsf(v.y);
    if (across == 0 && up == 0) {
        return 0;
    }
    double angle = up > across ? PI / 2 - arctangent(across / up) : arctangent(up / across);
    if (v.x < 0) {
        angle = PI - angle;
    }
    return (float)(v.y < 0 ? -angle : angle);
}

float angle_wrap(float radians)
{
    return (float)(radians - round_to_int(radians * (0.5 / PI)) * (2 * PI));
}
