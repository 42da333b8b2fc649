/* Turns the names in a kit into indices, and refuses what cannot work. Faults point into the JSON
 * that docs/kits.md describes. */
#include <string.h>

#include "base/text.h"
#include "gameplay/kit.h"
#include "gameplay/kit_loops.h"
#include "gameplay/modules.h"

typedef struct {
    Kit *kit;
    Region *region;
    Fault *fault;
} Compiler;

static bool within_part(const Compiler *compiler, const char *section, const char *name)
{
    fault_within_key(compiler->fault, name);
    return fault_within(compiler->fault, "/%s", section);
}

static bool resolve_one(const Compiler *compiler, const char *field, KitPart part, KitRef *ref)
{
    return kit_resolve(compiler->kit, part, ref, compiler->fault) ||
           fault_within(compiler->fault, "/%s", field);
}

static bool resolve_all(const Compiler *compiler, const char *field, KitPart part, KitRefs refs)
{
    for (int i = 0; i < refs.count; i++) {
        if (!kit_resolve(compiler->kit, part, &refs.items[i], compiler->fault)) {
            return fault_within(compiler->fault, "/%s/%d", field, i);
        }
    }
    return true;
}

static bool resolve_amounts(const Compiler *compiler, const char *field, KitAmounts amounts)
{
    text_sort_named(amounts.items, amounts.count, sizeof(KitAmount));
    for (int i = 0; i < amounts.count; i++) {
        KitRef *attribute = &amounts.items[i].attribute;
        if (!kit_resolve(compiler->kit, KIT_ATTRIBUTE, attribute, compiler->fault)) {
            return within_part(compiler, field, attribute->name);
        }
    }
    return true;
}

/* The tag named by the first `length` bytes, added if it is new; -1 when there is no room. */
static int intern_tag(const Compiler *compiler, const char *name, size_t length, int parent)
{
    Kit *kit = compiler->kit;
    for (int tag = 0; tag < kit->tag_count; tag++) {
        if (strncmp(kit->tags[tag].name, name, length) == 0 && !kit->tags[tag].name[length]) {
            return tag;
        }
    }
    if (kit->tag_count == KIT_MAX_TAGS) {
        return -1;
    }
    const char *kept = region_format(compiler->region, "%.*s", (int)length, name);
    kit->tags[kit->tag_count] = (KitTag){kept, parent};
    return kit->tag_count++;
}

static bool add_tag(const Compiler *compiler, KitTags *tags, const char *name)
{
    int tag = -1;
    for (size_t start = 0; start == 0 || name[start - 1];) {
        size_t length = strcspn(name + start, ".");
        if (length == 0) {
            return fault_set(compiler->fault, "",
                             "A tag is words joined by dots, as in \"status.stunned\".");
        }
        tag = intern_tag(compiler, name, start + length, tag);
        if (tag < 0) {
            return fault_set(compiler->fault, "",
                             "A kit may mention %d tags at most, counting their parents.",
                             KIT_MAX_TAGS);
        }
        tags->with_parents |= mask_of(tag);
        start += length + 1;
    }
    tags->mask |= mask_of(tag);
    return true;
}

static bool compile_tags(const Compiler *compiler, const char *field, KitTags *tags)
{
    for (int i = 0; i < tags->count; i++) {
        if (!add_tag(compiler, tags, tags->names[i])) {
            return fault_within(compiler->fault, "/%s/%d", field, i);
        }
    }
    return true;
}

/* What everybody expects of health and shield, without their saying so. */
static void imply_bounds(const Kit *kit, KitAttribute *attribute)
{
    bool is_health = strcmp(attribute->name, "health") == 0;
    if ((is_health || strcmp(attribute->name, "shield") == 0) && !attribute->min.given) {
        attribute->min.given = true;
    }
    int max_health = kit_find(kit, KIT_ATTRIBUTE, "max_health");
    if (!is_health || max_health < 0) {
        return;
    }
    if (!attribute->max.given) {
        attribute->max = (KitBound){.given = true, .attribute.name = "max_health"};
    }
    const char *bound = attribute->max.attribute.name;
    if (bound && strcmp(bound, "max_health") == 0 &&
        attribute->base >= kit->attributes[max_health].base) {
        attribute->starts_full = true;
    }
}

