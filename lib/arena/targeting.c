/* Target lock and aim assist, which make up for a thumb on a stick. */
#include "arena/parts.h"

#include "base/angle.h"

#define LEAST_STEER 0.25f /* Of full speed. Less is a stick that has not quite come to rest. */
#define SNAP_ANGLE (15 * RADIANS_PER_DEGREE)
#define AHEAD_ANGLE (60 * RADIANS_PER_DEGREE)

static bool can_lock(const Arena *arena, int seat, int target, float range)
{
    return target >= 0 && target < arena->seat_count && mask_has(arena->living, seat) &&
           mask_has(arena_enemies_of(arena, seat), target) &&
           vec2_distance(arena->bodies[seat].position, arena->bodies[target].position) <= range;
}

void arena_take_locks(Arena *arena, const Input *inputs)
{
    FOR_EACH_IN_MASK (seat, arena->players) {
        Targeting *targeting = &arena->targeting[seat];
        int wanted = inputs[seat].locks ? inputs[seat].target : NOBODY;
        targeting->is_assisted = inputs[seat].is_assisted;
        if (wanted != targeting->wanted) {
            targeting->wanted = wanted;
            targeting->lock = can_lock(arena, seat, wanted, ARENA_LOCK_RANGE) ? wanted : NOBODY;
        }
    }
}

void arena_break_locks(Arena *arena)
{
    FOR_EACH_IN_MASK (seat, arena->players) {
        Targeting *targeting = &arena->targeting[seat];
        if (!can_lock(arena, seat, targeting->lock, ARENA_LOCK_BREAK_RANGE)) {
            targeting->lock = NOBODY;
        }
    }
}

static float bearing_of(const Arena *arena, int seat, int target)
{
    return angle_of_vector(
        vec2_subtract(arena->bodies[target].position, arena->bodies[seat].position));
}

/* The nearest enemy in sight who is within `range`, and within `width` either side of `angle`. */
static int nearest_towards(const Arena *arena, int seat, float angle, float width, float range)
{
    Vec2 place = arena->bodies[seat].position;
    Mask candidates = 0;
    FOR_EACH_IN_MASK (enemy, arena_enemies_of(arena, seat)) {
        Vec2 there = arena->bodies[enemy].position;
        if (vec2_distance(place, there) <= range &&
            fabsf(angle_wrap(bearing_of(arena, seat, enemy) - angle)) <= width &&
            space_line_of_sight(arena->space, place, there)) {
            candidates |= mask_of(enemy);
        }
    }
    return arena_nearest(arena, candidates, place);
}

bool arena_assist_aim(const Arena *arena, int seat, float range, float *aim)
{
    const Body *body = &arena->bodies[seat];
    const Targeting *targeting = &arena->targeting[seat];
    if (range == 0 || !targeting->is_assisted) {
        return false;
    }
    if (vec2_dot(body->heading, body->heading) > LEAST_STEER * LEAST_STEER) {
        float steered = angle_of_vector(body->heading);
        int target = nearest_towards(arena, seat, steered, SNAP_ANGLE, range);
        *aim = target == NOBODY ? steered : bearing_of(arena, seat, target);
        return true;
    }
    int target = targeting->lock != NOBODY
                     ? targeting->lock
                     : nearest_towards(arena, seat, body->aim, AHEAD_ANGLE, range);
    if (target != NOBODY) {
        *aim = bearing_of(arena, seat, target);
    }
    return target != NOBODY;
}
