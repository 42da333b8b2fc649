#include "ai/flock/flock.h"

#include "ai/flock/behaviors.h"
#include "ai/flock/minds.h"
#include "base/angle.h"
#include "base/memory.h"

#define PLAYER_MARGIN 0.6f

static void hatch(Flock *flock, int index)
{
    const FlockTuning *tuning = &flock->tuning;
    Boids *boids = &flock->boids;
    Random *random = &flock->random;
    Creature *creature = &flock->creatures[index];
    creature->ring_place = RING_NO_PLACE;
    creature->friendship =
        random_between(random, tuning->friendship.start[0], tuning->friendship.start[1]);
    creature->hunger = random_between(random, tuning->hunger.start[0], tuning->hunger.start[1]);
    creature->angle = random_between(random, -HALF_TURN, HALF_TURN);
    boids->positions[index].x = random_between(random, -boids->half_size.x, boids->half_size.x);
    boids->positions[index].y = random_between(random, -boids->half_size.y, boids->half_size.y);
    boids->velocities[index] = vec2_scale(angle_to_vector(creature->angle), boids->rules.speed);
}

Flock *flock_create(const FlockDefinition *definition)
{
    const FlockTuning *tuning = &definition->tuning;
    int count = definition->creature_count;
    Flock *flock = NEW(Flock);
    Region *region = &flock->region;
    flock->tuning = *tuning;
    flock->brain = definition->brain;
    flock->random = random_from(definition->seed, 0);
    flock->boids = boids_create(region, count, definition->size, tuning->free_roam);
    flock->creatures = REGION_ARRAY(region, Creature, count);
    flock->minds = minds_create(region, definition->brain, count);
    flock->player.facing = (Vec2){1, 0};
    flock->foods = foods_create(region, tuning->eat.pool);
    flock->ring = ring_create(tuning->circle_attack);
    flock->army = army_create(region, tuning->army, count);
    for (int i = 0; i < count; i++) {
        hatch(flock, i);
    }
    return flock;
}

void flock_destroy(Flock *flock)
{
    region_free(&flock->region);
    free(flock);
}

static float welcome_of(const Creature *creature, Deed deed, const FlockTuning *tuning)
{
    switch (deed) {
    case DEED_DASH:
        return tuning->friendship.dash;
    case DEED_SMILE:
        return tuning->friendship.smile;
    default:
        if (creature_is_foe(creature, tuning)) {
            return tuning->friendship.pet_from_foe;
        }
        return creature_is_friend(creature, tuning) ? tuning->friendship.pet_from_friend : 0;
    }
}

static void announce(Flock *flock, Deed deed, float reach)
{
    for (int i = 0; i < flock->boids.count; i++) {
        Creature *creature = &flock->creatures[i];
        if (vec2_distance(flock->boids.positions[i], flock->player.position) <= reach) {
            creature_react(creature, welcome_of(creature, deed, &flock->tuning), flock->tick);
        }
    }
}

static void step_player(Flock *flock, FlockInput input)
{
    const PlayerTuning *tuning = &flock->tuning.player;
    FlockPlayer *player = &flock->player;
    Deed deed = flock_player_step(player, input, tuning, flock->tick);
    player->position = boids_confine(&flock->boids, player->position, PLAYER_MARGIN);
    if (deed == DEED_DASH) {
        announce(flock, deed, tuning->dash_reach);
    } else if (deed == DEED_SMILE) {
        announce(flock, deed, tuning->smile_reach);
    } else if (deed == DEED_PET) {
        announce(flock, deed, tuning->pet_reach);
    } else if (deed == DEED_FEED) {
        Vec2 aim = vec2_add_scaled(player->position, player->facing, tuning->throw_distance);
        Vec2 landing = boids_confine(&flock->boids, aim, PLAYER_MARGIN);
        foods_drop(&flock->foods, player->food, landing, flock->tick);
    }
}

void flock_step(Flock *flock, FlockInput input)
{
    flock->tick++;
    step_player(flock, input);
    foods_spoil(&flock->foods, &flock->tuning.eat, flock->tick);
    ring_step(&flock->ring, flock->player.position, flock->tick);
    army_step(&flock->army, &flock->boids, flock->player.position);
    for (int i = flock->tick % FLOCK_THINK_TICKS; i < flock->boids.count; i += FLOCK_THINK_TICKS) {
        minds_think(flock, i);
    }
    boids_look(&flock->boids);
    for (int i = 0; i < flock->boids.count; i++) {
        creature_add_hunger(&flock->creatures[i], flock->tuning.hunger.per_second * TICK_SECONDS);
        behavior_step(flock, i);
    }
}

static uint64_t hash_point(uint64_t hash, Vec2 point)
{
    return hash_float(hash_float(hash, point.x), point.y);
}

uint64_t flock_hash(const Flock *flock)
{
    uint64_t hash = hash_word(HASH_START, (uint64_t)flock->tick);
    hash = hash_word(hash_point(hash, flock->player.position), flock->player.state);
    for (int i = 0; i < flock->boids.count; i++) {
        const Creature *creature = &flock->creatures[i];
        hash = hash_word(hash_point(hash, flock->boids.positions[i]), creature->state);
        hash = hash_float(hash_float(hash, creature->friendship), creature->hunger);
    }
    for (int slot = 0; slot < flock->foods.pool.capacity; slot++) {
        if (pool_is_taken(&flock->foods.pool, slot)) {
            const Food *food = &flock->foods.items[slot];
            hash = hash_word(hash_word(hash_point(hash, food->position), food->kind), food->state);
        }
    }
    return hash;
}
