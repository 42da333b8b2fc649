/* How bodies move: running, dashing, and making room for each other. */
#include "arena/parts.h"

#include "base/angle.h"

#define ACCELERATION 45.0f /* Metres a second, each second. */
#define TOP_SPEED 40.0f
#define CARRYING_PACE 0.8f

/* Whatever a kit says, a body stays visible and fits through a level. */
#define LEAST_RADIUS 0.2f
#define MOST_RADIUS 1.0f

static float attribute_within(const Arena *arena, int seat, int attribute, float low, float high)
{
    return clamp_float((float)gameplay_value(arena->gameplay, seat, attribute), low, high);
}

float arena_radius_of(const Arena *arena, int seat)
{
    return attribute_within(arena, seat, ATTRIBUTE_SIZE, LEAST_RADIUS, MOST_RADIUS);
}

static Mask carriers(const Markers *markers)
{
    Mask seats = 0;
    for (int i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        if (marker->kind == MARKER_CARRY && marker->carrier != NOBODY) {
            seats |= mask_of(marker->carrier);
        }
    }
    return seats;
}

/* An input is never trusted: a number that is not finite counts as no input. */
static void take_input(Body *body, const Input *input)
{
    bool is_sound = fabsf(input->move.x) + fabsf(input->move.y) + fabsf(input->aim) < 1000;
    body->heading = is_sound && !input->performs ? vec2_limit(input->move, 1) : (Vec2){0, 0};
    body->aim = is_sound ? angle_wrap(input->aim) : body->aim;
    body->is_performing = input->performs && body->dash.left == 0;
}

static Mobility mobility_of(const Arena *arena, ArenaMode mode, Mask burdened, int seat)
{
    float pace = mask_has(burdened, seat) ? CARRYING_PACE : 1;
    return (Mobility){
        .speed = attribute_within(arena, seat, ATTRIBUTE_SPEED, 0, TOP_SPEED) * pace,
        .is_held = gameplay_has_tag(arena->gameplay, seat, TAG_STUNNED) ||
                   gameplay_has_tag(arena->gameplay, seat, TAG_ROOTED) || mode == ARENA_FROZEN ||
                   (mode == ARENA_LIVE && !arena->may_move),
    };
}

Mobility arena_mobility(const Arena *arena, ArenaMode mode, const Markers *markers, int seat)
{
    return mobility_of(arena, mode, carriers(markers), seat);
}

static Vec2 running_velocity(const Body *body, float speed)
{
    Vec2 change = vec2_subtract(vec2_scale(body->heading, speed), body->velocity);
    return vec2_add(body->velocity, vec2_limit(change, ACCELERATION * TICK_SECONDS));
}

static void move_body(Arena *arena, int seat, const Input *input, Mobility mobility)
{
    Body *body = &arena->bodies[seat];
    bool is_stunned = gameplay_has_tag(arena->gameplay, seat, TAG_STUNNED);
    take_input(body, is_stunned ? &(Input){.aim = body->aim} : input);
    body->radius = arena_radius_of(arena, seat);
    if (mobility.is_held) {
        body->dash.left = 0;
    }
    body->velocity = mobility.is_held ? (Vec2){0, 0} : running_velocity(body, mobility.speed);

    Vec2 velocity = body->dash.left > 0 ? body->dash.velocity : body->velocity;
    SpaceMove move =
        space_move(arena->space, body->position, body->radius, vec2_scale(velocity, TICK_SECONDS));
    body->position = move.position;
    body->is_blocked = move.contact_count > 0;
}

void arena_move_bodies(Arena *arena, const Input *inputs, const Markers *markers)
{
    Mask burdened = carriers(markers);
    Vec2 starts[MAX_PLAYERS];
    FOR_EACH_IN_MASK (seat, arena->living) {
        starts[seat] = arena->bodies[seat].position;
        move_body(arena, seat, &inputs[seat], mobility_of(arena, arena->mode, burdened, seat));
    }
    /* Dashes strike once all have moved, or a later seat would find its target a step nearer. */
    FOR_EACH_IN_MASK (seat, arena->living) {
        Dash *dash = &arena->bodies[seat].dash;
        if (dash->left > 0) {
            dash->left--;
            arena_strike_dashed(arena, seat, starts[seat]);
        }
    }
}

void arena_part_bodies(Arena *arena)
{
    Circle circles[CROWD_MAX_CIRCLES];
    Mask solid = 0;
    FOR_EACH_IN_MASK (seat, arena->living) {
        circles[seat] = (Circle){arena->bodies[seat].position, arena->bodies[seat].radius};
        solid |= arena->bodies[seat].dash.left > 0 ? 0 : mask_of(seat);
    }
    CrowdPair pairs[CROWD_MAX_PAIRS];
    int count = crowd_find_pairs(circles, solid, &arena->random, pairs);
    if (count == 0) {
        return;
    }

    Vec2 pushes[MAX_PLAYERS] = {{0, 0}};
    Mask pushed = 0;
    for (const CrowdPair *pair = pairs; pair < pairs + count; pair++) {
        pushes[pair->first] = vec2_add_scaled(pushes[pair->first], pair->translation, -0.5f);
        pushes[pair->second] = vec2_add_scaled(pushes[pair->second], pair->translation, 0.5f);
        pushed |= mask_of(pair->first) | mask_of(pair->second);
    }
    FOR_EACH_IN_MASK (seat, pushed) {
        Body *body = &arena->bodies[seat];
        Vec2 push = vec2_limit(pushes[seat], body->radius);
        body->position = space_move(arena->space, body->position, body->radius, push).position;
    }
}
