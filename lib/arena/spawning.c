/* Where lives begin, and what follows their end. */
#include "arena/parts.h"

#include "base/angle.h"

enum {
    PROTECTION_TICKS = 3 * TICKS_PER_SECOND / 2
};

/* In metres: an enemy farther than this is no threat to a spawn, and chance is worth this much. */
#define SAFE_DISTANCE 20.0f
#define SPAWN_WHIM 5.0f

typedef enum {
    SPAWN_UNFIT,
    SPAWN_FALLBACK,
    SPAWN_OF_BASE,
    SPAWN_OF_ROUND,
} SpawnFit;

/* Spawns that are tagged for the round come first. Then, when two sides play, each has its base. */
static SpawnFit fit_of(const Arena *arena, const LevelEntity *entity, int side)
{
    if (entity->kind != ENTITY_SPAWN || !level_entity_fits(entity, arena->level_tags)) {
        return SPAWN_UNFIT;
    }
    bool has_bases = arena->lineup.side_count == LEVEL_BASES;
    if (has_bases && entity->base != LEVEL_NO_BASE && entity->base != side) {
        return SPAWN_UNFIT;
    }
    if (entity->tags) {
        return SPAWN_OF_ROUND;
    }
    return has_bases && entity->base == side ? SPAWN_OF_BASE : SPAWN_FALLBACK;
}

static float distance_to_nearest(const Arena *arena, Mask players, Vec2 place)
{
    int nearest = arena_nearest(arena, players, place);
    return nearest == NOBODY ? INFINITY : vec2_distance(arena->bodies[nearest].position, place);
}

static float appeal_of(Arena *arena, int seat, Vec2 place)
{
    float safety = distance_to_nearest(arena, arena_enemies_of(arena, seat), place);
    bool is_taken = distance_to_nearest(arena, arena->living, place) < 2 * LEVEL_PLAYER_RADIUS;
    float whim = random_between(&arena->random, 0, SPAWN_WHIM);
    return min_float(safety, SAFE_DISTANCE) + whim - (is_taken ? 2 * SAFE_DISTANCE : 0);
}

static Vec2 choose_spawn(Arena *arena, int seat)
{
    SpawnFit best_fit = SPAWN_FALLBACK;
    float best_appeal = -INFINITY;
    Vec2 best = {0, 0};
    for (int i = 0; i < arena->level->entity_count; i++) {
        const LevelEntity *entity = &arena->level->entities[i];
        SpawnFit fit = fit_of(arena, entity, arena->lineup.side_of[seat]);
        if (fit < best_fit) {
            continue;
        }
        float appeal = appeal_of(arena, seat, entity->position);
        if (fit > best_fit || appeal > best_appeal) {
            best_fit = fit;
            best_appeal = appeal;
            best = entity->position;
        }
    }
    return best;
}

void arena_spawn(Arena *arena, int seat)
{
    Body *body = &arena->bodies[seat];
    Vec2 place = body->is_anchored ? body->anchor : choose_spawn(arena, seat);
    gameplay_spawn(arena->gameplay, seat);
    if (arena->now > 0) {
        gameplay_protect(arena->gameplay, seat, PROTECTION_TICKS);
    }
    *body = (Body){
        .position = place,
        .radius = arena_radius_of(arena, seat),
        .aim = angle_of_vector(vec2_scale(place, -1)),
        .grave = body->grave,
        .is_anchored = body->is_anchored,
        .anchor = body->anchor,
        .attacker = NOBODY,
    };
    arena->living |= mask_of(seat);
}

void arena_bury(Arena *arena, int seat, int killer)
{
    Body *body = &arena->bodies[seat];
    arena->living &= ~mask_of(seat);
    body->velocity = (Vec2){0, 0};
    body->grave = body->position;
    body->dash.left = 0;
    body->is_performing = false;
    if (!body->is_eliminated) {
        body->respawn_at = arena->now + max_int(arena->respawn, 1);
        timers_set(&arena->timers, body->respawn_at, TIMER_RESPAWN, seat);
    }
    arena_report(arena, EVENT_KILL, killer, seat, NOBODY);
}
