#include "arena/parts.h"

#include "base/memory.h"

enum {
    LEAST_LINGER_TICKS = 4
};

Arena *arena_create(const ArenaDefinition *definition)
{
    int seats = definition->seat_count;
    Arena *arena = NEW(Arena);
    Region *region = &arena->region;
    arena->level = definition->level;
    arena->navs = definition->navs;
    arena->level_tags = definition->level_tags;
    arena->respawn = definition->respawn;
    /* Long enough for one frame to show that a shot has ended. */
    arena->shot_linger = max_int(definition->frame_ticks + 1, LEAST_LINGER_TICKS);
    arena->lineup = *definition->lineup;
    arena->random = definition->random;
    arena->dead_heats = random_from(definition->random.state, 0);
    arena->may_move = true;
    arena->may_shoot = true;
    arena->seat_count = seats;
    arena->players = lineup_players(definition->lineup);

    arena->space = level_build_space(arena->level, arena->level_tags, region);
    arena->gameplay = gameplay_create(region, definition->kits, seats, random_next(&arena->random));
    arena->bodies = REGION_ARRAY(region, Body, seats);
    arena->targeting = REGION_ARRAY(region, Targeting, seats);
    for (int seat = 0; seat < seats; seat++) {
        arena->targeting[seat] = (Targeting){.wanted = NOBODY, .lock = NOBODY};
    }
    arena->shots = REGION_RESERVE(region, Shot, seats * ARENA_MAX_SHOTS);
    arena->cues = REGION_RESERVE(region, ShownCue, seats * GAMEPLAY_MAX_CUES);
    /* In one tick a player can die once, and cross each marker's edge once. */
    arena->events = REGION_ARRAY(region, RoundEvent, seats * (1 + definition->markers->count));
    arena_place_pickups(arena);
    arena_place_quarries(arena, definition->markers);
    arena->timers = timers_create(region, seats + arena->pickup_count);
    return arena;
}

void arena_destroy(Arena *arena)
{
    if (arena) {
        region_free(&arena->region);
        free(arena);
    }
}

void arena_obey(Arena *arena, const Directive *directive)
{
    int seat = directive->player;
    switch (directive->action) {
    case DIRECTIVE_ANNOUNCE:
        break;
    case DIRECTIVE_PERMIT:
        arena->may_move = directive->may_move;
        arena->may_shoot = directive->may_shoot;
        break;
    case DIRECTIVE_ELIMINATE:
        arena->bodies[seat].is_eliminated = true;
        arena->bodies[seat].respawn_at = 0;
        break;
    case DIRECTIVE_EMPOWER:
        gameplay_scale(arena->gameplay, seat, ATTRIBUTE_SIZE, directive->size);
        gameplay_scale(arena->gameplay, seat, ATTRIBUTE_MAX_HEALTH, directive->health);
        gameplay_scale(arena->gameplay, seat, ATTRIBUTE_DAMAGE_DEALT, directive->damage);
        break;
    }
}

static void track_cue(Arena *arena, const GameplayEvent *event)
{
    if (event->type == GAMEPLAY_CUE_STARTED) {
        arena->cues[arena->cue_count++] = (ShownCue){event->play, event->actor, arena->now};
        return;
    }
    int kept = 0;
    for (int i = 0; i < arena->cue_count; i++) {
        if (arena->cues[i].play.id != event->play.id) {
            arena->cues[kept++] = arena->cues[i];
        }
    }
    arena->cue_count = kept;
}

/* The list grows while it is read, as an action's hits bring events of their own. */
static void handle_gameplay_events(Arena *arena)
{
    const GameplayEvents *events = gameplay_events(arena->gameplay);
    for (int i = 0; i < events->count; i++) {
        const GameplayEvent *event = &events->items[i];
        switch (event->type) {
        case GAMEPLAY_ACTION:
            arena_carry_out(arena, &event->deed);
            break;
        case GAMEPLAY_DAMAGE:
            arena->bodies[event->actor].hurt_at = arena->now;
            arena->bodies[event->actor].attacker = event->instigator;
            break;
        case GAMEPLAY_DEATH:
            arena_bury(arena, event->actor, event->instigator);
            break;
        case GAMEPLAY_CUE_STARTED:
        case GAMEPLAY_CUE_ENDED:
            if (event->play.id > 0) {
                track_cue(arena, event);
            }
            break;
        default:
            break;
        }
    }
}

