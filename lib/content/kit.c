#include "content/kit.h"

#include "content/builtin.h"
#include "content/kit_fields.h"
#include "content/tidy.h"
#include "json/version.h"

/* ---- Attributes ---- */

static const JsonField value_item = ITEM_DOUBLE(KIT_VALUE_RANGE);

static bool decode_bound(const json_t *value, void *member, Region *region, Fault *fault)
{
    KitBound *bound = member;
    bound->given = true;
    if (json_is_string(value)) {
        return kit_ref_codec.decode(value, &bound->attribute, region, fault);
    }
    if (!json_is_number(value)) {
        return json_wrong_type(value, "a number or the name of an attribute", fault);
    }
    return json_decode_field(&value_item, value, &bound->number, region, fault);
}

static const JsonCodec bound_codec = {.decode = decode_bound};

static const JsonField attribute_fields[] = {
    FIELD_DOUBLE(KitAttribute, base, KIT_VALUE_RANGE),
    FIELD_CUSTOM(KitAttribute, min, &bound_codec),
    FIELD_CUSTOM(KitAttribute, max, &bound_codec),
};
static const JsonShape attribute_shape = SHAPE(KitAttribute, attribute_fields);

static bool decode_attribute(const json_t *value, void *member, Region *region, Fault *fault)
{
    KitAttribute *attribute = member;
    if (json_is_number(value)) {
        return json_decode_field(&value_item, value, &attribute->base, region, fault);
    }
    if (!json_is_object(value)) {
        return json_wrong_type(value, "a number or an object", fault);
    }
    if (!json_decode(&attribute_shape, value, attribute, region, fault)) {
        return false;
    }
    attribute->starts_full =
        attribute->max.given && !json_is_number(json_object_get(value, "base"));
    return true;
}

static const JsonCodec attribute_codec = {.decode = decode_attribute};

/* ---- Cues ---- */

static const char *const unique_names[] = {
    [CUE_UNIQUE_NONE] = "none",
    [CUE_UNIQUE_ACTOR] = "actor",
    [CUE_UNIQUE_GLOBAL] = "global",
};

static const char *const lifetime_names[] = {
    [CUE_LIFETIME_OWN] = "own",
    [CUE_LIFETIME_ACTIVATOR] = "activator",
};

static const JsonField cue_fields[] = {
    FIELD_ENUM(KitCue, look, cue_look_names, DEFAULT(CUE_LOOK_BURST)),
    FIELD_CUSTOM(KitCue, color, &kit_color_codec),
    FIELD_FLOAT(KitCue, size, ABOVE(0), AT_MOST(50), DEFAULT(1)),
    FIELD_NAME(KitCue, text),
    FIELD_ENUM(KitCue, sound, cue_sound_names, DEFAULT(CUE_SOUND_NONE)),
    FIELD_SECONDS(KitCue, duration, KEY("seconds"), ABOVE(0), AT_MOST(600), DEFAULT(0.4)),
    FIELD_CUSTOM(KitCue, delay, &kit_ticks_codec),
    FIELD_ENUM(KitCue, clock, cue_clock_names, DEFAULT(CUE_CLOCK_GAME)),
    FIELD_ENUM(KitCue, unique, unique_names, DEFAULT(CUE_UNIQUE_NONE)),
    FIELD_ENUM(KitCue, lifetime, lifetime_names, DEFAULT(CUE_LIFETIME_OWN)),
    FIELD_CUSTOM(KitCue, blocked_by, &kit_tags_codec),
    FIELD_CUSTOM(KitCue, ended_by, &kit_tags_codec),
};
static const JsonShape cue_shape = SHAPE(KitCue, cue_fields);

static bool decode_cue(const json_t *value, void *member, Region *region, Fault *fault)
{
    KitCue *cue = member;
    cue->color = KIT_SIDE_COLOR;
    if (!json_decode(&cue_shape, value, cue, region, fault)) {
        return false;
    }
    if (cue->look == CUE_LOOK_TEXT && !cue->text) {
        return fault_set(fault, "/text", "A cue with the look \"text\" needs a text to show.");
    }
    return cue->look == CUE_LOOK_TEXT || !cue->text ||
           fault_set(fault, "/look", "Only a cue with the look \"text\" shows its text.");
}

static const JsonCodec cue_codec = {.decode = decode_cue};

/* ---- The whole ---- */

