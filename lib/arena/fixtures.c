/* The things that players meet in a level: pick-ups, and the objective's markers. */
#include "arena/parts.h"

#include "base/angle.h"

#define PICKUP_RADIUS 0.5f
#define QUARRY_RADIUS 0.5f
#define QUARRY_AMBLE 2.0f /* Metres a second. */
#define QUARRY_BOLT 5.0f
#define QUARRY_ALARM 6.0f /* Metres. */

/* A dropped quarry gets a head start. */
enum {
    QUARRY_GRACE_TICKS = 2 * TICKS_PER_SECOND / 3
};

static bool is_pickup_in_play(const Arena *arena, const LevelEntity *entity)
{
    return entity->kind == ENTITY_PICKUP && level_entity_fits(entity, arena->level_tags);
}

void arena_place_fixtures(Arena *arena, const Markers *markers)
{
    const Level *level = arena->level;
    arena->pickups = REGION_ARRAY(&arena->region, Pickup, level->entity_count);
    for (int i = 0; i < level->entity_count; i++) {
        if (is_pickup_in_play(arena, &level->entities[i])) {
            arena->pickups[arena->pickup_count++].entity = &level->entities[i];
        }
    }
    for (int i = 0; i < markers->count; i++) {
        float angle = random_between(&arena->random, 0, FULL_TURN);
        arena->quarries[i] = (Quarry){markers->items[i].position, angle_to_vector(angle), 0};
    }
}

static Mask players_touching(const Arena *arena, Vec2 place, float radius)
{
    Mask touching = 0;
    FOR_EACH_IN_MASK (seat, arena->living) {
        const Body *body = &arena->bodies[seat];
        float reach = body->radius + radius;
        touching |=
            vec2_distance_squared(body->position, place) <= reach * reach ? mask_of(seat) : 0;
    }
    return touching;
}

/* What a pick-up does, and how soon it returns, is for its collector's kit to say. */
static bool offer_pickup(Arena *arena, int index, int seat)
{
    Pickup *pickup = &arena->pickups[index];
    const Kit *kit = gameplay_kit(arena->gameplay, seat);
    int kind = kit_find(kit, KIT_PICKUP, pickup->entity->name);
    if (kind < 0 || !gameplay_pick_up(arena->gameplay, seat, kind)) {
        return false;
    }
    pickup->ready_at = arena->now + max_int(kit->pickups[kind].respawn, 1);
    timers_set(&arena->timers, pickup->ready_at, TIMER_PICKUP, index);
    return true;
}

void arena_collect_pickups(Arena *arena)
{
    for (int i = 0; i < arena->pickup_count; i++) {
        const LevelEntity *entity = arena->pickups[i].entity;
        float radius = entity->radius > 0 ? entity->radius : PICKUP_RADIUS;
        Mask touching =
            arena->pickups[i].ready_at ? 0 : players_touching(arena, entity->position, radius);
        while (touching) {
            int seat = arena_nearest(arena, touching, entity->position);
            touching = offer_pickup(arena, i, seat) ? 0 : touching & ~mask_of(seat);
        }
    }
}

static void run_loose(Arena *arena, Quarry *quarry)
{
    Vec2 heading =
        vec2_rotate(quarry->heading, angle_to_vector(random_between(&arena->random, -0.3f, 0.3f)));
    float speed = QUARRY_AMBLE;
    int chaser = arena_nearest(arena, arena->living, quarry->position);
    if (chaser != NOBODY &&
        vec2_distance(arena->bodies[chaser].position, quarry->position) < QUARRY_ALARM) {
        heading = vec2_add_scaled(
            heading, vec2_direction(arena->bodies[chaser].position, quarry->position), 0.35f);
        speed = QUARRY_BOLT;
    }
    heading = vec2_normalize(heading);

    SpaceMove move = space_move(arena->space, quarry->position, QUARRY_RADIUS,
                                vec2_scale(heading, speed * TICK_SECONDS));
    if (move.contact_count > 0) {
        heading = vec2_normalize(vec2_add_scaled(heading, move.contacts[0].normal, 0.8f));
    }
    quarry->position = move.position;
    quarry->heading = heading;
}

