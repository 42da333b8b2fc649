#include "ai/flock/army.h"

#define CLEARANCE 6.5f /* From the centre of the march to the nearest rank. */

Army army_create(Region *region, ArmyTuning tuning, int creature_count)
{
    return (Army){
        .tuning = tuning,
        .members = REGION_ARRAY(region, int, creature_count),
        .places = REGION_ARRAY(region, int, creature_count),
    };
}

void army_step(Army *army, const Boids *field, Vec2 player)
{
    if (army->count == 0) {
        return;
    }
    /* The circuit shrinks and shifts until the whole grid stays on the field. */
    float half_width = sqrtf((float)army->count) * army->tuning.spacing / 2;
    float room = min_float(field->half_size.x, field->half_size.y) - half_width - 1;
    float radius = max_float(min_float(CLEARANCE + half_width, room), 1);
    Vec2 hub = boids_confine(field, player, radius + half_width + 1);

    Vec2 outward = vec2_direction(hub, army->centre);
    if (outward.x == 0 && outward.y == 0) {
        outward.x = 1;
    }
    float too_near = clamp_float(radius - vec2_distance(hub, army->centre), -2, 2);
    Vec2 heading = vec2_add_scaled(vec2_perpendicular(outward), outward, too_near);
    Vec2 velocity = vec2_scale(vec2_normalize(heading), army->tuning.speed);
    army->centre = vec2_add_scaled(army->centre, velocity, TICK_SECONDS);
}

void army_join(Army *army, int creature, Vec2 position)
{
    if (army->count == 0) {
        army->centre = position;
    }
    army->places[creature] = army->count;
    army->members[army->count++] = creature;
}

void army_leave(Army *army, int creature)
{
    int place = army->places[creature];
    assert(army->members[place] == creature);
    int last = army->members[--army->count];
    army->members[place] = last;
    army->places[last] = place;
}

/* 0, 1, -1, 2, -2 and so on. */
static float to_either_side(int line)
{
    int steps = (line + 1) / 2;
    return (float)(line % 2 == 1 ? steps : -steps);
}

Vec2 army_position(const Army *army, int creature)
{
    /* The places from n * n on add one row and then one column to a square of n by n. */
    int place = army->places[creature];
    int side = (int)sqrt(place);
    int along = place - side * side;
    int row = along < side ? side : along - side;
    int column = along < side ? along : side;
    Vec2 offset = {to_either_side(column), to_either_side(row)};
    return vec2_add_scaled(army->centre, offset, army->tuning.spacing);
}