static const JsonField pickup_fields[] = {
    FIELD_CUSTOM(KitPickup, effects, &kit_refs_codec, REQUIRED),
    FIELD_SECONDS(KitPickup, respawn, KEY("respawn_seconds"), ABOVE(0), AT_MOST(KIT_MAX_SECONDS),
                  DEFAULT(15)),
};
static const JsonShape pickup_shape = SHAPE(KitPickup, pickup_fields);

static const JsonField level_fields[] = {
    FIELD_DOUBLE(KitLevel, experience, REQUIRED, ABOVE(0), AT_MOST(KIT_MAX_VALUE)),
    FIELD_CUSTOM(KitLevel, raises, &kit_amounts_codec),
    FIELD_CUSTOM(KitLevel, effects, &kit_refs_codec),
    FIELD_CUSTOM(KitLevel, cue, &kit_ref_codec),
};
static const JsonShape level_shape = SHAPE(KitLevel, level_fields);

static const JsonField experience_fields[] = {
    FIELD_DOUBLE(KitExperience, per_kill, RANGE(0, KIT_MAX_VALUE)),
    FIELD_DOUBLE(KitExperience, per_damage, RANGE(0, KIT_MAX_VALUE)),
    FIELD_CUSTOM(KitExperience, cue, &kit_ref_codec),
    FIELD_ARRAY(KitExperience, levels, level_count, ITEM_OBJECT(KitLevel, &level_shape),
                COUNT(0, KIT_MAX_LEVELS)),
};
static const JsonShape experience_shape = SHAPE(KitExperience, experience_fields);

static const JsonField kit_fields[] = {
    FIELD_INT(Kit, version, RANGE(1, KIT_VERSION), DEFAULT(1)),
    FIELD_TEXT(Kit, description, LENGTH(0, 1000)),
    FIELD_MAP(Kit, attributes, attribute_count, name, ITEM_CUSTOM(KitAttribute, &attribute_codec),
              COUNT(0, KIT_MAX_ATTRIBUTES), KIT_NAME_LENGTH),
    FIELD_MAP(Kit, effects, effect_count, name, ITEM_CUSTOM(KitEffect, &kit_effect_codec),
              COUNT(0, KIT_MAX_EFFECTS), KIT_NAME_LENGTH),
    FIELD_MAP(Kit, abilities, ability_count, name, ITEM_CUSTOM(KitAbility, &kit_ability_codec),
              COUNT(0, KIT_MAX_ABILITIES), KIT_NAME_LENGTH),
    FIELD_MAP(Kit, cues, cue_count, name, ITEM_CUSTOM(KitCue, &cue_codec), COUNT(0, KIT_MAX_CUES),
              KIT_NAME_LENGTH),
    FIELD_MAP(Kit, pickups, pickup_count, name, ITEM_OBJECT(KitPickup, &pickup_shape),
              COUNT(0, KIT_MAX_PICKUPS), KIT_NAME_LENGTH),
    FIELD_ARRAY(Kit, slots.items, slots.count, FIELD_NAME(KitRef, name), KEY("slots"),
                COUNT(0, KIT_MAX_SLOTS)),
    FIELD_CUSTOM(Kit, spawn_effects, &kit_refs_codec),
    FIELD_TUPLE(Kit, lock_anchor, ITEM_FLOAT(RANGE(-4, 4))),
    FIELD_OBJECT(Kit, experience, &experience_shape),
};

static bool compile(void *kit, Region *region, Fault *fault)
{
    return kit_compile(kit, region, fault);
}

const JsonShape kit_shape = SHAPE(Kit, kit_fields, .check = compile);

bool kit_read(const json_t *document, Region *region, Kit *kit, Fault *fault)
{
    *kit = (Kit){0};
    return json_check_version(document, "kit", KIT_VERSION, fault) &&
           json_decode(&kit_shape, document, kit, region, fault);
}

bool kit_read_builtin(const char *name, Region *region, Kit *kit, Fault *fault)
{
    const char *known = builtin_resolve("kits", name, "kit", region, fault);
    json_t *document = known ? builtin_parse("kits", known) : NULL;
    bool is_read = document && kit_read(document, region, kit, fault);
    json_decref(document);
    return is_read;
}

/* The fields whose text is a choice. An author may give a part one of these names, but the value of
 * a part is never text. */
static const char *const choice_keys[] = {
    "affects", "along", "clock", "lifetime", "look",   "mode", "of", "on",
    "op",      "sound", "to",    "type",     "unique", "use",  NULL,
};

void kit_write(JsonWriter *writer, const char *key, const json_t *document)
{
    tidy_write(writer, key, document, choice_keys);
}
