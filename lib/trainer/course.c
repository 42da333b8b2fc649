#include "trainer/course.h"

#include <math.h>

/* Bouncing between two walls is a cycle: out from the low wall in its first half, and back in its
 * second. This gives the place in that cycle, from 0 to 2. */
static double bounce_phase(const Course *course, const RangeBox *box, Axis axis, Millis at)
{
    double low = box->low.along[axis];
    double travel = course->velocity.along[axis] * millis_to_seconds(at - course->since);
    double spans = (course->position.along[axis] - low + travel) / (box->high.along[axis] - low);
    return spans - 2 * floor(spans / 2);
}

RangeVector course_position(const Course *course, const RangeBox *box, Millis at)
{
    RangeVector position = course->position;
    for (Axis axis = 0; axis < AXES; axis++) {
        if (course->velocity.along[axis] != 0) {
            double low = box->low.along[axis];
            double share = 1 - fabs(bounce_phase(course, box, axis, at) - 1);
            position.along[axis] = (float)(low + share * (box->high.along[axis] - low));
        }
    }
    return position;
}

RangeVector course_reflection(const Course *course, const RangeBox *box, Millis at)
{
    RangeVector signs;
    for (Axis axis = 0; axis < AXES; axis++) {
        bool moves = course->velocity.along[axis] != 0;
        signs.along[axis] = moves && bounce_phase(course, box, axis, at) > 1 ? -1 : 1;
    }
    return signs;
}

typedef struct {
    const CourseKey *from;
    const CourseKey *to;
    float share;
} Blend;

static Blend blend_at(const Course *course, Millis at)
{
    const CourseKey *from = &course->keys[at < course->keys[1].at ? 0 : 1];
    const CourseKey *to = from + 1;
    if (at >= to->at) {
        return (Blend){to, to, 0};
    }
    float share = at > from->at ? (float)(at - from->at) / (float)(to->at - from->at) : 0;
    return (Blend){from, to, share};
}

float course_radius(const Course *course, Millis at)
{
    Blend blend = blend_at(course, at);
    return blend.from->radius + (blend.to->radius - blend.from->radius) * blend.share;
}

Color course_color(const Course *course, Millis at)
{
    Blend blend = blend_at(course, at);
    Color color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(blend.from->color >> shift & 0xFF);
        float to = (float)(blend.to->color >> shift & 0xFF);
        color |= (Color)round_to_int(from + (to - from) * blend.share) << shift;
    }
    return color;
}
