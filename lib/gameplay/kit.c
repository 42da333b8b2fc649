/* Finding the parts of a kit by name, and whether they suit the arena. */
#include "gameplay/kit.h"

#include <string.h>

#include "base/text.h"

const char *const modifier_op_names[] = {"add", "multiply", "override"};
const char *const cue_look_names[] = {"burst", "ring",  "sparks", "aura", "trail",
                                      "flash", "slash", "text",   "none"};
const char *const cue_sound_names[] = {"none",   "shot",  "hit", "blast",
                                       "whoosh", "chime", "hum", "fanfare"};
const char *const cue_clock_names[] = {"game", "wall"};
const char *const projectile_look_names[] = {"bolt", "pellet", "orb", "grenade"};
const char *const action_type_names[] = {"projectile", "dash", "area"};
const char *const moment_names[] = {"apply", "reapply", "period", "expire", "remove"};

static const char *const part_names[] = {"attribute", "effect", "ability", "cue", "pick-up"};

Mask kit_usual_moments(const KitEffect *effect)
{
    return effect->period > 0 ? mask_of(MOMENT_PERIOD) : MOMENTS_OF_LANDING;
}

/* NULL past the last. */
static const char *name_at(const Kit *kit, KitPart part, int index)
{
    switch (part) {
    case KIT_ATTRIBUTE:
        return index < kit->attribute_count ? kit->attributes[index].name : NULL;
    case KIT_EFFECT:
        return index < kit->effect_count ? kit->effects[index].name : NULL;
    case KIT_ABILITY:
        return index < kit->ability_count ? kit->abilities[index].name : NULL;
    case KIT_CUE:
        return index < kit->cue_count ? kit->cues[index].name : NULL;
    default:
        return index < kit->pickup_count ? kit->pickups[index].name : NULL;
    }
}

int kit_find(const Kit *kit, KitPart part, const char *name)
{
    for (int index = 0; name_at(kit, part, index); index++) {
        if (strcmp(name_at(kit, part, index), name) == 0) {
            return index;
        }
    }
    return -1;
}

bool kit_resolve(const Kit *kit, KitPart part, KitRef *ref, Fault *fault)
{
    ref->index = ref->name ? kit_find(kit, part, ref->name) : -1;
    if (!ref->name || ref->index >= 0) {
        return true;
    }
    NearestName nearest = {.given = ref->name};
    for (int index = 0; name_at(kit, part, index); index++) {
        nearest_name_offer(&nearest, name_at(kit, part, index));
    }
    if (!nearest.best) {
        return fault_set(fault, "", "The kit has no %s \"%s\", nor any other.", part_names[part],
                         ref->name);
    }
    return fault_set(fault, "", "The kit has no %s \"%s\". %s \"%s\"?", part_names[part], ref->name,
                     nearest_name_question(&nearest), nearest.best);
}

static const struct {
    const char *name;
    double min;
    double max;
} arena_attributes[] = {
    {"max_health", 1, 1e6},
    {"health", 1, 1e6},
    {"speed", 0.5, 20},
    {"size", 0.2, 1},
};

bool kit_fits_arena(const Kit *kit, Fault *fault)
{
    for (size_t i = 0; i < COUNT_OF(arena_attributes); i++) {
        const char *name = arena_attributes[i].name;
        double min = arena_attributes[i].min;
        double max = arena_attributes[i].max;
        int index = kit_find(kit, KIT_ATTRIBUTE, name);
        if (index < 0) {
            return fault_set(fault, "/attributes", "The arena needs the attribute \"%s\".", name);
        }
        double base = kit->attributes[index].base;
        if (base < min || base > max) {
            fault_set(fault, "", "In the arena, %s must start from %g to %g.", name, min, max);
            return fault_within(fault, "/attributes/%s", name);
        }
    }
    const KitAttribute *health = &kit->attributes[kit_find(kit, KIT_ATTRIBUTE, "health")];
    if (health->max.attribute.index != kit_find(kit, KIT_ATTRIBUTE, "max_health")) {
        return fault_set(fault, "/attributes/health/max",
                         "In the arena, the upper bound of health must be \"max_health\".");
    }
    if (health->min.attribute.name || health->min.number != 0) {
        return fault_set(fault, "/attributes/health/min",
                         "In the arena, the lower bound of health must be 0.");
    }
    if (kit->slots.count == 0) {
        return fault_set(fault, "/slots", "The arena needs an ability in at least one slot.");
    }
    return true;
}
