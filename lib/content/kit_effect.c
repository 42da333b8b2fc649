/* The effects of a kit, with their modifiers, triggers and modules. */
#include "content/kit_fields.h"
#include "gameplay/modules.h"

static const JsonField modifier_fields[] = {
    FIELD_CUSTOM(KitModifier, attribute, &kit_ref_codec, REQUIRED),
    FIELD_ENUM(KitModifier, op, modifier_op_names, DEFAULT(MODIFIER_ADD)),
    FIELD_DOUBLE(KitModifier, value, REQUIRED, KIT_VALUE_RANGE),
    FIELD_BOOL(KitModifier, lasting, GIVEN(KitModifier, lasting_given)),
};
static const JsonShape modifier_shape = SHAPE(KitModifier, modifier_fields);

static const JsonField trigger_fields[] = {
    FIELD_FLAGS(KitTrigger, on, moment_names),
    FIELD_ENUM(KitTrigger, to, party_names, DEFAULT(PARTY_TARGET)),
    FIELD_CUSTOM(KitTrigger, effects, &kit_refs_codec),
    FIELD_CUSTOM(KitTrigger, abilities, &kit_refs_codec),
    FIELD_CUSTOM(KitTrigger, cues, &kit_refs_codec),
};
static const JsonShape trigger_shape = SHAPE(KitTrigger, trigger_fields);

/* ---- Modules: a field table is made from each one's description of its settings ---- */

typedef struct {
    int whole; /* Where an integer or a choice is read, as `flag` is for a flag. */
    bool flag;
    KitSetting setting;
} SettingInput;

typedef struct {
    const json_t *type;
    Mask on;
    SettingInput settings[KIT_MAX_SETTINGS];
} ModuleInput;

static const JsonField type_field = FIELD_RAW(ModuleInput, type);
static const JsonField on_field = FIELD_FLAGS(ModuleInput, on, moment_names);

static const JsonField first_setting_fields[] = {
    [SETTING_NUMBER] = FIELD_DOUBLE(ModuleInput, settings[0].setting.number, RANGE(0, 0)),
    [SETTING_INTEGER] = FIELD_INT(ModuleInput, settings[0].whole, RANGE(0, 0)),
    [SETTING_FLAG] = FIELD_BOOL(ModuleInput, settings[0].flag),
    [SETTING_CHOICE] = FIELD_ENUM(ModuleInput, settings[0].whole, party_names),
    [SETTING_ATTRIBUTE] = FIELD_CUSTOM(ModuleInput, settings[0].setting.attribute, &kit_ref_codec),
    [SETTING_TAGS] = FIELD_CUSTOM(ModuleInput, settings[0].setting.tags, &kit_tags_codec),
};

static JsonField setting_field(const ModuleSetting *setting, int index)
{
    JsonField field = first_setting_fields[setting->kind];
    field.offset += index * sizeof(SettingInput);
    field.key = setting->name;
    field.required = setting->required;
    field.has_default = !field.codec;
    field.default_number = setting->fallback;
    field.min = setting->min;
    field.max = setting->max;
    field.names = setting->choices;
    field.name_count = setting->choice_count;
    return field;
}

static const ModuleType *read_module_type(const json_t *value, ModuleRole role, Region *region,
                                          Fault *fault)
{
    const char **names = REGION_ARRAY(region, const char *, module_type_count);
    for (int i = 0; i < module_type_count; i++) {
        names[i] = module_types[i].role == role ? module_types[i].name : NULL;
    }
    int index = kit_read_type(value, names, module_type_count, region, fault);
    return index < 0 ? NULL : &module_types[index];
}

static bool decode_module(const json_t *value, ModuleRole role, KitModule *module, Region *region,
                          Fault *fault)
{
    const ModuleType *type = read_module_type(value, role, region, fault);
    if (!type) {
        return false;
    }
    JsonField fields[2 + KIT_MAX_SETTINGS] = {type_field, on_field};
    JsonShape shape = {.size = sizeof(ModuleInput), .fields = fields};
    shape.field_count = role == MODULE_STACKER ? 1 : 2;
    for (int i = 0; i < KIT_MAX_SETTINGS && type->settings[i].name; i++) {
        fields[shape.field_count++] = setting_field(&type->settings[i], i);
    }
    ModuleInput input = {0};
    if (!json_decode(&shape, value, &input, region, fault)) {
        return false;
    }
    module->type = type;
    module->on = input.on;
    for (int i = 0; i < KIT_MAX_SETTINGS; i++) {
        const SettingInput *read = &input.settings[i];
        module->settings[i] = read->setting;
        /* Only one of the three was read, and the others are zero. */
        module->settings[i].number += read->whole + read->flag;
    }
    return true;
}

