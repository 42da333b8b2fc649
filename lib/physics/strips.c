#include "physics/strips.h"

/* In strips: keeps rounding from hiding an item that ends just at a strip's border. */
#define SLACK 0.01f

Strips strips_create(Vec2 size, int capacity, Region *region)
{
    static const Vec2 directions[STRIP_DIRECTIONS] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    Strips strips = {.set_count = (capacity + 63) / 64};
    strips.sets = REGION_ARRAY(region, StripSets, strips.set_count);
    for (int i = 0; i < STRIP_DIRECTIONS; i++) {
        float extent = directions[i].x * size.x + fabsf(directions[i].y) * size.y;
        Vec2 axis = vec2_scale(directions[i], STRIP_COUNT / extent);
        strips.axis_x[i] = axis.x;
        strips.axis_y[i] = axis.y;
        strips.strips_per_metre[i] = vec2_length(axis);
    }
    return strips;
}

void strips_add(Strips *strips, int item, const Shape *shape)
{
    assert(item / 64 < strips->set_count);
    StripSets *sets = &strips->sets[item / 64];
    Mask bit = mask_of(item % 64);
    for (int i = 0; i < STRIP_DIRECTIONS; i++) {
        Interval span = shape_project(shape, (Vec2){strips->axis_x[i], strips->axis_y[i]});
        for (int strip = strips_index(span.low - SLACK); strip < STRIP_COUNT; strip++) {
            sets->begun[i][strip] |= bit;
        }
        for (int strip = strips_index(span.high + SLACK); strip >= 0; strip--) {
            sets->unended[i][strip] |= bit;
        }
    }
}
