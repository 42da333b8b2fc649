/* What a bot sets out to do. Each thing that it could do gets a worth, of which 1 is that of an
 * objective close at hand, and the best wins. */
#include "arena/bots/mind.h"

#define WORTH_OF_A_METRE 0.014f
#define WORTH_OF_KEEPING_ON 0.12f
#define WORTH_LOST_PER_ALLY 0.17f
#define LOW_HEALTH 0.35f
#define ALARM_DISTANCE 12.0f /* Metres. */

enum {
    HIDING_TICKS = 5 * TICKS_PER_SECOND / 2,
    BOLD_TICKS = 8 * TICKS_PER_SECOND, /* After hiding, so that a fight comes to an end. */
};

typedef struct {
    const Bots *bots;
    const Bot *bot;
    Intent best;
    float best_worth;
} Choice;

static bool is_same(Intent a, Intent b)
{
    return a.behaviour == b.behaviour && a.subject == b.subject;
}

static void consider(Choice *choice, Behaviour behaviour, int subject, float worth)
{
    Intent intent = {behaviour, subject};
    worth += is_same(intent, choice->bot->intent) ? WORTH_OF_KEEPING_ON : 0;
    if (worth > choice->best_worth) {
        choice->best = intent;
        choice->best_worth = worth;
    }
}

static float cost_of_going(const Choice *choice, Vec2 place)
{
    return WORTH_OF_A_METRE * vec2_distance(bot_body(choice->bots, choice->bot)->position, place);
}

/* What is lost because allies have already taken this on. */
static float cost_of_crowding(const Choice *choice, Behaviour behaviour, int subject)
{
    const Arena *arena = choice->bots->arena;
    int seat = choice->bot->seat;
    int allies = 0;
    FOR_EACH_IN_MASK (ally, arena_allies_of(arena, seat)) {
        allies += is_same(choice->bots->bots[ally].intent, (Intent){behaviour, subject});
    }
    int side_size = mask_count(arena->lineup.sides[arena->lineup.side_of[seat]].players);
    return WORTH_LOST_PER_ALLY * (float)allies * 4 / (float)max_int(side_size, 4);
}

static void consider_shared(Choice *choice, Behaviour behaviour, int marker, float worth)
{
    Vec2 place = arena_marker_position(choice->bots->arena, choice->bots->markers, marker);
    consider(choice, behaviour, marker,
             worth - cost_of_going(choice, place) - cost_of_crowding(choice, behaviour, marker));
}

static void consider_zone(Choice *choice, const Marker *zone, int index)
{
    const Arena *arena = choice->bots->arena;
    int seat = choice->bot->seat;
    bool is_ours = zone->owner == arena->lineup.side_of[seat];
    bool is_threatened = zone->occupants & arena_enemies_of(arena, seat);
    consider_shared(choice, BEHAVIOUR_OCCUPY, index, !is_ours ? 1 : is_threatened ? 1.1f : 0.45f);
}

static void consider_carried(Choice *choice, const Marker *marker, int index)
{
    int seat = choice->bot->seat;
    if (marker->carrier == NOBODY) {
        Vec2 place = arena_marker_position(choice->bots->arena, choice->bots->markers, index);
        consider(choice, BEHAVIOUR_REACH, index, 1.3f - cost_of_going(choice, place));
    } else if (marker->carrier == seat) {
        consider(choice, BEHAVIOUR_FLEE, index, 1);
    } else if (lineup_are_opponents(&choice->bots->arena->lineup, seat, marker->carrier)) {
        consider(choice, BEHAVIOUR_FIGHT, marker->carrier, 0.9f);
    } else {
        consider_shared(choice, BEHAVIOUR_GUARD, index, 0.9f);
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
        consider(choice, BEHAVIOUR_FIGHT, enemy,
                 worth - 1.5f * cost_of_going(choice, arena->bodies[enemy].position) -
                     cost_of_crowding(choice, BEHAVIOUR_FIGHT, enemy));
    }
    if (marker->kind == MARKER_GO && marker->calls) {
        consider_shared(choice, BEHAVIOUR_GUARD, index, 0.5f);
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
            consider(choice, BEHAVIOUR_REACH, index, 1.1f);
        } else {
            consider_shared(choice, BEHAVIOUR_REACH, index, 1.2f);
        }
        break;
    case MARKER_HOLD:
        consider_zone(choice, marker, index);
        break;
    case MARKER_PERFORM:
        consider_shared(choice, BEHAVIOUR_PERFORM, index, 1.2f);
        break;
    case MARKER_CARRY:
        consider_carried(choice, marker, index);
        break;
    case MARKER_HUNT:
        if (lineup_are_opponents(&choice->bots->arena->lineup, choice->bot->seat,
                                 marker->carrier)) {
            consider(choice, BEHAVIOUR_FIGHT, marker->carrier, 0.7f);
        }
        break;
    default:
        break;
    }
}

