#include "ai/flock/behaviors.h"

#include "base/angle.h"

enum {
    LONGEST_LUNGE_TICKS = TICKS_PER_SECOND
};

#define TOUCH 0.8f        /* From centre to centre. */
#define PLAYER_SPACE 1.6f /* How far creatures keep from the player. */
#define PLAYER_PUSH 40.0f
#define AGILITY 6.0f   /* Acceleration for each metre a second that is wanting. */
#define EAGERNESS 4.0f /* Speed for each metre that is left to go. */
#define STRAYING 1.5f
#define STRAY_TURN 0.4f
#define LEMNISCATE_RADIANS_PER_SECOND 0.75f
#define LEMNISCATE_FATNESS 1.4f
#define QUEUE_DISTANCE 3.0f /* Outside the ring. */
#define WIND_UP_DISTANCE 1.0f

static void finish(Flock *flock, int index)
{
    behavior_begin(flock, index, BEHAVIOR_FREE_ROAM);
}

/* However short a rest is, the creature's next thought must find that its goal was met. */
static Tick end_of_rest(const Flock *flock, Tick ticks)
{
    return flock->tick + max_int(ticks, FLOCK_THINK_TICKS + 1);
}

/* ---- Steering ---- */

static Vec2 away_from_player(const Flock *flock, int index)
{
    Vec2 away = vec2_subtract(flock->boids.positions[index], flock->player.position);
    if (vec2_dot(away, away) >= PLAYER_SPACE * PLAYER_SPACE) {
        return (Vec2){0, 0};
    }
    return vec2_scale(vec2_normalize(away), (PLAYER_SPACE - vec2_length(away)) * PLAYER_PUSH);
}

/* The velocity that brings a creature to a point, slowing as it comes near. */
static Vec2 toward(const Flock *flock, int index, Vec2 point)
{
    Vec2 reachable = boids_confine(&flock->boids, point, 0);
    Vec2 left = vec2_subtract(reachable, flock->boids.positions[index]);
    return vec2_limit(vec2_scale(left, EAGERNESS), flock->tuning.top_speed);
}

static Vec2 to_match(const Flock *flock, int index, Vec2 velocity)
{
    return vec2_scale(vec2_subtract(velocity, flock->boids.velocities[index]), AGILITY);
}

/* `courtesy` is how far it makes way for others, from 0 to 1. */
static void steer(Flock *flock, int index, Vec2 wanted, float courtesy)
{
    Boids *boids = &flock->boids;
    Vec2 sum = to_match(flock, index, wanted);
    sum = vec2_add_scaled(sum, boids->neighbours[index].push, boids->rules.separation * courtesy);
    boids_move(boids, index, vec2_add(sum, away_from_player(flock, index)),
               flock->tuning.top_speed);
}

/* With no inertia, which would never let a creature settle on a point that moves. */
static void travel(Flock *flock, int index, Vec2 point, float speed)
{
    Boids *boids = &flock->boids;
    Vec2 left = vec2_subtract(point, boids->positions[index]);
    boids->velocities[index] = vec2_scale(left, TICKS_PER_SECOND);
    boids_move(boids, index, (Vec2){0, 0}, speed);
}

static bool touches(const Flock *flock, int index, Vec2 point)
{
    Vec2 reachable = boids_confine(&flock->boids, point, 0);
    return vec2_distance_squared(flock->boids.positions[index], reachable) < TOUCH * TOUCH;
}

/* ---- Free roam, spiral and eat ---- */

static void roam(Flock *flock, int index)
{
    Creature *creature = &flock->creatures[index];
    float turn = random_between(&flock->random, -STRAY_TURN, STRAY_TURN);
    creature->angle = angle_wrap(creature->angle + turn);
    Vec2 sum = vec2_add(boids_flocking(&flock->boids, index), away_from_player(flock, index));
    sum = vec2_add_scaled(sum, angle_to_vector(creature->angle), STRAYING);
    boids_move(&flock->boids, index, sum, flock->tuning.top_speed);
}

