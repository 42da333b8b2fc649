/* The place that a bot's intent leads to. */
#include "arena/bots/mind.h"

#include "base/angle.h"

enum {
    SPOT_TICKS = 3 * TICKS_PER_SECOND / 2,
    REFUGES_TRIED = 10,
    THREATS_WEIGHED = 3,
};

/* In metres. A refuge is judged by its distance from enemies, and cover is worth this much. */
#define WORTH_OF_COVER 7.0f
#define OUT_OF_HARMS_WAY 16.0f
#define CORNERED 5.0f /* Nearer than this to the edge of the level, there is less room to run. */

static Vec2 somewhere_around(Bots *bots, Vec2 centre, float nearest, float farthest)
{
    float angle = random_between(&bots->random, 0, FULL_TURN);
    float distance = random_between(&bots->random, nearest, farthest);
    return vec2_add_scaled(centre, angle_to_vector(angle), distance);
}

static Vec2 somewhere_inside(Bots *bots, const Marker *marker)
{
    Vec2 place =
        somewhere_around(bots, marker->position, 0.3f * marker->radius, 0.8f * marker->radius);
    place.x += marker->size.x * random_between(&bots->random, -0.4f, 0.4f);
    place.y += marker->size.y * random_between(&bots->random, -0.4f, 0.4f);
    return place;
}

/* The nearest few enemies, whether in sight or not. */
static Mask threats_to(const Arena *arena, int seat)
{
    Mask threats = 0;
    Mask enemies = arena_enemies_of(arena, seat);
    for (int i = 0; i < THREATS_WEIGHED && enemies != threats; i++) {
        threats |= mask_of(arena_nearest(arena, enemies & ~threats, arena->bodies[seat].position));
    }
    return threats;
}

static float safety_of(const Arena *arena, Mask threats, Vec2 place)
{
    float least = OUT_OF_HARMS_WAY + WORTH_OF_COVER;
    FOR_EACH_IN_MASK (threat, threats) {
        Vec2 lookout = arena->bodies[threat].position;
        float distance = min_float(vec2_distance(lookout, place), OUT_OF_HARMS_WAY);
        if (distance < least) {
            least = min_float(least, distance + (space_line_of_sight(arena->space, lookout, place)
                                                     ? 0
                                                     : WORTH_OF_COVER));
        }
    }
    return least;
}

static float cost_of_edges(const Level *level, Vec2 place)
{
    return max_float(fabsf(place.x) + 2 * CORNERED - level->size.x / 2, 0) +
           max_float(fabsf(place.y) + CORNERED - level->size.y / 2, 0);
}

/* A safe place within `reach` of the bot, or else anywhere in a marker. */
static Vec2 find_refuge(Bots *bots, const Bot *bot, float reach, const Marker *within)
{
    const Arena *arena = bots->arena;
    const Body *body = bot_body(bots, bot);
    Mask threats = threats_to(arena, bot->seat);
    Vec2 best = body->position;
    float best_worth = -INFINITY;
    for (int i = 0; i < REFUGES_TRIED; i++) {
        Vec2 place = within ? somewhere_inside(bots, within)
                            : somewhere_around(bots, body->position, 2, reach);
        if (!space_fits(arena->space, place, body->radius)) {
            continue;
        }
        float worth =
            safety_of(arena, threats, place) - 0.4f * vec2_distance(body->position, place);
        worth -= 1.5f * cost_of_edges(arena->level, place);
        if (worth > best_worth) {
            best = place;
            best_worth = worth;
        }
    }
    return best;
}

static Vec2 pick_spot(Bots *bots, const Bot *bot)
{
    int subject = bot->intent.subject;
    switch (bot->intent.behavior) {
    case BEHAVIOR_HIDE:
        return find_refuge(bots, bot, 7, NULL);
    case BEHAVIOR_FLEE:
        return find_refuge(bots, bot, 10, NULL);
    case BEHAVIOR_PERFORM:
        return find_refuge(bots, bot, 0, &bots->markers->items[subject]);
    case BEHAVIOR_OCCUPY:
        return somewhere_inside(bots, &bots->markers->items[subject]);
    case BEHAVIOR_GUARD:
        return somewhere_around(bots, arena_marker_position(bots->arena, bots->markers, subject),
                                2.5f, 6);
    default:
        return somewhere_around(bots, (Vec2){0, 0}, 0, bots->arena->level->size.y / 2);
    }
}

Vec2 bot_destination(Bots *bots, Bot *bot)
{
    const Arena *arena = bots->arena;
    Intent intent = bot->intent;
    if (intent.behavior == BEHAVIOR_WAIT) {
        return bot_body(bots, bot)->position;
    }
    if ((intent.behavior == BEHAVIOR_FIGHT || intent.behavior == BEHAVIOR_FOLLOW) &&
        intent.subject != NOBODY) {
        return arena->bodies[intent.subject].position;
    }
    if (intent.behavior == BEHAVIOR_COLLECT) {
        return arena->pickups[intent.subject].entity->position;
    }
    if (intent.behavior == BEHAVIOR_REACH) {
        return arena_marker_position(arena, bots->markers, intent.subject);
    }

    /* Standing still in sight of an enemy is how one gets hit. */
    bool is_sitting_duck = bot->seen && bot->way.next == bot->way.count;
    bool is_content = intent.behavior == BEHAVIOR_PERFORM && bot->spot_until > 0 &&
                      marker_touches(&bots->markers->items[intent.subject], bot->spot, 0);
    if ((arena->now >= bot->spot_until && !is_content) || is_sitting_duck) {
        bot->spot = nav_nearest_free(bot_nav(bots, bot), pick_spot(bots, bot));
        bot->spot_until = arena->now + SPOT_TICKS;
    }
    return bot->spot;
}
