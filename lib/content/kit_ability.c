/* The abilities of a kit, with their actions and their hints for bots. */
#include "base/angle.h"
#include "content/kit_fields.h"

enum {
    LONGEST_RANGE = 200,
    USUAL_ASSIST_RANGE = 8,
};

static const char *const along_names[] = {
    [DASH_ALONG_AIM] = "aim",
    [DASH_ALONG_MOVEMENT] = "movement",
};

static const char *const affects_names[] = {
    [AFFECTS_ENEMIES] = "enemies",
    [AFFECTS_ALLIES] = "allies",
    [AFFECTS_BOTH] = "both",
};

static const char *const use_names[] = {
    [USE_ATTACK] = "attack", [USE_APPROACH] = "approach", [USE_ESCAPE] = "escape",
    [USE_DEFEND] = "defend", [USE_HEAL] = "heal",
};

#define ACTION_FIELDS                                                                              \
    FIELD_ENUM(KitAction, type, action_type_names),                                                \
        FIELD_CUSTOM(KitAction, effects, &kit_refs_codec),                                         \
        FIELD_CUSTOM(KitAction, impact_cue, &kit_ref_codec)

static const JsonField projectile_fields[] = {
    ACTION_FIELDS,
    FIELD_FLOAT(KitAction, projectile.speed, RANGE(1, 200), DEFAULT(24)),
    FIELD_FLOAT(KitAction, projectile.range, ABOVE(0), AT_MOST(LONGEST_RANGE), DEFAULT(20)),
    FIELD_FLOAT(KitAction, projectile.radius, RANGE(0.01f, 2), DEFAULT(0.15f)),
    FIELD_INT(KitAction, projectile.count, RANGE(1, 16), DEFAULT(1)),
    FIELD_FLOAT(KitAction, projectile.spread, RANGE(0, 360)),
    FIELD_FLOAT(KitAction, projectile.blast_radius, RANGE(0, 20)),
    FIELD_BOOL(KitAction, projectile.lobbed),
    FIELD_ENUM(KitAction, projectile.look, projectile_look_names),
    FIELD_CUSTOM(KitAction, projectile.color, &kit_color_codec),
};

static const JsonField dash_fields[] = {
    ACTION_FIELDS,
    FIELD_FLOAT(KitAction, dash.speed, RANGE(1, 60), DEFAULT(18)),
    FIELD_SECONDS(KitAction, dash.duration, KEY("seconds"), ABOVE(0), AT_MOST(5), DEFAULT(0.2)),
    FIELD_ENUM(KitAction, dash.along, along_names, DEFAULT(DASH_ALONG_AIM)),
    FIELD_FLOAT(KitAction, dash.reach, RANGE(0, 5), DEFAULT(0.3f)),
};

static const JsonField area_fields[] = {
    ACTION_FIELDS,
    FIELD_FLOAT(KitAction, area.radius, REQUIRED, ABOVE(0), AT_MOST(LONGEST_RANGE)),
    FIELD_FLOAT(KitAction, area.arc, ABOVE(0), AT_MOST(360), DEFAULT(360)),
    FIELD_ENUM(KitAction, area.affects, affects_names, DEFAULT(AFFECTS_ENEMIES)),
};

static const JsonShape action_shapes[] = {
    [ACTION_PROJECTILE] = SHAPE(KitAction, projectile_fields),
    [ACTION_DASH] = SHAPE(KitAction, dash_fields),
    [ACTION_AREA] = SHAPE(KitAction, area_fields),
};

static bool decode_action(const json_t *value, void *member, Region *region, Fault *fault)
{
    KitAction *action = member;
    int type = kit_read_type(value, action_type_names, COUNT_OF(action_type_names), region, fault);
    if (type == ACTION_PROJECTILE) {
        action->projectile.color = KIT_SIDE_COLOR;
    }
    if (type < 0 || !json_decode(&action_shapes[type], value, action, region, fault)) {
        return false;
    }
    if (type == ACTION_AREA) {
        action->area.arc = FULL_TURN * (action->area.arc / 360);
    } else if (type == ACTION_PROJECTILE) {
        action->projectile.spread *= RADIANS_PER_DEGREE;
        if (action->projectile.lobbed && action->projectile.blast_radius == 0) {
            return fault_set(fault, "/blast_radius",
                             "A lobbed projectile flies over everyone, so it needs a blast.");
        }
    }
    return true;
}

static const JsonCodec action_codec = {.decode = decode_action};

