/* The circles are sorted into columns and rows as wide as the largest of them, each a set of
 * indices, so that a circle's neighbours are those in a column and a row next to its own. The grid
 * repeats in both directions and so needs no bounds. */
#include "physics/crowd.h"

#include "base/angle.h"

enum {
    LANES = 16 /* A power of two, so that negative lanes wrap as the others do. */
};

/* Cutting toward zero makes the middle lane twice as wide, which does no harm. */
static uint32_t lane_of(float coordinate, float lanes_per_metre)
{
    return (uint32_t)(int32_t)(coordinate * lanes_per_metre) % LANES;
}

static Mask around(const Mask *lanes, uint32_t lane)
{
    return lanes[(lane + LANES - 1) % LANES] | lanes[lane] | lanes[(lane + 1) % LANES];
}

static bool find_translation(Circle first, Circle second, Random *random, Vec2 *translation)
{
    float reach = first.radius + second.radius;
    float squared = vec2_distance_squared(first.centre, second.centre);
    if (squared >= reach * reach) {
        return false;
    }
    Vec2 direction = vec2_direction(first.centre, second.centre);
    if (direction.x == 0 && direction.y == 0) {
        direction = angle_to_vector(random_between(random, -HALF_TURN, HALF_TURN));
    }
    *translation = vec2_scale(direction, reach - sqrtf(squared));
    return true;
}

int crowd_find_pairs(const Circle *circles, Mask members, Random *random,
                     CrowdPair pairs[CROWD_MAX_PAIRS])
{
    float largest = 0.01f;
    FOR_EACH_IN_MASK (index, members) {
        largest = max_float(largest, circles[index].radius);
    }
    float lanes_per_metre = 0.49f / largest;

    Mask columns[LANES] = {0};
    Mask rows[LANES] = {0};
    int count = 0;
    FOR_EACH_IN_MASK (second, members) {
        uint32_t column = lane_of(circles[second].centre.x, lanes_per_metre);
        uint32_t row = lane_of(circles[second].centre.y, lanes_per_metre);
        FOR_EACH_IN_MASK (first, around(columns, column) & around(rows, row)) {
            Vec2 translation;
            if (find_translation(circles[first], circles[second], random, &translation)) {
                pairs[count++] = (CrowdPair){first, second, translation};
            }
        }
        columns[column] |= mask_of(second);
        rows[row] |= mask_of(second);
    }
    return count;
}
