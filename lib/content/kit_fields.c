#include "content/kit_fields.h"

#include "content/color.h"

static const JsonField ref_field = FIELD_NAME(KitRef, name);

static const JsonField refs_field =
    FIELD_ARRAY(KitRefs, items, count, FIELD_NAME(KitRef, name), KIT_LIST_COUNT);

static const JsonField tags_field =
    FIELD_ARRAY(KitTags, names, count, ITEM_IDENTIFIER(), KIT_LIST_COUNT);

static const JsonField amounts_field =
    FIELD_MAP(KitAmounts, items, count, attribute.name,
              FIELD_DOUBLE(KitAmount, amount, KIT_VALUE_RANGE), KIT_LIST_COUNT, KIT_NAME_LENGTH);

static const JsonField seconds_item = ITEM_DOUBLE(RANGE(0, KIT_MAX_SECONDS));

static bool decode_ref(const json_t *value, void *member, Region *region, Fault *fault)
{
    return json_decode_field(&ref_field, value, member, region, fault);
}

static bool decode_refs(const json_t *value, void *member, Region *region, Fault *fault)
{
    return json_decode_field(&refs_field, value, member, region, fault);
}

static bool decode_tags(const json_t *value, void *member, Region *region, Fault *fault)
{
    return json_decode_field(&tags_field, value, member, region, fault);
}

static bool decode_amounts(const json_t *value, void *member, Region *region, Fault *fault)
{
    return json_decode_field(&amounts_field, value, member, region, fault);
}

static bool decode_color(const json_t *value, void *member, Region *region, Fault *fault)
{
    if (json_string_length(value) == strlen("side") &&
        strcmp(json_string_value(value), "side") == 0) {
        *(int32_t *)member = KIT_SIDE_COLOR;
        return true;
    }
    return color_codec.decode(value, member, region, fault) ||
           fault_set(fault, "", "Expected a colour such as \"#ff8800\", or \"side\".");
}

static bool decode_ticks(const json_t *value, void *member, Region *region, Fault *fault)
{
    double seconds = 0;
    if (!json_decode_field(&seconds_item, value, &seconds, region, fault)) {
        return false;
    }
    *(Tick *)member = max_int(ticks_from_seconds(seconds), seconds > 0);
    return true;
}

const JsonCodec kit_ref_codec = {.decode = decode_ref};
const JsonCodec kit_refs_codec = {.decode = decode_refs};
const JsonCodec kit_tags_codec = {.decode = decode_tags};
const JsonCodec kit_amounts_codec = {.decode = decode_amounts};
const JsonCodec kit_color_codec = {.decode = decode_color};
const JsonCodec kit_ticks_codec = {.decode = decode_ticks};

int kit_read_type(const json_t *object, const char *const *names, int count, Region *region,
                  Fault *fault)
{
    JsonField field =
        JSON_ITEM(ENUM, int, KEY("type"), REQUIRED, .names = names, .name_count = count);
    JsonShape shape = {sizeof(int), &field, 1, .ignores_unknown = true};
    int type = -1;
    return json_decode(&shape, object, &type, region, fault) ? type : -1;
}
