#include "gameplay/modules.h"

#include <math.h>

#include "gameplay/world.h"

const char *const party_names[] = {[PARTY_TARGET] = "target", [PARTY_SOURCE] = "source"};

static const char *const refresh_names[] = {
    [REFRESH_RESTART] = "restart",
    [REFRESH_EXTEND] = "extend",
    [REFRESH_KEEP] = "keep",
};

/* NULL for a source who is nobody, or whose life is over. */
static Actor *chosen_party(const Gameplay *world, const EffectRun *run, const KitSetting *party)
{
    return party->number == PARTY_SOURCE ? actor_of_source(world, run->source) : run->target;
}

static void restore_health(Gameplay *world, Actor *actor, double amount)
{
    attribute_change(world, actor, ATTRIBUTE_HEALTH, MODIFIER_ADD, amount, GAMEPLAY_NOBODY);
}

static void deal_damage(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    double amount = settings[0].number * run->strength;
    bool ignores_shield = settings[1].number != 0;
    double drain = settings[2].number;
    double lost = health_damage(world, run->source, run->target, amount, ignores_shield);
    Actor *source = actor_of_source(world, run->source);
    if (drain > 0 && source && source != run->target) {
        restore_health(world, source, lost * drain);
    }
}

static void heal(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    restore_health(world, run->target, settings[0].number * run->strength);
}

static void give_experience(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    experience_gain(world, run->target, settings[0].number * run->strength);
}

static void cleanse(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    effects_end_tagged(world, run->target, run->source.kit, &settings[0].tags);
}

static void interrupt(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    abilities_cancel_tagged(world, run->target, run->source.kit, &settings[0].tags);
}

static bool has_tags(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    const Actor *actor = chosen_party(world, run, &settings[1]);
    return actor && tags_has_all(world, actor, run->source.kit, &settings[0].tags);
}

static bool lacks_tags(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    const Actor *actor = chosen_party(world, run, &settings[1]);
    return !actor || !tags_has_any(world, actor, run->source.kit, &settings[0].tags);
}

static bool attribute_in_range(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    KitRef part = settings[0].attribute;
    double above = settings[1].number;
    double below = settings[2].number;
    KitRef whole = settings[3].attribute;
    const Actor *actor = chosen_party(world, run, &settings[4]);
    if (!actor) {
        return false;
    }
    double value = actor->attributes[attribute_id(world, run->source.kit, part)].current;
    if (whole.name) {
        double divisor = actor->attributes[attribute_id(world, run->source.kit, whole)].current;
        value = divisor == 0 ? 0 : value / divisor;
    }
    return value > above && value < below;
}

static bool by_chance(Gameplay *world, const EffectRun *run, const KitSetting *settings)
{
    (void)run;
    return random_chance(&world->random, (float)settings[0].number);
}

static void limit_stacks(Stacking *stacking, const KitSetting *settings)
{
    stacking->limit = (int)settings[0].number;
    stacking->refuses_when_full = true;
}

static void choose_refresh(Stacking *stacking, const KitSetting *settings)
{
    stacking->refresh = (Refresh)settings[0].number;
}

static void stack_per_source(Stacking *stacking, const KitSetting *settings)
{
    (void)settings;
    stacking->per_source = true;
}

static void stack_shared(Stacking *stacking, const KitSetting *settings)
{
    (void)settings;
    stacking->per_source = false;
}

static void decay_stacks(Stacking *stacking, const KitSetting *settings)
{
    (void)settings;
    stacking->decays = true;
}

static const char *object_to_range(const KitEffect *effect, const KitSetting *settings)
{
    (void)effect;
    double above = settings[1].number;
    double below = settings[2].number;
    if (above == -INFINITY && below == INFINITY) {
        return "Give \"above\", \"below\" or both.";
    }
    return above < below ? NULL
                         : "No value is both above and below these. Use two effects for either.";
}

static const char *object_to_decay(const KitEffect *effect, const KitSetting *settings)
{
    (void)settings;
    return effect->duration == TICK_NEVER
               ? "An endless effect's time never runs out, so it cannot decay."
               : NULL;
}

/* clang-format off */
#define AMOUNT {"amount", SETTING_NUMBER, .required = true, .max = KIT_MAX_VALUE}
#define TAGS {"tags", SETTING_TAGS, .required = true}
#define CHOICE(name, names) {name, SETTING_CHOICE, .choices = (names), .choice_count = COUNT_OF(names)}
#define OF CHOICE("of", party_names)
#define THRESHOLD(name, unset) \
    {name, SETTING_NUMBER, .fallback = (unset), .min = -KIT_MAX_VALUE, .max = KIT_MAX_VALUE}

const ModuleType module_types[] = {
    {"damage", MODULE_EXECUTOR, .execute = deal_damage,
     .settings = {AMOUNT,
                  {"ignores_shield", SETTING_FLAG, .fallback = false},
                  {"drain", SETTING_NUMBER, .max = 10}}},
    {"heal", MODULE_EXECUTOR, .execute = heal, .settings = {AMOUNT}},
    {"experience", MODULE_EXECUTOR, .execute = give_experience, .settings = {AMOUNT}},
    {"cleanse", MODULE_EXECUTOR, .execute = cleanse, .settings = {TAGS}, .ends_effects = true},
    {"interrupt", MODULE_EXECUTOR, .execute = interrupt, .settings = {TAGS}},

    {"has_tags", MODULE_CONDITION, .allows = has_tags, .settings = {TAGS, OF}},
    {"lacks_tags", MODULE_CONDITION, .allows = lacks_tags, .settings = {TAGS, OF}},
    {"attribute", MODULE_CONDITION, .allows = attribute_in_range, .objection = object_to_range,
     .settings = {{"attribute", SETTING_ATTRIBUTE, .required = true},
                  THRESHOLD("above", -INFINITY),
                  THRESHOLD("below", INFINITY),
                  {"share_of", SETTING_ATTRIBUTE, .required = false},
                  OF}},
    {"chance", MODULE_CONDITION, .allows = by_chance,
     .settings = {{"probability", SETTING_NUMBER, .required = true, .max = 1}}},

    {"limit", MODULE_STACKER, .stack = limit_stacks,
     .settings = {{"stacks", SETTING_INTEGER, .required = true, .min = 1, .max = KIT_MAX_STACKS}}},
    {"refresh", MODULE_STACKER, .stack = choose_refresh, .settings = {CHOICE("mode", refresh_names)}},
    {"per_source", MODULE_STACKER, .stack = stack_per_source},
    {"shared", MODULE_STACKER, .stack = stack_shared},
    {"decay", MODULE_STACKER, .stack = decay_stacks, .objection = object_to_decay},
};
/* clang-format on */

const int module_type_count = COUNT_OF(module_types);