static bool compile_bound(const Compiler *compiler, const char *field, KitBound *bound, int bounded)
{
    if (!resolve_one(compiler, field, KIT_ATTRIBUTE, &bound->attribute)) {
        return false;
    }
    if (!bound->attribute.name) {
        return true;
    }
    KitAttribute *other = &compiler->kit->attributes[bound->attribute.index];
    if (other->min.attribute.name || other->max.attribute.name) {
        fault_set(compiler->fault, "", "\"%s\" cannot be a bound, since an attribute bounds it.",
                  other->name);
        return fault_within(compiler->fault, "/%s", field);
    }
    other->bounded |= mask_of(bounded);
    return true;
}

static bool compile_attribute(const Compiler *compiler, int index)
{
    KitAttribute *attribute = &compiler->kit->attributes[index];
    KitBound *min = &attribute->min;
    KitBound *max = &attribute->max;
    if (!compile_bound(compiler, "min", min, index) ||
        !compile_bound(compiler, "max", max, index)) {
        return false;
    }
    bool both_numbers = min->given && max->given && !min->attribute.name && !max->attribute.name;
    if (both_numbers && min->number > max->number) {
        return fault_set(compiler->fault, "/max", "The upper bound is below the lower one, %g.",
                         min->number);
    }
    if (attribute->starts_full) {
        const KitAttribute *all = compiler->kit->attributes;
        attribute->base = max->attribute.name ? all[max->attribute.index].base : max->number;
    }
    return true;
}

static Mask moments_of(const KitEffect *effect)
{
    Mask moments = mask_of(MOMENT_APPLY);
    if (effect->duration > 0) {
        moments |= mask_of(MOMENT_REAPPLY) | mask_of(MOMENT_REMOVE);
    }
    if (effect->duration > 0 && effect->duration != TICK_NEVER) {
        moments |= mask_of(MOMENT_EXPIRE);
    }
    return effect->period > 0 ? moments | mask_of(MOMENT_PERIOD) : moments;
}

static bool compile_moments(const Compiler *compiler, Mask *on, Mask usual, Mask possible)
{
    if (*on & ~possible) {
        return fault_set(compiler->fault, "/on", "The moment \"%s\" never comes here.",
                         moment_names[mask_first(*on & ~possible)]);
    }
    if (!*on) {
        *on = usual;
    }
    return true;
}

static bool compile_module(const Compiler *compiler, KitEffect *effect, KitModule *module)
{
    const ModuleType *type = module->type;
    for (int i = 0; i < KIT_MAX_SETTINGS && type->settings[i].name; i++) {
        const char *field = type->settings[i].name;
        if (!resolve_one(compiler, field, KIT_ATTRIBUTE, &module->settings[i].attribute) ||
            !compile_tags(compiler, field, &module->settings[i].tags)) {
            return false;
        }
        if (type->settings[i].kind == SETTING_TAGS && module->settings[i].tags.count == 0) {
            fault_set(compiler->fault, "", "Name at least one tag.");
            return fault_within(compiler->fault, "/%s", field);
        }
    }
    const char *objection = type->objection ? type->objection(effect, module->settings) : NULL;
    if (objection) {
        return fault_set(compiler->fault, "", "%s", objection);
    }
    switch (type->role) {
    case MODULE_EXECUTOR:
        return compile_moments(compiler, &module->on, kit_usual_moments(effect),
                               moments_of(effect));
    case MODULE_CONDITION:
        return compile_moments(compiler, &module->on, MOMENTS_OF_LANDING,
                               MOMENTS_OF_LANDING & moments_of(effect));
    default:
        type->stack(&effect->stacking, module->settings);
        return true;
    }
}

static bool compile_modules(const Compiler *compiler, const char *field, KitEffect *effect,
                            KitModules modules)
{
    for (int i = 0; i < modules.count; i++) {
        if (!compile_module(compiler, effect, &modules.items[i])) {
            return fault_within(compiler->fault, "/%s/%d", field, i);
        }
    }
    return true;
}