static void consider_pickups(Choice *choice, float health)
{
    const Arena *arena = choice->bots->arena;
    const Bot *bot = choice->bot;
    FOR_EACH_IN_MASK (index, bot->healing_pickups | bot->other_pickups) {
        const Pickup *pickup = &arena->pickups[index];
        if (pickup->ready_at == 0) {
            float worth = mask_has(bot->healing_pickups, index) ? 2.2f * (1 - health) : 1.15f;
            float haste = mask_has(bot->healing_pickups, index) ? 3 : 7;
            consider(choice, BEHAVIOUR_COLLECT, index,
                     worth - haste * cost_of_going(choice, pickup->entity->position) -
                         cost_of_crowding(choice, BEHAVIOUR_COLLECT, index));
        }
    }
}

static bool is_about_to_freeze(const Markers *markers)
{
    for (const Marker *marker = markers->items; marker < markers->items + markers->count;
         marker++) {
        if (marker->kind == MARKER_FREEZE && !marker->calls && marker->progress > 0.6f) {
            return true;
        }
    }
    return false;
}

static bool wants_to_hide(Bots *bots, const Bot *bot, float health)
{
    Tick now = bots->arena->now;
    if (bot->intent.behaviour == BEHAVIOUR_HIDE) {
        return now - bot->intent_since < HIDING_TICKS;
    }
    if (bot->target == NOBODY) {
        return false;
    }
    bool is_outmatched =
        mask_count(bot->seen) > 1 || health_share(bots->arena, bot->target) > health;
    bool is_in_peril = is_about_to_freeze(bots->markers)
                           ? health < 2 * LOW_HEALTH
                           : health < LOW_HEALTH && bot_was_just_hurt(bots, bot);
    return is_outmatched && is_in_peril && now >= bot->hides_again_from &&
           random_chance(&bots->random, bot->traits.wits);
}

void bot_choose_intent(Bots *bots, Bot *bot)
{
    const Arena *arena = bots->arena;
    int foe = bot->target;
    if (foe == NOBODY) {
        foe =
            arena_nearest(arena, arena_enemies_of(arena, bot->seat), bot_body(bots, bot)->position);
    }
    Choice choice = {bots, bot, {BEHAVIOUR_FIGHT, foe}, bot->target == NOBODY ? 0.2f : 0.5f};

    for (int i = 0; i < bots->markers->count; i++) {
        consider_marker(&choice, i);
    }
    float health = health_share(arena, bot->seat);
    consider_pickups(&choice, health);
    if (wants_to_hide(bots, bot, health)) {
        consider(&choice, BEHAVIOUR_HIDE, NOBODY, 0.95f);
    }

    if (!is_same(choice.best, bot->intent)) {
        if (bot->intent.behaviour == BEHAVIOUR_HIDE) {
            bot->hides_again_from = arena->now + BOLD_TICKS;
        }
        bot->intent = choice.best;
        bot->intent_since = arena->now;
        bot->spot_until = 0;
    }
}
