/* What the objective asks of a bot. Each thing that it could do about a marker gets a worth. */
#include "arena/bots/mind.h"

#define WORTH_OF_A_METRE 0.014f
#define WORTH_OF_KEEPING_ON 0.12f
#define WORTH_LOST_PER_ALLY 0.17f
#define ALARM_DISTANCE 12.0f /* Metres. */
#define USUAL_LENGTH 48.0f   /* Of a level, in metres. */
#define USUAL_BREADTH 28.0f

typedef struct {
    const Bots *bots;
    const Bot *bot;
    Option best;
} Choice;

static void consider(Choice *choice, IntentKind kind, int subject, float worth)
{
    Intent intent = {kind, subject};
    worth += intents_are_same(intent, choice->bot->intent) ? WORTH_OF_KEEPING_ON : 0;
    if (worth > choice->best.worth) {
        choice->best = (Option){intent, worth};
    }
}

/* A metre costs less on a large level, or its far end would be worth nothing. */
static float cost_of_going(const Choice *choice, Vec2 place)
{
    Vec2 size = choice->bots->arena->level->size;
    float largeness = max_float(max_float(size.x, size.y) / USUAL_LENGTH,
                                min_float(size.x, size.y) / USUAL_BREADTH);
    return WORTH_OF_A_METRE / max_float(largeness, 1) *
           vec2_distance(bot_body(choice->bots, choice->bot)->position, place);
}

/* What is lost because allies have already taken this on. */
static float cost_of_crowding(const Choice *choice, IntentKind kind, int subject)
{
    const Arena *arena = choice->bots->arena;
    int seat = choice->bot->seat;
    int allies = 0;
    FOR_EACH_IN_MASK (ally, arena_allies_of(arena, seat)) {
        allies += intents_are_same(choice->bots->bots[ally].intent, (Intent){kind, subject});
    }
    int side_size = mask_count(arena->lineup.sides[arena->lineup.side_of[seat]].players);
    return WORTH_LOST_PER_ALLY * (float)allies * 4 / (float)max_int(side_size, 4);
}

static void consider_shared(Choice *choice, IntentKind kind, int marker, float worth)
{
    Vec2 place = arena_marker_position(choice->bots->arena, choice->bots->markers, marker);
    consider(choice, kind, marker,
             worth - cost_of_going(choice, place) - cost_of_crowding(choice, kind, marker));
}

static void consider_zone(Choice *choice, const Marker *zone, int index)
{
    const Arena *arena = choice->bots->arena;
    int seat = choice->bot->seat;
    bool is_ours = zone->owner == arena->lineup.side_of[seat];
    bool is_threatened = zone->occupants & arena_enemies_of(arena, seat);
    consider_shared(choice, INTENT_OCCUPY, index, !is_ours ? 1 : is_threatened ? 1.15f : 0.6f);
}

static void consider_carried(Choice *choice, const Marker *marker, int index)
{
    int seat = choice->bot->seat;
    if (marker->carrier == NOBODY) {
        Vec2 place = arena_marker_position(choice->bots->arena, choice->bots->markers, index);
        consider(choice, INTENT_REACH, index, 1.3f - cost_of_going(choice, place));
    } else if (marker->carrier == seat) {
        consider(choice, INTENT_FLEE, index, 1);
    } else if (lineup_are_opponents(&choice->bots->arena->lineup, seat, marker->carrier)) {
        consider(choice, INTENT_FIGHT, marker->carrier, 0.9f);
    } else {
        consider_shared(choice, INTENT_GUARD, index, 0.9f);
    }
}

/* A place that calls the enemy, and is ours, is worth defending as they come near or take it up. */
static void consider_defence(Choice *choice, const Marker *marker, int index)
{
    const Arena *arena = choice->bots->arena;
    int seat = choice->bot->seat;
    if (marker->owner != arena->lineup.side_of[seat]) {
        return;
    }
    Mask intruders = 0;
    FOR_EACH_IN_MASK (enemy, arena_enemies_of(arena, seat) & marker->calls) {
        float margin = marker->kind == MARKER_GO ? ALARM_DISTANCE : 0;
        intruders |=
            marker_touches(marker, arena->bodies[enemy].position, margin) ? mask_of(enemy) : 0;
    }
    FOR_EACH_IN_MASK (enemy, intruders) {
        float worth = mask_has(marker->occupants, enemy) ? 1.25f : 1.05f;
        consider(choice, INTENT_FIGHT, enemy,
                 worth - 1.5f * cost_of_going(choice, arena->bodies[enemy].position) -
                     cost_of_crowding(choice, INTENT_FIGHT, enemy));
    }
    if (marker->kind == MARKER_GO && marker->calls) {
        consider_shared(choice, INTENT_GUARD, index, 0.5f);
    }
}

static void consider_marker(Choice *choice, int index)
{
    const Marker *marker = &choice->bots->markers->items[index];
    if (!mask_has(marker->calls, choice->bot->seat)) {
        consider_defence(choice, marker, index);
        return;
    }
    switch (marker->kind) {
    case MARKER_GO:
        /* One that belongs to nobody is each player's own to reach, however many are going. */
        if (marker->owner == NOBODY) {
            consider(choice, INTENT_REACH, index, 1.1f);
        } else {
            consider_shared(choice, INTENT_REACH, index, 1.2f);
        }
        break;
    case MARKER_HOLD:
        consider_zone(choice, marker, index);
        break;
    case MARKER_PERFORM:
        consider_shared(choice, INTENT_PERFORM, index, 1.2f);
        break;
    case MARKER_CARRY:
        consider_carried(choice, marker, index);
        break;
    case MARKER_HUNT:
        if (lineup_are_opponents(&choice->bots->arena->lineup, choice->bot->seat,
                                 marker->carrier)) {
            consider(choice, INTENT_FIGHT, marker->carrier, 0.7f);
        }
        break;
    default:
        break;
    }
}

Option bot_weigh_markers(const Bots *bots, const Bot *bot)
{
    Choice choice = {bots, bot, {{INTENT_FIGHT, NOBODY}, 0}};
    for (int i = 0; i < bots->markers->count; i++) {
        consider_marker(&choice, i);
    }
    return choice.best;
}
