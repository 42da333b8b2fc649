/* The objective's markers in space: the quarry that runs loose, and what players do at each. */
#include "arena/parts.h"

#include "base/angle.h"

#define QUARRY_RADIUS 0.5f
#define QUARRY_AMBLE 2.0f /* Metres a second. */
#define QUARRY_BOLT 5.0f
#define QUARRY_ALARM 6.0f /* Metres. */

/* A dropped quarry gets a head start. */
enum {
    QUARRY_GRACE_TICKS = 2 * TICKS_PER_SECOND / 3
};

void arena_place_quarries(Arena *arena, const Markers *markers)
{
    for (int i = 0; i < markers->count; i++) {
        float angle = random_between(&arena->random, 0, FULL_TURN);
        arena->quarries[i] = (Quarry){markers->items[i].position, angle_to_vector(angle), 0};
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
        int seat = arena_draw_nearest(arena, arrived, marker->position);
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
    Mask touching = arena_players_touching(arena, quarry->position, QUARRY_RADIUS) & marker->calls;
    if (touching) {
        int seat = arena_draw_nearest(arena, touching, quarry->position);
        arena_report(arena, EVENT_PICKUP, seat, NOBODY, index);
    }
}

void arena_watch_markers(Arena *arena, const Markers *markers)
{
    int order[MAX_MARKERS];
    random_order(&arena->dead_heats, order, markers->count);
    for (int turn = 0; turn < markers->count; turn++) {
        int i = order[turn];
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
