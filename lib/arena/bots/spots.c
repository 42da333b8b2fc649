/* The place that a bot's intent leads to. */
#include "arena/bots/mind.h"

#include "ai/spatial/query.h"
#include "base/angle.h"

enum {
    SPOT_TICKS = 3 * TICKS_PER_SECOND / 2,
    REFUGE_RINGS = 2,
    REFUGE_SPOKES = 6,
    REFUGES_TRIED = REFUGE_RINGS * REFUGE_SPOKES,
    THREATS_WEIGHED = 3,
};

#define OUT_OF_HARMS_WAY 16.0f /* Metres. */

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
static int find_threats(const Arena *arena, int seat, Vec2 threats[THREATS_WEIGHED])
{
    int count = 0;
    for (Mask enemies = arena_enemies_of(arena, seat); enemies && count < THREATS_WEIGHED;) {
        int nearest = arena_nearest(arena, enemies, arena->bodies[seat].position);
        threats[count++] = arena->bodies[nearest].position;
        enemies &= ~mask_of(nearest);
    }
    return count;
}

static Factor weighed(FactorType type, float weight, bool prefers_low, Vec2 *points,
                      int point_count, float farthest)
{
    return (Factor){
        .type = type,
        .weight = weight,
        .prefers_low = prefers_low,
        .has_range = farthest > 0,
        .range = {0, farthest},
        .max = INFINITY,
        .points = points,
        .point_count = point_count,
        .radius = 3,
    };
}

/* The safest of some points: covered from enemies and far from them, but not far to go, and not so
 * far from the middle that there is no room left to run. */
static Vec2 find_refuge(const Bots *bots, const Bot *bot, Generator generator)
{
    const Arena *arena = bots->arena;
    const Body *body = bot_body(bots, bot);
    Vec2 threats[THREATS_WEIGHED];
    int count = find_threats(arena, bot->seat, threats);
    Factor factors[] = {
        weighed(FACTOR_COVER, 9, false, threats, count, 0),
        weighed(FACTOR_DISTANCE, 16, false, threats, count, OUT_OF_HARMS_WAY),
        weighed(FACTOR_DISTANCE, 12, true, NULL, 0, 2 * OUT_OF_HARMS_WAY),
        weighed(FACTOR_DISTANCE, 14, true, &(Vec2){0, 0}, 1, vec2_length(arena->level->size) / 2),
    };
    Query query = {body->position, body->radius, arena->space,     NULL,
                   generator,      factors,      COUNT_OF(factors)};
    Candidate candidates[REFUGES_TRIED];
    int best = query_run(&query, candidates);
    return best < 0 ? body->position : candidates[best].position;
}

static Vec2 find_refuge_near(Bots *bots, const Bot *bot, float reach)
{
    Generator rings = {
        .type = GENERATOR_RING,
        .centre = bot_body(bots, bot)->position,
        .radii = {reach / 2, reach},
        .rings = REFUGE_RINGS,
        .spokes = REFUGE_SPOKES,
        .angle = random_between(&bots->random, 0, FULL_TURN),
    };
    return find_refuge(bots, bot, rings);
}

static Vec2 find_refuge_inside(Bots *bots, const Bot *bot, const Marker *marker)
{
    Vec2 points[REFUGES_TRIED];
    for (int i = 0; i < REFUGES_TRIED; i++) {
        points[i] = somewhere_inside(bots, marker);
    }
    return find_refuge(
        bots, bot,
        (Generator){.type = GENERATOR_GIVEN, .points = points, .point_count = REFUGES_TRIED});
}

static Vec2 pick_spot(Bots *bots, const Bot *bot)
{
    int subject = bot->intent.subject;
    switch (bot->intent.kind) {
    case INTENT_HIDE:
        return find_refuge_near(bots, bot, 6);
    case INTENT_FLEE:
        return find_refuge_near(bots, bot, 9);
    case INTENT_PERFORM:
        return find_refuge_inside(bots, bot, &bots->markers->items[subject]);
    case INTENT_OCCUPY:
        return somewhere_inside(bots, &bots->markers->items[subject]);
    case INTENT_GUARD:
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
    if (intent.kind == INTENT_WAIT) {
        return bot_body(bots, bot)->position;
    }
    if ((intent.kind == INTENT_FIGHT || intent.kind == INTENT_FOLLOW) && intent.subject != NOBODY) {
        return arena->bodies[intent.subject].position;
    }
    if (intent.kind == INTENT_COLLECT) {
        return arena->pickups[intent.subject].entity->position;
    }
    if (intent.kind == INTENT_REACH) {
        return arena_marker_position(arena, bots->markers, intent.subject);
    }

    /* Standing still in sight of an enemy is how one gets hit. */
    bool is_sitting_duck = bot->seen && bot->way.next == bot->way.count;
    bool is_content = intent.kind == INTENT_PERFORM && bot->spot_until > 0 &&
                      marker_touches(&bots->markers->items[intent.subject], bot->spot, 0);
    if ((arena->now >= bot->spot_until && !is_content) || is_sitting_duck) {
        bot->spot = nav_nearest_free(bot_nav(bots, bot), pick_spot(bots, bot));
        bot->spot_until = arena->now + SPOT_TICKS;
    }
    return bot->spot;
}