static bool compile_trigger(const Compiler *compiler, const KitEffect *effect, KitTrigger *trigger)
{
    return compile_moments(compiler, &trigger->on, kit_usual_moments(effect), moments_of(effect)) &&
           resolve_all(compiler, "effects", KIT_EFFECT, trigger->effects) &&
           resolve_all(compiler, "abilities", KIT_ABILITY, trigger->abilities) &&
           resolve_all(compiler, "cues", KIT_CUE, trigger->cues);
}

/* The pointer to something of an effect that only a lasting one can have, or NULL. */
static const char *part_that_must_last(const Compiler *compiler, const KitEffect *effect)
{
    for (int i = 0; i < effect->modifier_count; i++) {
        if (effect->modifiers[i].lasting) {
            return region_format(compiler->region, "/modifiers/%d/lasting", i);
        }
    }
    if (effect->period > 0) {
        return "/period";
    }
    if (effect->tags.count) {
        return "/tags";
    }
    if (effect->stacking.limit > 1) {
        return "/max_stacks";
    }
    if (effect->stackers.count) {
        return "/stackers";
    }
    return effect->bar ? "/bar" : NULL;
}

static bool check_can_be_spent(const Compiler *compiler, const KitEffect *effect)
{
    for (int i = 0; i < effect->modifier_count; i++) {
        const KitModifier *modifier = &effect->modifiers[i];
        if (modifier->lasting && modifier->op == MODIFIER_ADD && modifier->value > 0) {
            return true;
        }
    }
    return fault_set(compiler->fault, "/ends_when_spent",
                     "Only a lasting modifier that adds can be spent, and this effect has none.");
}

static int weight_of(const KitEffect *effect)
{
    int weight = 1 + effect->modifier_count + effect->executors.count + effect->conditions.count +
                 effect->cues.count;
    for (int i = 0; i < effect->trigger_count; i++) {
        weight += 1 + effect->triggers[i].cues.count;
    }
    return weight;
}

static bool compile_effect(const Compiler *compiler, KitEffect *effect)
{
    const char *misplaced = effect->duration ? NULL : part_that_must_last(compiler, effect);
    if (misplaced) {
        return fault_set(compiler->fault, misplaced,
                         "An instant effect cannot have this. Give the effect \"seconds\", or make "
                         "it \"endless\".");
    }
    for (int i = 0; i < effect->modifier_count; i++) {
        KitModifier *modifier = &effect->modifiers[i];
        if (!modifier->lasting_given) {
            modifier->lasting = effect->duration > 0 && effect->period == 0;
        }
        if (!resolve_one(compiler, "attribute", KIT_ATTRIBUTE, &modifier->attribute)) {
            return fault_within(compiler->fault, "/modifiers/%d", i);
        }
    }
    for (int i = 0; i < effect->trigger_count; i++) {
        if (!compile_trigger(compiler, effect, &effect->triggers[i])) {
            return fault_within(compiler->fault, "/triggers/%d", i);
        }
    }
    if (effect->ends_when_spent && !check_can_be_spent(compiler, effect)) {
        return false;
    }
    effect->weight = weight_of(effect);
    return compile_tags(compiler, "tags", &effect->tags) &&
           resolve_all(compiler, "cues", KIT_CUE, effect->cues) &&
           compile_modules(compiler, "executors", effect, effect->executors) &&
           compile_modules(compiler, "conditions", effect, effect->conditions) &&
           compile_modules(compiler, "stackers", effect, effect->stackers);
}

static bool check_can_activate(const Compiler *compiler, const KitAbility *ability)
{
    Mask both = ability->required.with_parents & ability->blocked_by.mask;
    return !both || fault_set(compiler->fault, "/blocked_by",
                              "It requires \"%s\" too, so it could never be activated.",
                              compiler->kit->tags[mask_first(both)].name);
}

