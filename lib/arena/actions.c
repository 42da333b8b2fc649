/* The actions of abilities, in space: shots, dashes and areas. What a hit does is the kit's. */
#include "arena/parts.h"

#include <string.h>

#include "base/angle.h"

static void press(Arena *arena, int seat, Mask buttons)
{
    const KitRefs *slots = &gameplay_kit(arena->gameplay, seat)->slots;
    FOR_EACH_IN_MASK (slot, buttons & mask_below(slots->count)) {
        gameplay_activate(arena->gameplay, seat, slots->items[slot].index);
    }
}

void arena_press_buttons(Arena *arena, const Input *inputs)
{
    if (arena->mode == ARENA_LIVE && !arena->may_shoot) {
        return;
    }
    /* Who acts first matters in a close fight, so the turn goes round from a seat that chance
     * picks. */
    Mask last = mask_below(random_below(&arena->random, arena->seat_count));
    const Mask turns[] = {arena->living & ~last, arena->living & last};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        FOR_EACH_IN_MASK (seat, turns[i]) {
            press(arena, seat, arena->bodies[seat].is_performing ? 0 : inputs[seat].buttons);
        }
    }
}

/* The lowest free slot, as small ids keep frames short. */
static Shot *take_shot(Arena *arena, int owner)
{
    int slot = arena->shots_free_from;
    while (slot < arena->shot_count && arena_shot_is_in_use(arena, &arena->shots[slot])) {
        slot++;
    }
    arena->shots_free_from = slot + 1;
    arena->shot_count = max_int(arena->shot_count, slot + 1);
    arena->shots_of[owner]++;
    return &arena->shots[slot];
}

/* A fan stops a gap short of a full turn, lest its first and last shots fly as one. */
static float spread_of(const KitProjectile *projectile)
{
    float count = (float)projectile->count;
    return count > 1 ? min_float(projectile->spread, FULL_TURN * (count - 1) / count)
                     : projectile->spread;
}

static void fire(Arena *arena, const GameplayDeed *deed)
{
    const KitProjectile *projectile = &deed->action->projectile;
    int owner = deed->source.actor;
    const Body *body = &arena->bodies[owner];
    /* Part of a fan would pull to one side. */
    if (arena->shots_of[owner] + projectile->count > ARENA_MAX_SHOTS) {
        return;
    }
    for (int i = 0; i < projectile->count; i++) {
        float across = projectile->count > 1 ? (float)i / (float)(projectile->count - 1)
                                             : random_unit(&arena->random);
        float angle = angle_wrap(body->aim + spread_of(projectile) * (across - 0.5f));
        *take_shot(arena, owner) = (Shot){
            .deed = *deed,
            .origin = body->position,
            .direction = angle_to_vector(angle),
            .angle = angle,
            .wall_radius = min_float(projectile->radius, body->radius),
            .range = projectile->range,
            .fired = arena->now,
            .is_flying = true,
        };
    }
}

static void start_dash(Arena *arena, const GameplayDeed *deed, bool is_assisted)
{
    const KitDash *dash = &deed->action->dash;
    Body *body = &arena->bodies[deed->source.actor];
    Vec2 direction = vec2_normalize(body->heading);
    if (is_assisted || dash->along == DASH_ALONG_AIM || vec2_dot(direction, direction) == 0) {
        direction = angle_to_vector(body->aim);
    }
    body->dash = (Dash){*deed, vec2_scale(direction, dash->speed), dash->duration, 0};
}

/* Those of `players` who are within `reach` of a place, with no wall between. Each look for a wall
 * is charged to the deed's owner, which bounds what areas and blasts cost a tick. */
static Mask within_reach(Arena *arena, const GameplayDeed *deed, Mask players, Vec2 place,
                         float reach)
{
    Mask reached = 0;
    FOR_EACH_IN_MASK (seat, players) {
        const Body *body = &arena->bodies[seat];
        if (vec2_distance(place, body->position) > reach + body->radius) {
            continue;
        }
        if (!gameplay_afford(arena->gameplay, deed, 1)) {
            break;
        }
        reached |= space_line_of_sight(arena->space, place, body->position) ? mask_of(seat) : 0;
    }
    return reached;
}

static void strike(Arena *arena, const GameplayDeed *deed, int seat)
{
    gameplay_hit(arena->gameplay, deed, seat);
    gameplay_impact(arena->gameplay, deed, arena->bodies[seat].position);
}

static void sweep_area(Arena *arena, const GameplayDeed *deed)
{
    const KitArea *area = &deed->action->area;
    int owner = deed->source.actor;
    const Body *body = &arena->bodies[owner];
    Mask enemies = arena_enemies_of(arena, owner);
    Mask affected = (area->affects != AFFECTS_ALLIES ? enemies : 0) |
                    (area->affects != AFFECTS_ENEMIES ? arena->living & ~enemies : 0);
    FOR_EACH_IN_MASK (seat, within_reach(arena, deed, affected, body->position, area->radius)) {
        float bearing =
            angle_of_vector(vec2_subtract(arena->bodies[seat].position, body->position));
        if (seat == owner || fabsf(angle_wrap(bearing - body->aim)) <= area->arc / 2) {
            strike(arena, deed, seat);
        }
    }
}

