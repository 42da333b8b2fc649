/* Attributes: (base + every add) times every multiply, or the latest override; then the bounds;
 * then the host's scale. A current value is always worked out whole, never adjusted, so it cannot
 * drift however effects come and go. */
#include "gameplay/world.h"

/* Holds a product of many factors so far from overflow that the next one cannot reach it. */
static double keep_finite(double value)
{
    return clamp_double(value, -1e150, 1e150);
}

static double power(double factor, int exponent)
{
    double result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) {
            result = keep_finite(result * factor);
        }
        factor = keep_finite(factor * factor);
    }
    return result;
}

double modifier_stacked(const KitModifier *modifier, int stacks)
{
    switch (modifier->op) {
    case MODIFIER_ADD:
        return modifier->value * stacks;
    case MODIFIER_MULTIPLY:
        return power(modifier->value, stacks);
    default:
        return modifier->value;
    }
}

double modifier_remaining(const ActiveEffect *active, int modifier)
{
    double whole = modifier_stacked(&active->effect->modifiers[modifier], active->stacks);
    double spent = active->spent[modifier];
    return spent > 0 ? whole - min_double(spent, whole) : whole;
}

int attribute_id(const Gameplay *world, int kit, KitRef attribute)
{
    return world->bindings[kit].attribute_ids[attribute.index];
}

bool modifier_holds_on(const Gameplay *world, const ActiveEffect *active, int modifier,
                       int attribute)
{
    const KitModifier *held = &active->effect->modifiers[modifier];
    return held->lasting && attribute_id(world, active->source.kit, held->attribute) == attribute;
}

typedef struct {
    double sum; /* Before the multiplies. Under an override, both are its value. */
    double value;
} Aggregate;

static Aggregate aggregate(const Gameplay *world, const Actor *actor, int attribute)
{
    double sum = actor->attributes[attribute].base;
    double product = 1;
    double overridden = 0;
    Serial latest_override = 0;
    FOR_EACH_IN_MASK (slot, actor->effect_slots) {
        const ActiveEffect *active = &actor->effects[slot];
        for (int i = 0; i < active->effect->modifier_count; i++) {
            if (!modifier_holds_on(world, active, i, attribute)) {
                continue;
            }
            double value = modifier_remaining(active, i);
            ModifierOp op = active->effect->modifiers[i].op;
            if (op == MODIFIER_ADD) {
                sum += value;
            } else if (op == MODIFIER_MULTIPLY) {
                product = keep_finite(product * value);
            } else if (active->order >= latest_override) {
                latest_override = active->order;
                overridden = value;
            }
        }
    }
    return latest_override ? (Aggregate){overridden, overridden} : (Aggregate){sum, sum * product};
}

static double bound_value(const Actor *actor, const KitBound *bound, double otherwise)
{
    if (bound->attribute.name) {
        return actor->attributes[actor->binding->attribute_ids[bound->attribute.index]].current;
    }
    return bound->given ? bound->number : otherwise;
}

static double within_bounds(const Actor *actor, const KitAttribute *attribute, double value)
{
    double low = bound_value(actor, &attribute->min, -KIT_MAX_VALUE);
    double high = bound_value(actor, &attribute->max, KIT_MAX_VALUE);
    return clamp_double(value, low, high);
}

static void apply_bounds(Gameplay *world, Actor *actor, int attribute, int culprit)
{
    AttributeState *state = &actor->attributes[attribute];
    const KitAttribute *definition = actor->binding->attributes[attribute];
    double value = definition ? within_bounds(actor, definition, state->unbounded) : state->base;
    /* Adding zero turns a negative zero into a plain one. */
    state->current = clamp_double(value * state->scale, -KIT_MAX_VALUE, KIT_MAX_VALUE) + 0.0;
    if (attribute == ATTRIBUTE_HEALTH) {
        health_check(world, actor, culprit);
    }
}

static void recompute(Gameplay *world, Actor *actor, int attribute, int culprit)
{
    AttributeState *state = &actor->attributes[attribute];
    const KitAttribute *definition = actor->binding->attributes[attribute];
    /* Health above a maximum that has fallen is gone, and does not return when that rises. */
    if (definition && attribute == ATTRIBUTE_HEALTH && !health_is_safe(world, actor)) {
        state->base = min_double(state->base, bound_value(actor, &definition->max, state->base));
    }
    state->unbounded = aggregate(world, actor, attribute).value;
    apply_bounds(world, actor, attribute, culprit);
}

void attribute_update(Gameplay *world, Actor *actor, int attribute, int culprit)
{
    recompute(world, actor, attribute, culprit);
    const KitAttribute *definition = actor->binding->attributes[attribute];
    FOR_EACH_IN_MASK (index, definition ? definition->bounded : 0) {
        int bounded = actor->binding->attribute_ids[index];
        if (bounded == ATTRIBUTE_HEALTH) {
            recompute(world, actor, bounded, culprit);
        } else {
            apply_bounds(world, actor, bounded, culprit);
        }
    }
}

/* Health goes last, lest it be judged against a maximum that the same effect is about to raise. */
void attributes_update(Gameplay *world, Actor *actor, GameplaySource source, Mask attributes)
{
    bool has_health = false;
    FOR_EACH_IN_MASK (index, attributes) {
        int attribute = world->bindings[source.kit].attribute_ids[index];
        if (attribute == ATTRIBUTE_HEALTH) {
            has_health = true;
        } else {
            attribute_update(world, actor, attribute, source.actor);
        }
    }
    if (has_health) {
        attribute_update(world, actor, ATTRIBUTE_HEALTH, source.actor);
    }
}