void arena_populate(Arena *arena)
{
    int order[MAX_PLAYERS];
    random_order(&arena->random, order, MAX_PLAYERS);
    for (int i = 0; i < MAX_PLAYERS; i++) {
        if (mask_has(arena->players, order[i])) {
            arena_spawn(arena, order[i]);
        }
    }
    handle_gameplay_events(arena);
}

static void run_timers(Arena *arena)
{
    for (Timer timer; timers_take_due(&arena->timers, arena->now, &timer);) {
        if (timer.kind == TIMER_PICKUP) {
            arena->pickups[timer.subject].ready_at = 0;
        } else if (!arena->bodies[timer.subject].is_eliminated) {
            arena_spawn(arena, timer.subject);
        }
    }
}

/* The first of a tick's deaths may decide the round, so chance orders them. */
static void shuffle_deaths(Arena *arena)
{
    for (int i = 1; i < arena->event_count; i++) {
        int other = random_below(&arena->dead_heats, i + 1);
        RoundEvent death = arena->events[i];
        arena->events[i] = arena->events[other];
        arena->events[other] = death;
    }
}

void arena_step(Arena *arena, ArenaMode mode, const Input *inputs, const Markers *markers)
{
    arena->now++;
    arena->mode = mode;
    arena->event_count = 0;
    gameplay_clear_events(arena->gameplay);
    gameplay_set_harmless(arena->gameplay, mode != ARENA_LIVE);
    space_set_time(arena->space, ticks_to_seconds(arena->now));

    if (mode == ARENA_FROZEN) {
        arena_clear_shots(arena);
        gameplay_step_wall(arena->gameplay);
    } else {
        gameplay_step(arena->gameplay);
        run_timers(arena);
        arena_take_locks(arena, inputs);
        arena_move_bodies(arena, inputs, markers);
        arena_move_quarries(arena, markers);
        arena_fly_shots(arena);
        arena_press_buttons(arena, inputs);
        arena_collect_pickups(arena);
    }
    arena_part_bodies(arena);
    handle_gameplay_events(arena);
    shuffle_deaths(arena);
    arena_break_locks(arena);
    if (mode == ARENA_LIVE) {
        arena_watch_markers(arena, markers);
    }
}

int arena_nearest(const Arena *arena, Mask players, Vec2 place)
{
    int nearest = NOBODY;
    float least = INFINITY;
    FOR_EACH_IN_MASK (seat, players) {
        float distance = vec2_distance_squared(arena->bodies[seat].position, place);
        if (distance < least) {
            least = distance;
            nearest = seat;
        }
    }
    return nearest;
}

int arena_draw_nearest(Arena *arena, Mask players, Vec2 place)
{
    int nearest = arena_nearest(arena, players, place);
    float least = vec2_distance_squared(arena->bodies[nearest].position, place);
    int tied[MAX_PLAYERS];
    int count = 0;
    FOR_EACH_IN_MASK (seat, players) {
        if (vec2_distance_squared(arena->bodies[seat].position, place) == least) {
            tied[count++] = seat;
        }
    }
    return count > 1 ? tied[random_below(&arena->dead_heats, count)] : nearest;
}

uint64_t arena_hash(const Arena *arena, uint64_t hash)
{
    FOR_EACH_IN_MASK (seat, arena->living) {
        const Body *body = &arena->bodies[seat];
        hash = hash_float(hash_float(hash, body->position.x), body->position.y);
        hash = gameplay_hash(arena->gameplay, seat, hash_float(hash, body->aim));
    }
    return hash_word(hash, arena->living);
}