static bool decode_executor(const json_t *value, void *member, Region *region, Fault *fault)
{
    return decode_module(value, MODULE_EXECUTOR, member, region, fault);
}

static bool decode_condition(const json_t *value, void *member, Region *region, Fault *fault)
{
    return decode_module(value, MODULE_CONDITION, member, region, fault);
}

static bool decode_stacker(const json_t *value, void *member, Region *region, Fault *fault)
{
    return decode_module(value, MODULE_STACKER, member, region, fault);
}

static const JsonCodec executor_codec = {.decode = decode_executor};
static const JsonCodec condition_codec = {.decode = decode_condition};
static const JsonCodec stacker_codec = {.decode = decode_stacker};

/* ---- The effect ---- */

static const JsonField bar_fields[] = {
    FIELD_NAME(KitBar, label),
    FIELD_CUSTOM(KitBar, color, &kit_color_codec),
    FIELD_BOOL(KitBar, harmful),
};
static const JsonShape bar_shape = SHAPE(KitBar, bar_fields);

static bool decode_bar(const json_t *value, void *member, Region *region, Fault *fault)
{
    KitBar *bar = REGION_NEW(region, KitBar);
    bar->color = KIT_SIDE_COLOR;
    *(KitBar **)member = bar;
    return json_decode(&bar_shape, value, bar, region, fault);
}

static const JsonCodec bar_codec = {.decode = decode_bar};

typedef struct {
    KitEffect effect;
    bool endless;
    double period;
} EffectInput;

#define MODULES(list, codec)                                                                       \
    FIELD_ARRAY(EffectInput, effect.list.items, effect.list.count, ITEM_CUSTOM(KitModule, codec),  \
                KEY(#list), KIT_LIST_COUNT)

static const JsonField effect_fields[] = {
    FIELD_CUSTOM(EffectInput, effect.duration, &kit_ticks_codec, KEY("seconds")),
    FIELD_BOOL(EffectInput, endless),
    FIELD_DOUBLE(EffectInput, period, RANGE(0, KIT_MAX_SECONDS)),
    FIELD_INT(EffectInput, effect.stacking.limit, KEY("max_stacks"), RANGE(1, KIT_MAX_STACKS),
              DEFAULT(1)),
    FIELD_BOOL(EffectInput, effect.ends_when_spent),
    FIELD_ARRAY(EffectInput, effect.modifiers, effect.modifier_count,
                ITEM_OBJECT(KitModifier, &modifier_shape), KIT_LIST_COUNT),
    FIELD_CUSTOM(EffectInput, effect.tags, &kit_tags_codec),
    FIELD_CUSTOM(EffectInput, effect.cues, &kit_refs_codec),
    FIELD_ARRAY(EffectInput, effect.triggers, effect.trigger_count,
                ITEM_OBJECT(KitTrigger, &trigger_shape), KIT_LIST_COUNT),
    MODULES(executors, &executor_codec),
    MODULES(conditions, &condition_codec),
    MODULES(stackers, &stacker_codec),
    FIELD_CUSTOM(EffectInput, effect.bar, &bar_codec),
};
static const JsonShape effect_shape = SHAPE(EffectInput, effect_fields);

static bool decode_effect(const json_t *value, void *member, Region *region, Fault *fault)
{
    KitEffect *effect = member;
    EffectInput input = {.effect.name = effect->name};
    if (!json_decode(&effect_shape, value, &input, region, fault)) {
        return false;
    }
    *effect = input.effect;
    if (input.endless && effect->duration > 0) {
        return fault_set(fault, "/seconds", "An endless effect has no \"seconds\".");
    }
    if (input.endless) {
        effect->duration = TICK_NEVER;
    }
    if (input.period > 0) {
        effect->period = fmax(input.period * TICKS_PER_SECOND, 1);
    }
    if (effect->bar && !effect->bar->label) {
        effect->bar->label = effect->name;
    }
    return true;
}

const JsonCodec kit_effect_codec = {.decode = decode_effect};
