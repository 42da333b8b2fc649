#include "gameplay/inspect.h"

#include "gameplay/world.h"

AttributeView inspect_attribute(const Gameplay *world, int actor, int index)
{
    const Actor *self = world_actor(world, actor);
    assert(index >= 0 && index < self->kit->attribute_count);
    const AttributeState *state = &self->attributes[self->binding->attribute_ids[index]];
    return (AttributeView){self->kit->attributes[index].name, state->base, state->current,
                           state->scale};
}

int inspect_modifiers(const Gameplay *world, int actor, int index,
                      ModifierView views[INSPECT_MAX_MODIFIERS])
{
    const Actor *self = world_actor(world, actor);
    assert(index >= 0 && index < self->kit->attribute_count);
    int count = 0;
    FOR_EACH_IN_MASK (slot, self->effect_slots) {
        const ActiveEffect *active = &self->effects[slot];
        const KitEffect *effect = active->effect;
        for (int i = 0; i < effect->modifier_count; i++) {
            if (modifier_holds_on(world, active, i, self->binding->attribute_ids[index])) {
                views[count++] =
                    (ModifierView){effect, effect->modifiers[i].op, modifier_remaining(active, i)};
            }
        }
    }
    return count;
}

int inspect_tags(const Gameplay *world, int actor, TagView views[INSPECT_MAX_TAGS])
{
    const Actor *self = world_actor(world, actor);
    int count = 0;
    for (int id = 0; id < world->tag_names.count; id++) {
        if (self->tags[id].granted) {
            views[count++] = (TagView){world->tag_names.items[id], self->tags[id].granted};
        }
    }
    return count;
}

int inspect_effects(const Gameplay *world, int actor, EffectView views[GAMEPLAY_MAX_EFFECTS])
{
    const Actor *self = world_actor(world, actor);
    int count = 0;
    FOR_EACH_IN_MASK (slot, self->effect_slots) {
        const ActiveEffect *active = &self->effects[slot];
        views[count++] = (EffectView){active->effect, active->source.actor, active->stacks,
                                      active->started, active->ends};
    }
    return count;
}

AbilityView inspect_ability(const Gameplay *world, int actor, int ability)
{
    const Actor *self = world_actor(world, actor);
    assert(ability >= 0 && ability < self->kit->ability_count);
    return (AbilityView){mask_has(self->casting, ability), mask_has(self->running, ability),
                         self->abilities[ability].ready};
}

int inspect_cues(const Gameplay *world, int actor, CuePlay plays[GAMEPLAY_MAX_CUES])
{
    const Actor *self = world_actor(world, actor);
    int count = 0;
    FOR_EACH_IN_MASK (slot, self->cue_slots) {
        if (self->cues[slot].started) {
            plays[count++] = self->cues[slot].play;
        }
    }
    return count;
}
