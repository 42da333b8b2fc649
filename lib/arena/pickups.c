/* The pick-ups that lie in a level, and who collects them. */
#include "arena/parts.h"

#define PICKUP_RADIUS 0.5f

void arena_place_pickups(Arena *arena)
{
    const Level *level = arena->level;
    arena->pickups = REGION_ARRAY(&arena->region, Pickup, level->entity_count);
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        if (entity->kind == ENTITY_PICKUP && level_entity_fits(entity, arena->level_tags)) {
            arena->pickups[arena->pickup_count++].entity = entity;
        }
    }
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
        Mask touching = arena->pickups[i].ready_at
                            ? 0
                            : arena_players_touching(arena, entity->position, radius);
        while (touching) {
            int seat = arena_draw_nearest(arena, touching, entity->position);
            touching = offer_pickup(arena, i, seat) ? 0 : touching & ~mask_of(seat);
        }
    }
}