static bool compile_ability(const Compiler *compiler, KitAbility *ability)
{
    int dashes = 0;
    for (int i = 0; i < ability->action_count; i++) {
        KitAction *action = &ability->actions[i];
        if (action->type == ACTION_DASH && ++dashes > 1) {
            fault_set(compiler->fault, "", "A second dash would take the place of the first.");
            return fault_within(compiler->fault, "/actions/%d", i);
        }
        if (!resolve_all(compiler, "effects", KIT_EFFECT, action->effects) ||
            !resolve_one(compiler, "impact_cue", KIT_CUE, &action->impact_cue)) {
            return fault_within(compiler->fault, "/actions/%d", i);
        }
    }
    return compile_tags(compiler, "tags", &ability->tags) &&
           compile_tags(compiler, "requires", &ability->required) &&
           compile_tags(compiler, "blocked_by", &ability->blocked_by) &&
           check_can_activate(compiler, ability) &&
           compile_tags(compiler, "cancels", &ability->cancels) &&
           compile_tags(compiler, "blocks", &ability->blocks) &&
           resolve_amounts(compiler, "costs", ability->costs) &&
           resolve_all(compiler, "cast_cues", KIT_CUE, ability->cast_cues) &&
           resolve_all(compiler, "effects", KIT_EFFECT, ability->effects) &&
           resolve_all(compiler, "cues", KIT_CUE, ability->cues);
}

static bool compile_level(const Compiler *compiler, KitLevel *level, double previous)
{
    if (level->experience <= previous) {
        return fault_set(compiler->fault, "/experience",
                         "A level must take more experience than the one before it, %g.", previous);
    }
    return resolve_amounts(compiler, "raises", level->raises) &&
           resolve_all(compiler, "effects", KIT_EFFECT, level->effects) &&
           resolve_one(compiler, "cue", KIT_CUE, &level->cue);
}

static bool compile_experience(const Compiler *compiler, KitExperience *table)
{
    for (int i = 0; i < table->level_count; i++) {
        double previous = i > 0 ? table->levels[i - 1].experience : 0;
        if (!compile_level(compiler, &table->levels[i], previous)) {
            return fault_within(compiler->fault, "/experience/levels/%d", i);
        }
    }
    return resolve_one(compiler, "experience/cue", KIT_CUE, &table->cue);
}

static bool compile_parts(const Compiler *compiler)
{
    Kit *kit = compiler->kit;
    for (int i = 0; i < kit->attribute_count; i++) {
        if (!compile_attribute(compiler, i)) {
            return within_part(compiler, "attributes", kit->attributes[i].name);
        }
    }
    for (int i = 0; i < kit->effect_count; i++) {
        if (!compile_effect(compiler, &kit->effects[i])) {
            return within_part(compiler, "effects", kit->effects[i].name);
        }
    }
    for (int i = 0; i < kit->ability_count; i++) {
        if (!compile_ability(compiler, &kit->abilities[i])) {
            return within_part(compiler, "abilities", kit->abilities[i].name);
        }
    }
    for (int i = 0; i < kit->cue_count; i++) {
        if (!compile_tags(compiler, "blocked_by", &kit->cues[i].blocked_by) ||
            !compile_tags(compiler, "ended_by", &kit->cues[i].ended_by)) {
            return within_part(compiler, "cues", kit->cues[i].name);
        }
    }
    for (int i = 0; i < kit->pickup_count; i++) {
        if (!resolve_all(compiler, "effects", KIT_EFFECT, kit->pickups[i].effects)) {
            return within_part(compiler, "pickups", kit->pickups[i].name);
        }
    }
    return true;
}

bool kit_compile(Kit *kit, Region *region, Fault *fault)
{
    Compiler compiler = {kit, region, fault};
    kit->tags = REGION_ARRAY(region, KitTag, KIT_MAX_TAGS);
    /* Indices decide what goes first within a tick, and the order of JSON keys must not. */
    text_sort_named(kit->attributes, kit->attribute_count, sizeof(KitAttribute));
    text_sort_named(kit->effects, kit->effect_count, sizeof(KitEffect));
    text_sort_named(kit->abilities, kit->ability_count, sizeof(KitAbility));
    text_sort_named(kit->cues, kit->cue_count, sizeof(KitCue));
    text_sort_named(kit->pickups, kit->pickup_count, sizeof(KitPickup));
    for (int i = 0; i < kit->attribute_count; i++) {
        imply_bounds(kit, &kit->attributes[i]);
    }
    return compile_parts(&compiler) && compile_experience(&compiler, &kit->experience) &&
           resolve_all(&compiler, "slots", KIT_ABILITY, kit->slots) &&
           resolve_all(&compiler, "spawn_effects", KIT_EFFECT, kit->spawn_effects) &&
           kit_refuse_loops(kit, fault);
}
