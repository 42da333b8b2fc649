/* How a bot gets where it is going, and keeps moving while it is shot at. */
#include "arena/bots/mind.h"

/* In metres. */
#define ARRIVAL 0.45f
#define PERSONAL_SPACE 2.2f
#define ELBOW_ROOM 9.0f
#define GOAL_SLACK 3.0f /* A way stays good while its goal has moved less than this. */

/* The share of a run that goes sideways, under fire. */
#define WEAVE 0.55f

static bool is_duelling(const Bot *bot)
{
    return bot->intent.kind == INTENT_FIGHT && bot->target != NOBODY &&
           bot->intent.subject == bot->target;
}

static bool way_still_serves(const Nav *nav, const Way *way, Vec2 position, Vec2 destination)
{
    bool is_last_leg = way->next >= way->count - 1;
    float slack = is_last_leg ? ARRIVAL : GOAL_SLACK;
    return way->next < way->count && vec2_distance(way->goal, destination) < slack &&
           nav_is_clear(nav, position, way->waypoints[way->next]);
}

void bot_find_way(Bots *bots, Bot *bot, Vec2 destination)
{
    const Nav *nav = bot_nav(bots, bot);
    Vec2 position = bot_body(bots, bot)->position;
    Way *way = &bot->way;
    if (vec2_distance(position, destination) < ARRIVAL) {
        way->next = way->count;
    } else if (!way_still_serves(nav, way, position, destination)) {
        NavQuery query = {position, destination, NAV_USUAL_EXPANSIONS};
        way->count = nav_find_path(nav, query, way->waypoints, MAX_WAYPOINTS).count;
        way->next = 0;
        way->goal = destination;
    }
}

static Vec2 follow_way(Way *way, Vec2 position)
{
    while (way->next < way->count &&
           vec2_distance_squared(position, way->waypoints[way->next]) < ARRIVAL * ARRIVAL) {
        way->next++;
    }
    return way->next < way->count ? vec2_direction(position, way->waypoints[way->next])
                                  : (Vec2){0, 0};
}

static void vary_strafe(Bots *bots, Bot *bot)
{
    Tick now = bots->arena->now;
    bool has_met_wall = bot_body(bots, bot)->is_blocked && now % THINK_TICKS == bot->think_phase;
    if (now >= bot->strafe_until || has_met_wall) {
        bot->strafe = -bot->strafe;
        bot->strafe_until = now + 12 + random_below(&bots->random, 30);
    }
}

/* As soon as it is in the marker, unless someone is close by or shooting at it. */
static bool wants_to_perform(const Bots *bots, const Bot *bot)
{
    if (bot->intent.kind != INTENT_PERFORM) {
        return false;
    }
    Vec2 position = bot_body(bots, bot)->position;
    bool is_watched =
        bot->target != NOBODY &&
        (bot_was_just_hurt(bots, bot) ||
         vec2_distance(position, bots->arena->bodies[bot->target].position) < ELBOW_ROOM);
    return !is_watched && marker_touches(&bots->markers->items[bot->intent.subject], position, 0);
}

static Vec2 move_under_fire(Bots *bots, Bot *bot, Vec2 onward)
{
    const Body *body = bot_body(bots, bot);
    vary_strafe(bots, bot);
    Vec2 offset = vec2_subtract(bots->arena->bodies[bot->target].position, body->position);
    Vec2 toward = vec2_normalize(offset);
    if (is_duelling(bot)) {
        float excess = clamp_float((vec2_length(offset) - bot->fighting_range) / 3, -1, 1.5f);
        Vec2 closing = vec2_scale(excess > 0 ? onward : toward, excess);
        return vec2_normalize(vec2_add_scaled(closing, vec2_perpendicular(toward), bot->strafe));
    }
    /* A run across the line of fire needs no weaving, and one along it needs the most. */
    float weave = body->is_blocked ? 0 : WEAVE * bot->strafe * fabsf(vec2_dot(onward, toward));
    return vec2_normalize(vec2_add_scaled(onward, vec2_perpendicular(onward), weave));
}

/* Allies who run as one clump share every blast, and hide each other from view. */
static Vec2 keep_apart(const Bots *bots, const Bot *bot, Vec2 move)
{
    const Body *body = bot_body(bots, bot);
    if (bot->nearest_ally == NOBODY || body->is_blocked || vec2_dot(move, move) == 0) {
        return move;
    }
    Vec2 away = vec2_subtract(body->position, bots->arena->bodies[bot->nearest_ally].position);
    float crowding = 1 - vec2_length(away) / PERSONAL_SPACE;
    return crowding > 0
               ? vec2_normalize(vec2_add_scaled(move, vec2_normalize(away), 1.4f * crowding))
               : move;
}

void bot_steer(Bots *bots, Bot *bot, Input *input)
{
    Vec2 onward = follow_way(&bot->way, bot_body(bots, bot)->position);
    input->move =
        keep_apart(bots, bot, bot->target == NOBODY ? onward : move_under_fire(bots, bot, onward));
    input->performs = wants_to_perform(bots, bot);
}