void arena_move_quarries(Arena *arena, const Markers *markers)
{
    for (int i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        Quarry *quarry = &arena->quarries[i];
        if (marker->kind != MARKER_CARRY) {
            continue;
        }
        if (marker->carrier == NOBODY) {
            run_loose(arena, quarry);
        } else {
            quarry->position = arena->bodies[marker->carrier].position;
            quarry->loose_from = arena->now + QUARRY_GRACE_TICKS;
        }
    }
}

Vec2 arena_marker_position(const Arena *arena, const Markers *markers, int index)
{
    const Marker *marker = &markers->items[index];
    if (marker->carrier != NOBODY) {
        return arena->bodies[marker->carrier].position;
    }
    return marker->kind == MARKER_CARRY ? arena->quarries[index].position : marker->position;
}

/* Compares who is inside with who the objective believes is, so a pause loses nothing. */
static void watch_occupants(Arena *arena, const Marker *marker, int index)
{
    FOR_EACH_IN_MASK (seat, arena->living) {
        const Body *body = &arena->bodies[seat];
        bool is_inside = mask_has(marker->calls, seat) &&
                         marker_touches(marker, body->position, 0) &&
                         (marker->kind == MARKER_HOLD || body->is_performing);
        if (is_inside != mask_has(marker->occupants, seat)) {
            arena_report(arena, is_inside ? EVENT_ENTER : EVENT_EXIT, seat, NOBODY, index);
        }
    }
}

static Mask visitors_of(const Arena *arena, const Marker *marker)
{
    Mask visitors = 0;
    FOR_EACH_IN_MASK (seat, arena->living & marker->calls) {
        const Body *body = &arena->bodies[seat];
        visitors |= marker_touches(marker, body->position, body->radius) ? mask_of(seat) : 0;
    }
    return visitors;
}

float arena_dwell_progress(const Arena *arena, const Marker *marker)
{
    Tick longest = 0;
    FOR_EACH_IN_MASK (seat, marker->dwell > 0 ? visitors_of(arena, marker) : 0) {
        longest = max_int(longest, arena->bodies[seat].dwelt);
    }
    return (float)longest / (float)(marker->dwell + 1);
}

static void watch_arrivals(Arena *arena, const Marker *marker, int index)
{
    Mask visitors = visitors_of(arena, marker);
    Mask arrived = 0;
    FOR_EACH_IN_MASK (seat, arena->living & marker->calls) {
        Body *body = &arena->bodies[seat];
        body->dwelt = mask_has(visitors, seat) ? body->dwelt + 1 : 0;
        arrived |= body->dwelt > marker->dwell ? mask_of(seat) : 0;
    }
    FOR_EACH_IN_MASK (seat, arrived ? visitors : 0) {
        arena->bodies[seat].dwelt = 0;
    }
    while (arrived) {
        int seat = arena_nearest(arena, arrived, marker->position);
        arena_report(arena, EVENT_REACH, seat, NOBODY, index);
        arrived &= ~mask_of(seat);
        if (marker->anchors) {
            arena->bodies[seat].is_anchored = true;
            arena->bodies[seat].anchor = arena->bodies[seat].position;
        }
    }
}

static void watch_quarry(Arena *arena, const Marker *marker, int index)
{
    const Quarry *quarry = &arena->quarries[index];
    if (marker->carrier != NOBODY || arena->now < quarry->loose_from) {
        return;
    }
    Mask touching = players_touching(arena, quarry->position, QUARRY_RADIUS) & marker->calls;
    if (touching) {
        arena_report(arena, EVENT_PICKUP, arena_nearest(arena, touching, quarry->position), NOBODY,
                     index);
    }
}

void arena_watch_markers(Arena *arena, const Markers *markers)
{
    for (int i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        if (marker->kind == MARKER_HOLD || marker->kind == MARKER_PERFORM) {
            watch_occupants(arena, marker, i);
        } else if (marker->kind == MARKER_GO) {
            watch_arrivals(arena, marker, i);
        } else if (marker->kind == MARKER_CARRY) {
            watch_quarry(arena, marker, i);
        }
    }
}
