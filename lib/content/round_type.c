#include "content/round_type.h"

#include "json/fields.h"
#include "json/names.h"

const RoundType *round_type_read_name(const char *name, Fault *fault)
{
    const RoundType *type = round_type_find(name);
    if (!type) {
        NearestName nearest = {.given = name};
        for (int i = 0; i < round_type_count; i++) {
            nearest_name_offer(&nearest, round_types[i]->name);
        }
        json_unknown_name(&nearest, "round type", fault);
    }
    return type;
}

/* ---- Descriptions ---- */

static const char *const score_kind_names[] = {
    [SCORE_COUNT] = "count",
    [SCORE_TICKS] = "seconds",
    [SCORE_FLAG] = "flag",
    [SCORE_NUMBER] = "number",
};

static const JsonField brief_fields[] = {
    FIELD_TEXT(RoundType, title),
    FIELD_TEXT(RoundType, summary),
    FIELD_FLAGS(RoundType, level_tags, level_tag_names),
};
static const JsonShape brief_shape = SHAPE(RoundType, brief_fields);

static const JsonField range_fields[] = {
    FIELD_INT(CountRange, min),
    FIELD_INT(CountRange, max),
};
static const JsonShape range_shape = SHAPE(CountRange, range_fields);

static const JsonField setting_fields[] = {
    FIELD_TEXT(RoundSetting, name),
    FIELD_TEXT(RoundSetting, description),
    FIELD_DOUBLE(RoundSetting, usual, KEY("default")),
    FIELD_DOUBLE(RoundSetting, min),
    FIELD_DOUBLE(RoundSetting, max),
    FIELD_BOOL(RoundSetting, is_integer, KEY("integer")),
};
static const JsonShape setting_shape = SHAPE(RoundSetting, setting_fields);

static const JsonField event_fields[] = {
    FIELD_TEXT(RoundEventName, name),
    FIELD_TEXT(RoundEventName, description),
};
static const JsonShape event_shape = SHAPE(RoundEventName, event_fields);

static const JsonField score_fields[] = {
    FIELD_TEXT(ScoreField, name),
    FIELD_ENUM(ScoreField, kind, score_kind_names),
};
static const JsonShape score_shape = SHAPE(ScoreField, score_fields);

static void write_rows(JsonWriter *writer, const char *key, const JsonShape *shape,
                       const void *rows, int count)
{
    json_begin_array(writer, key);
    for (int i = 0; i < count; i++) {
        json_encode(writer, NULL, shape, (const char *)rows + (size_t)i * shape->size);
    }
    json_end_array(writer);
}

void round_type_write_brief_members(JsonWriter *writer, const RoundType *type)
{
    json_encode_members(writer, &brief_shape, type);
}

void round_type_write(JsonWriter *writer, const char *key, const RoundType *type)
{
    json_begin_object(writer, key);
    json_write_text(writer, "name", type->name);
    round_type_write_brief_members(writer, type);
    json_write_double(writer, "seconds", type->seconds);
    json_write_double(writer, "respawn_seconds", type->respawn_seconds);
    json_encode(writer, "teams", &range_shape, &type->teams);
    write_rows(writer, "settings", &setting_shape, type->settings, round_type_setting_count(type));
    write_rows(writer, "events", &event_shape, type->events, round_type_event_count(type));
    write_rows(writer, "score_fields", &score_shape, type->score_fields,
               round_type_score_field_count(type));
    json_end_object(writer);
}

/* ---- Settings ---- */

typedef struct {
    double number;
    int whole;
} SettingValue;

static bool read_setting(const RoundSetting *setting, const json_t *value, double *number,
                         Region *region, Fault *fault)
{
    const JsonField as_number =
        FIELD_DOUBLE(SettingValue, number, RANGE(setting->min, setting->max));
    const JsonField as_whole = FIELD_INT(SettingValue, whole, RANGE(setting->min, setting->max));
    SettingValue read = {0};
    if (!json_decode_field(setting->is_integer ? &as_whole : &as_number, value, &read, region,
                           fault)) {
        return false;
    }
    /* Adding zero turns -0 into 0, which is how it would be written and read back. */
    *number = setting->is_integer ? read.whole : read.number + 0.0;
    return true;
}

bool round_settings_read(const json_t *object, RoundConfig *round, Region *region, Fault *fault)
{
    if (!json_is_object(object)) {
        return json_wrong_type(object, "an object", fault);
    }
    const RoundType *type = round->type;
    NameList known = NAME_LIST_OF(type->settings, round_type_setting_count(type), name);
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        int index = json_find_name(known, key, "setting", fault);
        if (index < 0 ||
            (!json_is_null(value) && !read_setting(&type->settings[index], value,
                                                   &round->settings[index], region, fault))) {
            return fault_within_key(fault, key);
        }
    }
    return true;
}

void round_settings_write(JsonWriter *writer, const char *key, const RoundConfig *round)
{
    json_begin_object(writer, key);
    for (int i = 0; i < round_type_setting_count(round->type); i++) {
        json_write_double(writer, round->type->settings[i].name, round->settings[i]);
    }
    json_end_object(writer);
}