/* Bernoulli's, from -1 to 1 across. */
static Vec2 lemniscate(float angle)
{
    Vec2 unit = angle_to_vector(angle);
    float x = unit.x / (1 + unit.y * unit.y);
    return (Vec2){x, x * unit.y * LEMNISCATE_FATNESS};
}

static Tick rest_after_spiral(const Creature *creature, const FlockTuning *tuning)
{
    float span = max_float(FLOCK_METER_TOP - tuning->friendship.friend_from, 1);
    float coolness = min_float((FLOCK_METER_TOP - creature->friendship) / span, 1);
    return round_to_int((float)tuning->spiral.rest_ticks * (1 + 2 * coolness));
}

static void spiral(Flock *flock, int index)
{
    Creature *creature = &flock->creatures[index];
    const SpiralTuning *tuning = &flock->tuning.spiral;
    Vec2 from = lemniscate(creature->angle);
    creature->angle = angle_wrap(creature->angle + LEMNISCATE_RADIANS_PER_SECOND * TICK_SECONDS);
    Vec2 pace = vec2_scale(vec2_subtract(lemniscate(creature->angle), from), TICKS_PER_SECOND);
    Vec2 point = vec2_add_scaled(flock->player.position, from, tuning->size);
    Vec2 along = vec2_add_scaled(vec2_scale(toward(flock, index, point), 0.5f), pace, tuning->size);

    Vec2 apart = vec2_scale(vec2_limit(flock->boids.neighbours[index].push, 1), tuning->blend);
    Vec2 wanted =
        vec2_add_scaled(vec2_scale(apart, flock->tuning.top_speed), along, 1 - vec2_length(apart));
    /* It does not shy from the player, since the curve crosses itself there. */
    boids_move(&flock->boids, index, to_match(flock, index, wanted), flock->tuning.top_speed);
    if (flock->tick >= creature->until) {
        creature->bonded_until = end_of_rest(flock, rest_after_spiral(creature, &flock->tuning));
        finish(flock, index);
    }
}

static void digest(Flock *flock, Creature *creature, FoodKind kind)
{
    const FlockTuning *tuning = &flock->tuning;
    float change = creature_is_foe(creature, tuning)
                       ? tuning->friendship.food_from_foe
                       : tuning->friendship.healthy_food * tuning->foods[kind].healthiness;
    creature_react(creature, change, flock->tick);
    creature_add_hunger(creature, tuning->foods[kind].hunger);
    creature->state = CREATURE_CHEWING;
    creature->until = flock->tick + tuning->eat.bite_ticks;
}

static void eat(Flock *flock, int index)
{
    Creature *creature = &flock->creatures[index];
    const Food *food = foods_find(&flock->foods, creature->food);
    if (creature->state == CREATURE_CHEWING || !food) {
        steer(flock, index, (Vec2){0, 0}, 0);
        if (creature->state != CREATURE_CHEWING || flock->tick >= creature->until) {
            finish(flock, index);
        }
        return;
    }
    FoodKind kind = food->kind;
    steer(flock, index, toward(flock, index, food->position), 1);
    if (touches(flock, index, food->position) &&
        foods_bite(&flock->foods, creature->food, &flock->tuning.eat, flock->tick)) {
        digest(flock, creature, kind);
    }
}

/* ---- Circle attack and army ---- */

static void prowl(Flock *flock, int index)
{
    Vec2 outward = vec2_direction(flock->player.position, flock->boids.positions[index]);
    float distance = flock->tuning.circle_attack.radius + QUEUE_DISTANCE;
    Vec2 point = vec2_add_scaled(flock->player.position, outward, distance);
    Vec2 wanted = vec2_scale(toward(flock, index, point), 0.5f);
    steer(flock, index, vec2_subtract(wanted, vec2_scale(vec2_perpendicular(outward), 2)), 1);
}