typedef struct {
    KitBotHint hint;
    float range[2];
} HintInput;

static const JsonField hint_fields[] = {
    FIELD_ENUM(HintInput, hint.use, use_names, REQUIRED),
    FIELD_TUPLE(HintInput, range, ITEM_FLOAT(RANGE(0, LONGEST_RANGE))),
    FIELD_INT(HintInput, hint.priority, RANGE(0, 100), DEFAULT(1)),
    FIELD_FLOAT(HintInput, hint.chance, RANGE(0, 1), DEFAULT(1)),
    FIELD_FLOAT(HintInput, hint.health_below, RANGE(0, 1), DEFAULT(1)),
};
static const JsonShape hint_shape = SHAPE(HintInput, hint_fields);

static bool decode_hint(const json_t *value, void *member, Region *region, Fault *fault)
{
    HintInput input = {.range = {0, LONGEST_RANGE}};
    if (!json_decode(&hint_shape, value, &input, region, fault)) {
        return false;
    }
    if (input.range[0] > input.range[1]) {
        return fault_set(fault, "/range", "A range is [nearest, farthest], in that order.");
    }
    KitBotHint *hint = REGION_NEW(region, KitBotHint);
    *hint = input.hint;
    hint->min_range = input.range[0];
    hint->max_range = input.range[1];
    *(KitBotHint **)member = hint;
    return true;
}

static const JsonCodec hint_codec = {.decode = decode_hint};

typedef struct {
    float range;
} Assist;

static const JsonField assist_fields[] = {
    FIELD_FLOAT(Assist, range, ABOVE(0), AT_MOST(LONGEST_RANGE), DEFAULT(USUAL_ASSIST_RANGE)),
};
static const JsonShape assist_shape = SHAPE(Assist, assist_fields);

static bool decode_assist(const json_t *value, void *member, Region *region, Fault *fault)
{
    Assist assist = {json_is_true(value) ? USUAL_ASSIST_RANGE : 0};
    if (!json_is_boolean(value) && !json_decode(&assist_shape, value, &assist, region, fault)) {
        return false;
    }
    *(float *)member = assist.range;
    return true;
}

static const JsonCodec assist_codec = {.decode = decode_assist};

static const JsonField ability_fields[] = {
    FIELD_CUSTOM(KitAbility, tags, &kit_tags_codec),
    FIELD_CUSTOM(KitAbility, required, &kit_tags_codec, KEY("requires")),
    FIELD_CUSTOM(KitAbility, blocked_by, &kit_tags_codec),
    FIELD_CUSTOM(KitAbility, cancels, &kit_tags_codec),
    FIELD_CUSTOM(KitAbility, blocks, &kit_tags_codec),
    FIELD_CUSTOM(KitAbility, costs, &kit_amounts_codec),
    FIELD_CUSTOM(KitAbility, cooldown, &kit_ticks_codec),
    FIELD_CUSTOM(KitAbility, cast, &kit_ticks_codec, KEY("cast_seconds")),
    FIELD_CUSTOM(KitAbility, duration, &kit_ticks_codec, KEY("seconds")),
    FIELD_CUSTOM(KitAbility, cast_cues, &kit_refs_codec),
    FIELD_CUSTOM(KitAbility, effects, &kit_refs_codec),
    FIELD_CUSTOM(KitAbility, cues, &kit_refs_codec),
    FIELD_ARRAY(KitAbility, actions, action_count, ITEM_CUSTOM(KitAction, &action_codec),
                KIT_LIST_COUNT),
    FIELD_CUSTOM(KitAbility, assist_range, &assist_codec, KEY("assist")),
    FIELD_CUSTOM(KitAbility, bot, &hint_codec),
};
static const JsonShape ability_shape = SHAPE(KitAbility, ability_fields);

static bool decode_ability(const json_t *value, void *member, Region *region, Fault *fault)
{
    KitAbility *ability = member;
    if (!json_decode(&ability_shape, value, ability, region, fault)) {
        return false;
    }
    for (int i = 0; i < ability->action_count; i++) {
        ability->actions[i].assist_range = ability->assist_range;
    }
    for (int i = 0; i < ability->costs.count; i++) {
        if (ability->costs.items[i].amount < 0) {
            fault_set(fault, "", "A cost cannot be negative. Give with an effect instead.");
            fault_within_key(fault, ability->costs.items[i].attribute.name);
            return fault_within(fault, "/costs");
        }
    }
    return true;
}

const JsonCodec kit_ability_codec = {.decode = decode_ability};