void attribute_change(Gameplay *world, Actor *actor, int attribute, ModifierOp op, double value,
                      int culprit)
{
    const KitAttribute *definition = actor->binding->attributes[attribute];
    if (!definition) {
        return;
    }
    AttributeState *state = &actor->attributes[attribute];
    double base = within_bounds(actor, definition, state->base);
    if (op == MODIFIER_ADD) {
        value = base + value;
    } else if (op == MODIFIER_MULTIPLY) {
        value = base * value;
    }
    if (attribute == ATTRIBUTE_HEALTH && value < base && actor->alive &&
        health_is_safe(world, actor)) {
        return;
    }
    state->base = within_bounds(actor, definition, value);
    attribute_update(world, actor, attribute, culprit);
}

void attribute_drain(Gameplay *world, Actor *actor, int attribute, double amount, int culprit)
{
    const KitAttribute *definition = actor->binding->attributes[attribute];
    if (!definition) {
        return;
    }
    /* The amount is of the current value, and what gives it up is multiplied afterwards. */
    Aggregate held = aggregate(world, actor, attribute);
    if (held.value != held.sum && held.value > 0 && held.sum > 0) {
        amount = keep_finite(amount / held.value) * held.sum;
    }
    FOR_EACH_IN_MASK (slot, actor->effect_slots) {
        ActiveEffect *active = &actor->effects[slot];
        for (int i = 0; i < active->effect->modifier_count; i++) {
            const KitModifier *modifier = &active->effect->modifiers[i];
            if (modifier->op != MODIFIER_ADD || !modifier_holds_on(world, active, i, attribute)) {
                continue;
            }
            double left = modifier_remaining(active, i);
            if (left <= 0) {
                continue;
            }
            /* The last of it is set exactly, lest rounding leave a sliver that never ends. */
            active->spent[i] = amount >= left ? modifier_stacked(modifier, active->stacks)
                                              : active->spent[i] + amount;
            amount -= min_double(amount, left);
            world->drained |= mask_of(actor->index);
        }
    }
    AttributeState *state = &actor->attributes[attribute];
    double base = within_bounds(actor, definition, state->base);
    state->base = within_bounds(actor, definition, base - amount);
    attribute_update(world, actor, attribute, culprit);
}

/* Takes indices in the actor's kit. Bounds go first, so that none is out of date when used. */
static void update_several(Gameplay *world, Actor *actor, Mask attributes)
{
    Mask others = 0;
    FOR_EACH_IN_MASK (index, attributes) {
        if (actor->kit->attributes[index].bounded) {
            recompute(world, actor, actor->binding->attribute_ids[index], GAMEPLAY_NOBODY);
        } else {
            others |= mask_of(index);
        }
        others |= actor->kit->attributes[index].bounded;
    }
    FOR_EACH_IN_MASK (index, others) {
        recompute(world, actor, actor->binding->attribute_ids[index], GAMEPLAY_NOBODY);
    }
}

static void add_to_bases(Actor *actor, KitAmounts raises)
{
    for (int i = 0; i < raises.count; i++) {
        int id = actor->binding->attribute_ids[raises.items[i].attribute.index];
        double raised = actor->attributes[id].base + raises.items[i].amount;
        actor->attributes[id].base = clamp_double(raised, -KIT_MAX_VALUE, KIT_MAX_VALUE);
    }
}

void attributes_raise(Gameplay *world, Actor *actor, KitAmounts raises)
{
    Mask raised = 0;
    for (int i = 0; i < raises.count; i++) {
        raised |= mask_of(raises.items[i].attribute.index);
    }
    add_to_bases(actor, raises);
    update_several(world, actor, raised);
}

void attributes_fill(Gameplay *world, Actor *actor)
{
    for (int i = 0; i < actor->kit->attribute_count; i++) {
        if (actor->kit->attributes[i].starts_full) {
            attribute_change(world, actor, actor->binding->attribute_ids[i], MODIFIER_OVERRIDE,
                             KIT_MAX_VALUE, GAMEPLAY_NOBODY);
        }
    }
}

void attributes_reset(Gameplay *world, Actor *actor)
{
    for (int id = 0; id < world->attribute_names.count; id++) {
        const KitAttribute *definition = actor->binding->attributes[id];
        bool is_multiplier = id == ATTRIBUTE_DAMAGE_DEALT || id == ATTRIBUTE_DAMAGE_TAKEN;
        actor->attributes[id].base = definition ? definition->base : is_multiplier;
        if (!definition) {
            apply_bounds(world, actor, id, GAMEPLAY_NOBODY);
        }
    }
    for (int i = 0; i < actor->level - 1; i++) {
        add_to_bases(actor, actor->kit->experience.levels[i].raises);
    }
    /* Health that spawns below its maximum keeps its share of one that the host has scaled. */
    actor->attributes[ATTRIBUTE_HEALTH].base *= actor->attributes[ATTRIBUTE_MAX_HEALTH].scale;
    update_several(world, actor, mask_below(actor->kit->attribute_count));
    attributes_fill(world, actor);
}

void gameplay_scale(Gameplay *world, int actor, int attribute, double factor)
{
    assert(attribute >= 0 && attribute < world->attribute_names.count);
    Actor *self = world_actor(world, actor);
    self->attributes[attribute].scale = clamp_double(factor, 0, KIT_MAX_VALUE);
    attribute_update(world, self, attribute, GAMEPLAY_NOBODY);
    world_settle(world);
}

double gameplay_value(const Gameplay *world, int actor, int attribute)
{
    assert(attribute < world->attribute_names.count);
    return attribute < 0 ? 0 : world_actor(world, actor)->attributes[attribute].current;
}
