/* The parts of a step, which the arena's files share. */
#pragma once

#include "arena/arena.h"

typedef enum {
    TIMER_RESPAWN,
    TIMER_PICKUP,
} ArenaTimer;

/* arena.c: who gets what lies at `place`, of one player or more. Chance parts those as near. */
int arena_draw_nearest(Arena *arena, Mask players, Vec2 place);

/* spawning.c */
void arena_spawn(Arena *arena, int seat);
void arena_bury(Arena *arena, int seat, int killer);

/* movement.c */
float arena_radius_of(const Arena *arena, int seat);
void arena_move_bodies(Arena *arena, const Input *inputs, const Markers *markers);
void arena_part_bodies(Arena *arena);

/* actions.c */
void arena_press_buttons(Arena *arena, const Input *inputs);
void arena_carry_out(Arena *arena, const GameplayDeed *deed);
void arena_fly_shots(Arena *arena);
void arena_clear_shots(Arena *arena);
void arena_strike_dashed(Arena *arena, int seat, Vec2 from);

/* targeting.c */
void arena_take_locks(Arena *arena, const Input *inputs);
void arena_break_locks(Arena *arena);
/* False, with `aim` as it was, when there is no assist: `range` is 0, or nothing applies. */
bool arena_assist_aim(const Arena *arena, int seat, float range, float *aim);

/* pickups.c */
void arena_place_pickups(Arena *arena);
void arena_collect_pickups(Arena *arena);

/* markers.c */
void arena_place_quarries(Arena *arena, const Markers *markers);
void arena_move_quarries(Arena *arena, const Markers *markers);
void arena_watch_markers(Arena *arena, const Markers *markers);

static inline Mask arena_players_touching(const Arena *arena, Vec2 place, float radius)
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

static inline void arena_report(Arena *arena, RoundEventKind kind, int player, int victim,
                                int marker)
{
    arena->events[arena->event_count++] =
        (RoundEvent){.kind = kind, .player = player, .victim = victim, .marker = marker};
}
