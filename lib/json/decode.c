/* Walks a document along its field tables. The values at the leaves are read by scalars.c. */
#include "json/fields.h"

#include "json/names.h"
#include "json/scalars.h"

enum {
    MOST_ITEMS = 65536
};

bool json_wrong_type(const json_t *value, const char *expected, Fault *fault)
{
    static const char *const nouns[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    const char *found = value ? nouns[json_typeof(value)] : "nothing";
    return fault_set(fault, "", "Expected %s, but got %s.", expected, found);
}

const json_t *json_given(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool has_field(const JsonShape *shape, const char *key)
{
    for (int i = 0; i < shape->field_count; i++) {
        const JsonField *field = &shape->fields[i];
        if (field->kind == JSON_KIND_MERGED ? has_field(field->shape, key)
                                            : strcmp(json_field_key(field), key) == 0) {
            return true;
        }
    }
    return false;
}

static void offer_fields(const JsonShape *shape, NearestName *nearest)
{
    for (int i = 0; i < shape->field_count; i++) {
        const JsonField *field = &shape->fields[i];
        if (field->kind == JSON_KIND_MERGED) {
            offer_fields(field->shape, nearest);
        } else {
            nearest_name_offer(nearest, json_field_key(field));
        }
    }
}

static bool check_keys(const JsonShape *shape, const json_t *object, Fault *fault)
{
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        if (!has_field(shape, key)) {
            NearestName nearest = {.given = key};
            offer_fields(shape, &nearest);
            json_unknown_name(&nearest, "field", fault);
            return fault_within_key(fault, key);
        }
    }
    return true;
}

static void store_absent(const JsonField *field, char *owner)
{
    if (field->has_given) {
        *(bool *)(owner + field->given_offset) = false;
    }
    if (field->shape) {
        assert(field->shape->size == field->size);
        for (int i = 0; i < field->shape->field_count; i++) {
            store_absent(&field->shape->fields[i], owner + field->offset);
        }
    } else if (field->has_default) {
        json_store_default(field, owner + field->offset);
    }
}

static bool decode_member(const JsonField *field, const json_t *object, char *owner, Region *region,
                          Fault *fault)
{
    const char *key = json_field_key(field);
    const json_t *value = json_given(object, key);
    if (value) {
        return json_decode_field(field, value, owner, region, fault) ||
               fault_within_key(fault, key);
    }
    if (field->required) {
        fault_set(fault, "", "The field \"%s\" is required.", key);
        return fault_within_key(fault, key);
    }
    store_absent(field, owner);
    return true;
}

static bool decode_members(const JsonShape *shape, const json_t *object, char *owner,
                           Region *region, Fault *fault)
{
    for (int i = 0; i < shape->field_count; i++) {
        const JsonField *field = &shape->fields[i];
        assert(field->owner_size == shape->size);
        assert(!field->shape || field->shape->size == field->size);
        bool decoded =
            field->kind == JSON_KIND_MERGED
                ? decode_members(field->shape, object, owner + field->offset, region, fault)
                : decode_member(field, object, owner, region, fault);
        if (!decoded) {
            return false;
        }
    }
    return !shape->check || shape->check(owner, region, fault);
}

bool json_decode(const JsonShape *shape, const json_t *value, void *object, Region *region,
                 Fault *fault)
{
    if (!json_is_object(value)) {
        return json_wrong_type(value, "an object", fault);
    }
    /* Keys come first, since a mistyped one explains a required one that is missing. */
    return (shape->ignores_unknown || check_keys(shape, value, fault)) &&
           decode_members(shape, value, object, region, fault);
}

static bool check_count(const JsonField *field, size_t count, Fault *fault)
{
    size_t capacity = field->is_inline ? field->size / field->item_size : SIZE_MAX;
    size_t least = field->kind == JSON_KIND_TUPLE ? capacity : field->min_count;
    size_t most = field->max_count ? field->max_count : MOST_ITEMS;
    most = most < capacity ? most : capacity;
    if (count >= least && count <= most) {
        return true;
    }
    size_t limit = count < least ? least : most;
    const char *relation = count < least ? "at least" : "at most";
    return fault_set(fault, "", "Must have %s %zu item%s, but has %zu.",
                     least == most ? "exactly" : relation, limit, limit == 1 ? "" : "s", count);
}

/* Zeroed room for the items, with the owner's pointer and count set; NULL with a fault. */
static char *make_items(const JsonField *field, size_t count, char *owner, Region *region,
                        Fault *fault)
{
    assert(field->item->owner_size == field->item_size);
    assert(field->kind != JSON_KIND_TUPLE || field->is_inline);
    if (!check_count(field, count, fault)) {
        return NULL;
    }
    if (field->kind != JSON_KIND_TUPLE) {
        *(int *)(owner + field->count_offset) = (int)count;
    }
    if (field->is_inline) {
        return memset(owner + field->offset, 0, field->size);
    }
    char *items = region_alloc(region, count, field->item_size);
    memcpy(owner + field->offset, &items, sizeof items);
    return items;
}

static bool decode_array(const JsonField *field, const json_t *array, void *owner, Region *region,
                         Fault *fault)
{
    if (!json_is_array(array)) {
        return json_wrong_type(array, "an array", fault);
    }
    char *items = make_items(field, json_array_size(array), owner, region, fault);
    if (!items) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(array); i++) {
        void *item = items + i * field->item_size;
        if (!json_decode_field(field->item, json_array_get(array, i), item, region, fault)) {
            return fault_within(fault, "/%zu", i);
        }
    }
    return true;
}

static bool decode_map(const JsonField *field, const json_t *object, void *owner, Region *region,
                       Fault *fault)
{
    if (!json_is_object(object)) {
        return json_wrong_type(object, "an object", fault);
    }
    char *item = make_items(field, json_object_size(object), owner, region, fault);
    if (!item) {
        return false;
    }
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        if (!json_decode_map_key(field, key, item, region, fault) ||
            !json_decode_field(field->item, value, item, region, fault)) {
            return fault_within_key(fault, key);
        }
        item += field->item_size;
    }
    return true;
}

bool json_decode_field(const JsonField *field, const json_t *value, void *owner, Region *region,
                       Fault *fault)
{
    void *member = (char *)owner + field->offset;
    if (field->has_given) {
        *(bool *)((char *)owner + field->given_offset) = true;
    }
    switch (field->kind) {
    case JSON_KIND_OBJECT:
    case JSON_KIND_MERGED:
        assert(field->shape->size == field->size);
        return json_decode(field->shape, value, member, region, fault);
    case JSON_KIND_ARRAY:
    case JSON_KIND_TUPLE:
        return decode_array(field, value, owner, region, fault);
    case JSON_KIND_MAP:
        return decode_map(field, value, owner, region, fault);
    case JSON_KIND_RAW:
        *(const json_t **)member = value;
        return true;
    case JSON_KIND_CUSTOM:
        return field->codec->decode(value, member, region, fault);
    default:
        return json_decode_scalar(field, value, member, region, fault);
    }
}
