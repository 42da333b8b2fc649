#include "physics/space.h"

#include "base/angle.h"
#include "physics/strips.h"

/* A move stops this far short of a wall, and a slide veers off it by a little, so that rounding
 * never leaves a circle touching the wall that it follows or the seam between two of them. */
#define SKIN 1e-3f
#define VEER 1e-4f

enum {
    MAX_SLIDES = 4,
    MAX_PUSHES = 4
};

typedef struct {
    int collider;
    Vec2 first_turn;
} Spinner;

struct Space {
    Vec2 size;
    Strips strips;
    Collider *colliders;
    int collider_count;
    Spinner *spinners;
    int spinner_count;
};

Shape collider_footprint(const Collider *collider)
{
    const Shape *shape = &collider->shape;
    return collider->spin == 0 ? *shape : shape_circle(shape->position, shape->radius);
}

Space *space_create(Vec2 size, const Collider *colliders, int count, Region *region)
{
    assert(size.x > 0 && size.y > 0);
    Space *space = REGION_NEW(region, Space);
    space->size = size;
    space->strips = strips_create(size, count, region);
    space->colliders = REGION_ARRAY(region, Collider, count);
    space->collider_count = count;
    space->spinners = REGION_ARRAY(region, Spinner, count);
    for (int i = 0; i < count; i++) {
        space->colliders[i] = colliders[i];
        Shape footprint = collider_footprint(&colliders[i]);
        strips_add(&space->strips, i, &footprint);
        if (colliders[i].spin != 0) {
            space->spinners[space->spinner_count++] = (Spinner){i, colliders[i].shape.turn};
        }
    }
    return space;
}

Vec2 space_size(const Space *space)
{
    return space->size;
}

int space_collider_count(const Space *space)
{
    return space->collider_count;
}

const Collider *space_collider(const Space *space, int index)
{
    assert(index >= 0 && index < space->collider_count);
    return &space->colliders[index];
}

void space_set_time(Space *space, double seconds)
{
    for (int i = 0; i < space->spinner_count; i++) {
        Collider *collider = &space->colliders[space->spinners[i].collider];
        /* Whole turns go before the angle becomes a float, which keeps it exact for hours. */
        double turns = collider->spin * seconds / FULL_TURN;
        float angle = (float)(turns - (double)(int64_t)turns) * FULL_TURN;
        collider->shape.turn = vec2_rotate(space->spinners[i].first_turn, angle_to_vector(angle));
    }
}

bool space_line_of_sight(const Space *space, Vec2 from, Vec2 to)
{
    StripQuery near = strips_near(&space->strips, from, to, 0);
    for (int i = strips_next(&near); i >= 0; i = strips_next(&near)) {
        if (shape_blocks_line(&space->colliders[i].shape, from, to)) {
            return false;
        }
    }
    return true;
}

/* How far a circle's centre may be from the origin, along each axis. */
static Vec2 centre_limits(const Space *space, float radius)
{
    return (Vec2){max_float(space->size.x / 2 - radius, 0),
                  max_float(space->size.y / 2 - radius, 0)};
}

static bool is_within(Vec2 point, Vec2 limits)
{
    return fabsf(point.x) <= limits.x && fabsf(point.y) <= limits.y;
}

/* Keeps the first hit. A sweep that `may_leave` passes over what it overlaps and is moving out of,
 * which is safe since a line that starts out of a convex shape never goes deeper into it. */
typedef struct {
    Vec2 from;
    Vec2 to;
    float radius;
    bool may_leave;
    bool has_hit;
    SpaceHit hit;
} Sweep;

static void offer_hit(Sweep *sweep, int collider, Hit hit)
{
    if (sweep->may_leave && vec2_dot(vec2_subtract(sweep->to, sweep->from), hit.normal) >= 0) {
        return;
    }
    if (!sweep->has_hit || hit.fraction < sweep->hit.fraction) {
        sweep->hit = (SpaceHit){collider, hit.fraction, hit.normal};
        sweep->has_hit = true;
    }
}

static void sweep_bound(Sweep *sweep, Vec2 normal, float limit)
{
    float start_gap = limit + vec2_dot(sweep->from, normal);
    float end_gap = limit + vec2_dot(sweep->to, normal);
    if (start_gap < 0) {
        offer_hit(sweep, SPACE_BOUNDS, (Hit){0, normal});
    } else if (end_gap < 0) {
        offer_hit(sweep, SPACE_BOUNDS, (Hit){start_gap / (start_gap - end_gap), normal});
    }
}

static bool run_sweep(const Space *space, Sweep *sweep)
{
    StripQuery near = strips_near(&space->strips, sweep->from, sweep->to, sweep->radius);
    for (int i = strips_next(&near); i >= 0; i = strips_next(&near)) {
        Hit hit;
        if (shape_cast(&space->colliders[i].shape, sweep->from, sweep->to, sweep->radius, &hit)) {
            offer_hit(sweep, i, hit);
        }
    }
    Vec2 limits = centre_limits(space, sweep->radius);
    if (!is_within(sweep->from, limits) || !is_within(sweep->to, limits)) {
        sweep_bound(sweep, (Vec2){1, 0}, limits.x);
        sweep_bound(sweep, (Vec2){-1, 0}, limits.x);
        sweep_bound(sweep, (Vec2){0, 1}, limits.y);
        sweep_bound(sweep, (Vec2){0, -1}, limits.y);
    }
    return sweep->has_hit;
}