void arena_carry_out(Arena *arena, const GameplayDeed *deed)
{
    int owner = deed->source.actor;
    bool is_assisted =
        arena_assist_aim(arena, owner, deed->action->assist_range, &arena->bodies[owner].aim);
    switch (deed->action->type) {
    case ACTION_PROJECTILE:
        fire(arena, deed);
        break;
    case ACTION_DASH:
        start_dash(arena, deed, is_assisted);
        break;
    case ACTION_AREA:
        sweep_area(arena, deed);
        break;
    }
}

/* How far along a ray a circle of `radius` first touches a body; infinite if it never does. */
static float distance_to_touch(const Body *body, Vec2 from, Vec2 direction, float radius)
{
    Vec2 offset = vec2_subtract(body->position, from);
    float aside = vec2_cross(direction, offset);
    float reach = body->radius + radius;
    if (fabsf(aside) > reach) {
        return INFINITY;
    }
    float ahead = vec2_dot(direction, offset);
    float half_chord = sqrtf(reach * reach - aside * aside);
    return ahead + half_chord < 0 ? INFINITY : max_float(ahead - half_chord, 0);
}

void arena_strike_dashed(Arena *arena, int seat, Vec2 from)
{
    Body *body = &arena->bodies[seat];
    Dash *dash = &body->dash;
    if (dash->deed.action->effects.count == 0) {
        return;
    }
    float reach = body->radius + dash->deed.action->dash.reach;
    float travelled = vec2_distance(from, body->position);
    Vec2 direction =
        vec2_normalize(travelled > 0.01f ? vec2_subtract(body->position, from) : dash->velocity);
    FOR_EACH_IN_MASK (enemy, arena_enemies_of(arena, seat) & ~dash->touched) {
        const Body *other = &arena->bodies[enemy];
        if (distance_to_touch(other, from, direction, reach) <= travelled &&
            space_line_of_sight(arena->space, from, other->position)) {
            dash->touched |= mask_of(enemy);
            strike(arena, &dash->deed, enemy);
        }
    }
}

static void land_shot(Arena *arena, Shot *shot, int victim)
{
    shot->is_flying = false;
    shot->kept_until = arena->now + arena->shot_linger;
    Vec2 place = vec2_add_scaled(shot->origin, shot->direction, shot->range);
    float blast = shot->deed.action->projectile.blast_radius;
    Mask victims = victim == NOBODY ? 0 : mask_of(victim);
    if (blast > 0) {
        victims |= within_reach(arena, &shot->deed,
                                arena_enemies_of(arena, shot->deed.source.actor), place, blast);
    }
    FOR_EACH_IN_MASK (seat, victims) {
        gameplay_hit(arena->gameplay, &shot->deed, seat);
    }
    if (blast > 0 || shot->range < shot->deed.action->projectile.range) {
        gameplay_impact(arena->gameplay, &shot->deed, place);
    }
}

/* A shot that is wider than walls take it to be reaches through a thin one. */
static bool is_sheltered(const Arena *arena, const Shot *shot, int seat, Vec2 from, float touch)
{
    return shot->deed.action->projectile.radius > shot->wall_radius &&
           !space_line_of_sight(arena->space, vec2_add_scaled(from, shot->direction, touch),
                                arena->bodies[seat].position);
}

static void fly_shot(Arena *arena, Shot *shot)
{
    const KitProjectile *projectile = &shot->deed.action->projectile;
    float stride = projectile->speed * TICK_SECONDS;
    float flown = stride * (float)(arena->now - shot->fired - 1);
    Vec2 from = vec2_add_scaled(shot->origin, shot->direction, flown);
    bool lands = flown + stride >= shot->range;
    float distance = lands ? shot->range - flown : stride;

    SpaceHit wall;
    if (space_sweep(arena->space, from, vec2_add_scaled(from, shot->direction, distance),
                    shot->wall_radius, &wall)) {
        distance *= wall.fraction;
        shot->range = flown + distance;
        lands = true;
    }
    int victim = NOBODY;
    FOR_EACH_IN_MASK (seat,
                      projectile->lobbed ? 0 : arena_enemies_of(arena, shot->deed.source.actor)) {
        float touch =
            distance_to_touch(&arena->bodies[seat], from, shot->direction, projectile->radius);
        if (touch < distance && !is_sheltered(arena, shot, seat, from, touch)) {
            distance = touch;
            shot->range = flown + distance;
            victim = seat;
        }
    }
    if (lands || victim != NOBODY) {
        land_shot(arena, shot, victim);
    }
}

void arena_clear_shots(Arena *arena)
{
    arena->shot_count = 0;
    arena->shots_free_from = 0;
    memset(arena->shots_of, 0, sizeof arena->shots_of);
}

/* The shots that remain are counted afresh. */
void arena_fly_shots(Arena *arena)
{
    int count = arena->shot_count;
    arena_clear_shots(arena);
    for (int i = 0; i < count; i++) {
        Shot *shot = &arena->shots[i];
        if (shot->is_flying) {
            fly_shot(arena, shot);
        }
        if (arena_shot_is_in_use(arena, shot)) {
            arena->shot_count = i + 1;
            arena->shots_of[shot->deed.source.actor]++;
        }
    }
}