static void take_turn(Flock *flock, int index, Vec2 place)
{
    Creature *creature = &flock->creatures[index];
    const RingTuning *tuning = &flock->tuning.circle_attack;
    Vec2 inward = vec2_direction(flock->boids.positions[index], flock->player.position);
    Tick lunged = flock->tick - flock->ring.turn_started - tuning->wind_up_ticks;
    if (lunged < 0) {
        creature->state = CREATURE_WINDING_UP;
        Vec2 drawn_back = vec2_add_scaled(place, inward, -WIND_UP_DISTANCE);
        steer(flock, index, toward(flock, index, drawn_back), 0);
        return;
    }
    creature->state = CREATURE_STRIKING;
    travel(flock, index, flock->player.position, tuning->strike_speed);
    bool has_hit = touches(flock, index, flock->player.position);
    if (has_hit) {
        flock_player_strike(&flock->player, inward, flock->tick);
        flock->boids.velocities[index] = vec2_scale(inward, -flock->tuning.top_speed);
    }
    if (has_hit || lunged >= LONGEST_LUNGE_TICKS) {
        creature->has_struck = true;
        finish(flock, index);
    }
}

static void circle_attack(Flock *flock, int index)
{
    Creature *creature = &flock->creatures[index];
    Ring *ring = &flock->ring;
    if (creature->ring_place == RING_NO_PLACE) {
        creature->ring_place = ring_join(ring, index, flock->boids.positions[index]);
    }
    if (creature->ring_place == RING_NO_PLACE) {
        prowl(flock, index);
        return;
    }
    Vec2 place = ring_position(ring, creature->ring_place);
    if (ring->striking == creature->ring_place) {
        take_turn(flock, index, place);
        return;
    }
    creature->state = CREATURE_CIRCLING;
    steer(flock, index, toward(flock, index, place), 0);
    if (touches(flock, index, place)) {
        ring_report_ready(ring, creature->ring_place, flock->tick);
    }
}

static void march(Flock *flock, int index)
{
    Creature *creature = &flock->creatures[index];
    Vec2 place = army_position(&flock->army, index);
    travel(flock, index, place, flock->tuning.top_speed);
    creature->state = touches(flock, index, place) ? CREATURE_MARCHING : CREATURE_FALLING_IN;
    if (flock->tick >= creature->until) {
        creature->has_struck = false;
        creature->menaced_until = end_of_rest(flock, flock->tuning.army.rest_ticks);
        finish(flock, index);
    }
}

static const struct {
    CreatureState first_state;
    void (*step)(Flock *flock, int index);
} behaviors[FLOCK_BEHAVIOR_COUNT] = {
    [BEHAVIOR_FREE_ROAM] = {CREATURE_ROAMING, roam},
    [BEHAVIOR_SPIRAL] = {CREATURE_SPIRALLING, spiral},
    [BEHAVIOR_EAT] = {CREATURE_SEEKING_FOOD, eat},
    [BEHAVIOR_CIRCLE_ATTACK] = {CREATURE_WAITING, circle_attack},
    [BEHAVIOR_ARMY] = {CREATURE_FALLING_IN, march},
};

void behavior_begin(Flock *flock, int index, FlockBehavior behavior)
{
    Creature *creature = &flock->creatures[index];
    if (creature->ring_place != RING_NO_PLACE) {
        ring_leave(&flock->ring, creature->ring_place);
        creature->ring_place = RING_NO_PLACE;
    }
    if (creature->behavior == BEHAVIOR_ARMY) {
        army_leave(&flock->army, index);
    }
    creature->behavior = behavior;
    creature->state = behaviors[behavior].first_state;
    if (behavior == BEHAVIOR_SPIRAL) {
        creature->until = flock->tick + flock->tuning.spiral.ticks;
    } else if (behavior == BEHAVIOR_ARMY) {
        creature->until = flock->tick + flock->tuning.army.ticks;
        army_join(&flock->army, index, flock->boids.positions[index]);
    }
}

void behavior_step(Flock *flock, int index)
{
    behaviors[flock->creatures[index].behavior].step(flock, index);
}