bool space_sweep(const Space *space, Vec2 from, Vec2 to, float radius, SpaceHit *hit)
{
    Sweep sweep = {.from = from, .to = to, .radius = radius};
    if (!run_sweep(space, &sweep)) {
        return false;
    }
    *hit = sweep.hit;
    return true;
}

/* The deepest overlap of a circle with a collider or the bounds; its depth is 0 if it has none. */
static Overlap deepest_overlap(const Space *space, Vec2 centre, float radius, int *collider)
{
    Overlap deepest = {0};
    *collider = SPACE_BOUNDS;
    Vec2 limits = centre_limits(space, radius);
    if (!is_within(centre, limits)) {
        Vec2 beyond = {fabsf(centre.x) - limits.x, fabsf(centre.y) - limits.y};
        deepest = beyond.x > beyond.y ? (Overlap){{centre.x > 0 ? -1 : 1, 0}, beyond.x}
                                      : (Overlap){{0, centre.y > 0 ? -1 : 1}, beyond.y};
    }
    StripQuery near = strips_near(&space->strips, centre, centre, radius);
    for (int i = strips_next(&near); i >= 0; i = strips_next(&near)) {
        Overlap overlap;
        if (shape_overlap_circle(&space->colliders[i].shape, centre, radius, &overlap) &&
            overlap.depth > deepest.depth) {
            deepest = overlap;
            *collider = i;
        }
    }
    return deepest;
}

bool space_fits(const Space *space, Vec2 centre, float radius)
{
    int collider;
    return 2 * radius <= min_float(space->size.x, space->size.y) &&
           deepest_overlap(space, centre, radius, &collider).depth == 0;
}

static void add_contact(SpaceMove *move, int collider, Vec2 normal)
{
    for (int i = 0; i < move->contact_count; i++) {
        if (move->contacts[i].collider == collider) {
            return;
        }
    }
    if (move->contact_count < SPACE_MAX_CONTACTS) {
        move->contacts[move->contact_count++] = (Contact){collider, normal};
    }
}

/* Each slide follows what is left of the wanted move rather than the slide before it, so that a
 * circle never turns against its wish, and comes to rest in a corner. */
static void slide(const Space *space, SpaceMove *move, float radius, Vec2 wanted)
{
    Vec2 step = wanted;
    Vec2 last_normal = {0, 0};
    for (int i = 0; i < MAX_SLIDES; i++) {
        Vec2 end = vec2_add(move->position, step);
        Sweep sweep = {.from = move->position, .to = end, .radius = radius, .may_leave = true};
        if (!run_sweep(space, &sweep)) {
            move->position = end;
            return;
        }
        Vec2 normal = sweep.hit.normal;
        add_contact(move, sweep.hit.collider, normal);
        float approach = max_float(-vec2_dot(step, normal), SKIN);
        float fraction = max_float(sweep.hit.fraction - SKIN / approach, 0);
        move->position = vec2_add_scaled(move->position, step, fraction);

        wanted = vec2_scale(wanted, 1 - fraction);
        step = vec2_add_scaled(wanted, normal, max_float(-vec2_dot(wanted, normal), 0) + VEER);
        if (vec2_dot(step, last_normal) < 0) {
            return;
        }
        last_normal = normal;
    }
}

static void push_out(const Space *space, SpaceMove *move, float radius)
{
    for (int i = 0; i < MAX_PUSHES; i++) {
        int collider;
        Overlap overlap = deepest_overlap(space, move->position, radius, &collider);
        if (overlap.depth == 0) {
            return;
        }
        add_contact(move, collider, overlap.normal);
        slide(space, move, radius, vec2_scale(overlap.normal, overlap.depth + SKIN));
    }
}

/* A quick test that settles most moves. */
static bool is_in_the_open(const Space *space, Vec2 from, Vec2 to, float radius)
{
    Vec2 limits = centre_limits(space, radius);
    StripQuery near = strips_near(&space->strips, from, to, radius);
    return is_within(from, limits) && is_within(to, limits) && strips_next(&near) < 0;
}

SpaceMove space_move(const Space *space, Vec2 centre, float radius, Vec2 displacement)
{
    Vec2 end = vec2_add(centre, displacement);
    if (is_in_the_open(space, centre, end, radius)) {
        return (SpaceMove){.position = end};
    }
    SpaceMove move = {.position = centre};
    push_out(space, &move, radius);
    /* Nothing can move farther than this, and a far longer sweep would lose precision. */
    slide(space, &move, radius, vec2_limit(displacement, space->size.x + space->size.y));
    return move;
}
