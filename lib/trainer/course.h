/* A course says where a target is and what it looks like, as a closed form of time. It holds from
 * `since` until the target's next change of state, so a judge can look back along it and a client
 * ahead. */
#pragma once

#include "trainer/range.h"

/* 0xRRGGBB */
typedef uint32_t Color;

enum {
    COURSE_KEYS = 3
};

typedef struct {
    Millis at;
    float radius;
    Color color;
} CourseKey;

typedef struct {
    Millis since;
    RangeVector position; /* At `since`. The centre then bounces off the sides of the run's box. */
    RangeVector velocity;
    CourseKey keys[COURSE_KEYS]; /* In order of time: linear between them, and steady outside. */
} Course;

RangeVector course_position(const Course *course, const RangeBox *box, Millis at);

/* -1 along each axis on which the target has bounced an odd number of times by then, else 1. */
RangeVector course_reflection(const Course *course, const RangeBox *box, Millis at);

float course_radius(const Course *course, Millis at);
Color course_color(const Course *course, Millis at);
