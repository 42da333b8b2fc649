/* The one path of damage, and the one test for death. */
#include "gameplay/world.h"

/* Less health than this is none, so that ten hits of a tenth kill whatever the rounding. */
static const double least_health = 1e-9;

bool health_is_safe(const Gameplay *world, const Actor *actor)
{
    return world->harmless || actor->tags[TAG_INVULNERABLE].matching > 0;
}

void health_check(Gameplay *world, Actor *actor, int culprit)
{
    if (!actor->alive || mask_has(world->dying, actor->index)) {
        return;
    }
    if (actor->attributes[ATTRIBUTE_HEALTH].current >= least_health) {
        actor->mortal = true;
    } else if (actor->mortal && !health_is_safe(world, actor)) {
        world->dying |= mask_of(actor->index);
        actor->killer = culprit;
    }
}

static double not_negative(double value)
{
    return clamp_double(value, 0, KIT_MAX_VALUE);
}

/* Takes up to `amount` from an attribute, and returns how much there was to take. Health
 * that its maximum hides counts, or the largest hit would leave that much. */
static double take(Gameplay *world, Actor *actor, int attribute, double amount, int culprit)
{
    const AttributeState *state = &actor->attributes[attribute];
    bool hides_some = attribute == ATTRIBUTE_HEALTH && state->unbounded > state->current;
    double taken = min_double(amount, not_negative(hides_some ? state->unbounded : state->current));
    if (taken > 0) {
        attribute_drain(world, actor, attribute, taken, culprit);
    }
    return taken;
}

double health_damage(Gameplay *world, GameplaySource source, Actor *target, double amount,
                     bool ignores_shield)
{
    if (!target->alive || mask_has(world->dying, target->index) || health_is_safe(world, target)) {
        return 0;
    }
    amount = not_negative(amount) * not_negative(source.damage_dealt) *
             not_negative(target->attributes[ATTRIBUTE_DAMAGE_TAKEN].current);
    double absorbed = 0;
    if (!ignores_shield) {
        absorbed = take(world, target, ATTRIBUTE_SHIELD, amount, source.actor);
    }
    double lost = take(world, target, ATTRIBUTE_HEALTH, amount - absorbed, source.actor);
    if (lost + absorbed == 0) {
        return 0;
    }

    GameplayEvent *event = world_emit(world, GAMEPLAY_DAMAGE, target, source.actor);
    if (event) {
        event->damage.health = lost;
        event->damage.absorbed = absorbed;
    }
    if (source.actor != GAMEPLAY_NOBODY && source.actor != target->index) {
        Actor *instigator = world_actor(world, source.actor);
        experience_gain(world, instigator, lost * instigator->kit->experience.per_damage);
    }
    return lost;
}

void gameplay_damage(Gameplay *world, int source, int target, double amount)
{
    Actor *victim = world_actor(world, target);
    health_damage(world, actor_source_for(world, source, victim), victim, amount, false);
    world_settle(world);
}

void gameplay_set_harmless(Gameplay *world, bool harmless)
{
    if (world->harmless == harmless) {
        return;
    }
    world->harmless = harmless;
    for (int i = 0; i < world->actor_count; i++) {
        attribute_update(world, &world->actors[i], ATTRIBUTE_HEALTH, GAMEPLAY_NOBODY);
    }
    world_settle(world);
}
