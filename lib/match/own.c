/* What a hosted match tells a player of their own body. */
#include "arena/arena.h"
#include "gameplay/inspect.h"
#include "match/hosted.h"

static_assert((int)KIT_MAX_SLOTS <= (int)OWN_MAX_SLOTS, "A player is told of every slot.");
static_assert((int)NOBODY == (int)CONTROLS_NO_LOCK, "A lock is passed on as it is.");

static void describe_slots(const Arena *arena, int seat, bool may_shoot, OwnState *own)
{
    const Gameplay *world = arena->gameplay;
    const Kit *kit = gameplay_kit(world, seat);
    own->slot_count = kit->slots.count;
    for (int slot = 0; slot < kit->slots.count; slot++) {
        int ability = kit->slots.items[slot].index;
        Tick ready = inspect_ability(world, seat, ability).ready;
        own->slots[slot] = (OwnSlot){
            .cooldown_left = max_int(ready - gameplay_now(world), 0),
            .cooldown = kit->abilities[ability].cooldown,
            .is_usable = may_shoot && gameplay_can_activate(world, seat, ability) == REFUSAL_NONE,
        };
    }
}

OwnState hosted_own_state(const Hosted *hosted, int seat)
{
    const Arena *arena = hosted->arena;
    const Body *body = &arena->bodies[seat];
    ArenaMode mode = hosted_arena_mode(hosted);
    Mobility mobility = arena_mobility(arena, mode, hosted_markers(hosted), seat);
    OwnState own = {
        .tick = hosted->tick,
        .arena_tick = arena->now,
        .is_alive = mask_has(arena->living, seat),
        .is_held = mobility.is_held,
        .position = body->position,
        .velocity = body->velocity,
        .speed = mobility.speed,
        .radius = body->radius,
        .dash_velocity = body->dash.left > 0 ? body->dash.velocity : (Vec2){0, 0},
        .dash_left = body->dash.left,
        .lock = arena->targeting[seat].lock,
    };
    describe_slots(arena, seat, mode == ARENA_LIVE ? arena->may_shoot : mode != ARENA_FROZEN, &own);
    return own;
}
