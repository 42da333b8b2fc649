/* Writes a struct along its field tables. */
#include "json/fields.h"

static uint64_t load_integer(const void *member, size_t size)
{
    if (size == sizeof(uint8_t)) {
        return *(const uint8_t *)member;
    }
    if (size == sizeof(uint16_t)) {
        return *(const uint16_t *)member;
    }
    return size == sizeof(uint32_t) ? *(const uint32_t *)member : *(const uint64_t *)member;
}

/* The text or the items of a member, which either holds them or points to them. */
static const char *load_contents(const JsonField *field, const char *owner)
{
    const char *contents = owner + field->offset;
    if (!field->is_inline) {
        memcpy(&contents, owner + field->offset, sizeof contents);
    }
    return contents;
}

static size_t load_count(const JsonField *field, const char *owner)
{
    if (field->kind == JSON_KIND_TUPLE) {
        return field->size / field->item_size;
    }
    return (size_t)(*(const int *)(owner + field->count_offset));
}

static const char *load_choice(const JsonField *field, const void *member)
{
    uint64_t index = load_integer(member, field->size);
    return index < (uint64_t)field->name_count ? field->names[index] : NULL;
}

/* A default outside the range, such as 0 or -1, is how a struct says "none". */
static bool means_none(const JsonField *field, double number)
{
    bool too_low = number < field->min || (number == field->min && field->excludes_min);
    bool outside = (field->has_min && too_low) || (field->has_max && number > field->max);
    return outside && number == field->default_number;
}

static bool is_absent(const JsonField *field, const char *owner)
{
    const void *member = owner + field->offset;
    if (field->has_given) {
        return !*(const bool *)(owner + field->given_offset);
    }
    switch (field->kind) {
    case JSON_KIND_INT:
        return means_none(field, *(const int *)member);
    case JSON_KIND_INT64:
    case JSON_KIND_UINT64:
        return means_none(field, (double)*(const int64_t *)member);
    case JSON_KIND_FLOAT:
        return means_none(field, *(const float *)member);
    case JSON_KIND_DOUBLE:
        return means_none(field, *(const double *)member);
    case JSON_KIND_SECONDS:
        return *(const Tick *)member == TICK_NEVER ||
               means_none(field, ticks_to_seconds(*(const Tick *)member));
    case JSON_KIND_VEC2:
        return means_none(field, ((const Vec2 *)member)->x);
    case JSON_KIND_TEXT:
    case JSON_KIND_NAME:
    case JSON_KIND_IDENTIFIER: {
        const char *text = load_contents(field, owner);
        bool may_be_empty = field->kind == JSON_KIND_TEXT && field->min_length == 0;
        return !text || (!*text && !may_be_empty);
    }
    case JSON_KIND_ENUM:
        return !load_choice(field, member);
    case JSON_KIND_ARRAY:
    case JSON_KIND_MAP:
        return load_count(field, owner) == 0 && field->min_count > 0;
    case JSON_KIND_RAW:
        return !*(const json_t *const *)member;
    default:
        return false;
    }
}

static void encode_flags(JsonWriter *writer, const char *key, const JsonField *field,
                         uint64_t flags)
{
    json_begin_array(writer, key);
    for (int i = 0; i < field->name_count; i++) {
        if ((flags >> i & 1) && field->names[i]) {
            json_write_text(writer, NULL, field->names[i]);
        }
    }
    json_end_array(writer);
}

static void encode_items(JsonWriter *writer, const JsonField *field, const char *owner)
{
    assert(field->item->owner_size == field->item_size);
    const char *items = load_contents(field, owner);
    for (size_t i = 0; i < load_count(field, owner); i++) {
        const char *item = items + i * field->item_size;
        const char *key = field->item_key ? load_contents(field->item_key, item) : NULL;
        json_encode_field(writer, key, field->item, item);
    }
}

void json_encode_field(JsonWriter *writer, const char *key, const JsonField *field,
                       const void *owner)
{
    const void *member = (const char *)owner + field->offset;
    switch (field->kind) {
    case JSON_KIND_BOOL:
        json_write_bool(writer, key, *(const bool *)member);
        break;
    case JSON_KIND_INT:
        json_write_int(writer, key, *(const int *)member);
        break;
    case JSON_KIND_INT64:
    case JSON_KIND_UINT64:
        json_write_int(writer, key, *(const int64_t *)member);
        break;
    case JSON_KIND_FLOAT:
        json_write_float(writer, key, *(const float *)member);
        break;
    case JSON_KIND_DOUBLE:
        json_write_double(writer, key, *(const double *)member);
        break;
    case JSON_KIND_SECONDS:
        json_write_seconds(writer, key, *(const Tick *)member);
        break;
    case JSON_KIND_VEC2:
        json_write_vec2(writer, key, *(const Vec2 *)member);
        break;
    case JSON_KIND_TEXT:
    case JSON_KIND_NAME:
    case JSON_KIND_IDENTIFIER:
        json_write_text(writer, key, load_contents(field, owner));
        break;
    case JSON_KIND_ENUM:
        json_write_text(writer, key, load_choice(field, member));
        break;
    case JSON_KIND_FLAGS:
        encode_flags(writer, key, field, load_integer(member, field->size));
        break;
    case JSON_KIND_OBJECT:
    case JSON_KIND_MERGED:
        json_encode(writer, key, field->shape, member);
        break;
    case JSON_KIND_ARRAY:
    case JSON_KIND_TUPLE:
        json_begin_array(writer, key);
        encode_items(writer, field, owner);
        json_end_array(writer);
        break;
    case JSON_KIND_MAP:
        json_begin_object(writer, key);
        encode_items(writer, field, owner);
        json_end_object(writer);
        break;
    case JSON_KIND_RAW:
        json_write_value(writer, key, *(const json_t *const *)member);
        break;
    case JSON_KIND_CUSTOM:
        field->codec->encode(writer, key, member);
        break;
    }
}

void json_encode_members(JsonWriter *writer, const JsonShape *shape, const void *object)
{
    for (int i = 0; i < shape->field_count; i++) {
        const JsonField *field = &shape->fields[i];
        assert(field->owner_size == shape->size);
        assert(!field->shape || field->shape->size == field->size);
        if (field->kind == JSON_KIND_MERGED) {
            json_encode_members(writer, field->shape, (const char *)object + field->offset);
        } else if (!is_absent(field, object)) {
            json_encode_field(writer, json_field_key(field), field, object);
        } else if (field->writes_null) {
            json_write_null(writer, json_field_key(field));
        }
    }
}

void json_encode(JsonWriter *writer, const char *key, const JsonShape *shape, const void *object)
{
    json_begin_object(writer, key);
    json_encode_members(writer, shape, object);
    json_end_object(writer);
}
