#include "trainer/range.h"

#include <math.h>

#include "base/angle.h"

static RangeVector from_eye(RangeVector point)
{
    point.along[AXIS_FORWARD] -= RANGE_EYE_DISTANCE;
    return point;
}

static double dot(RangeVector a, RangeVector b)
{
    double sum = 0;
    for (int axis = 0; axis < AXES; axis++) {
        sum += (double)a.along[axis] * b.along[axis];
    }
    return sum;
}

RangeVector range_direction(Aim aim)
{
    Vec2 yaw = angle_to_vector(aim.yaw);
    Vec2 pitch = angle_to_vector(aim.pitch);
    return (RangeVector){{yaw.y * pitch.x, pitch.y, -yaw.x * pitch.x}};
}

Aim range_aim_at(RangeVector point)
{
    RangeVector sight = from_eye(point);
    Vec2 level = {-sight.along[AXIS_FORWARD], sight.along[AXIS_HORIZONTAL]};
    Vec2 upright = {vec2_length(level), sight.along[AXIS_VERTICAL]};
    return (Aim){angle_of_vector(level), angle_of_vector(upright)};
}

double range_ray_test(RangeVector direction, RangeVector center, float radius)
{
    RangeVector sight = from_eye(center);
    double ahead = dot(direction, sight);
    double scale = dot(direction, direction);
    double clearance = dot(sight, sight) - (double)radius * radius;
    double discriminant = ahead * ahead - scale * clearance;
    return ahead > 0 && discriminant >= 0 ? (ahead - sqrt(discriminant)) / scale : -1;
}
