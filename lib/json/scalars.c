#include "json/scalars.h"

#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <stdio.h>

#include "base/unicode.h"
#include "json/fields.h"
#include "json/names.h"

enum {
    LONGEST_TEXT = 4096,
    LONGEST_NAME = 64,
    LONGEST_KEY = 255,
};

#define LARGEST_EXACT (INT64_C(1) << 53)

typedef struct {
    double min;
    double max;
    bool is_whole;
    const char *noun;
} NumberKind;

/* The limit on seconds leaves room to add a few durations within a Tick. */
static const NumberKind number_kinds[] = {
    [JSON_KIND_INT] = {INT_MIN, INT_MAX, true, "a whole number"},
    [JSON_KIND_INT64] = {-LARGEST_EXACT, LARGEST_EXACT, true, "a whole number"},
    [JSON_KIND_UINT64] = {0, LARGEST_EXACT, true, "a whole number"},
    [JSON_KIND_FLOAT] = {-FLT_MAX, FLT_MAX, false, "a number"},
    [JSON_KIND_VEC2] = {-FLT_MAX, FLT_MAX, false, "a number"},
    [JSON_KIND_DOUBLE] = {-DBL_MAX, DBL_MAX, false, "a number"},
    [JSON_KIND_SECONDS] = {0, 1e7, false, "a number of seconds"},
};

static void store_integer(void *member, size_t size, uint64_t value)
{
    if (size == sizeof(uint8_t)) {
        *(uint8_t *)member = (uint8_t)value;
    } else if (size == sizeof(uint16_t)) {
        *(uint16_t *)member = (uint16_t)value;
    } else if (size == sizeof(uint32_t)) {
        *(uint32_t *)member = (uint32_t)value;
    } else {
        *(uint64_t *)member = value;
    }
}

static void store_number(const JsonField *field, void *member, double number)
{
    if (field->kind == JSON_KIND_FLOAT) {
        *(float *)member = (float)number;
    } else if (field->kind == JSON_KIND_DOUBLE) {
        *(double *)member = number;
    } else if (field->kind == JSON_KIND_VEC2) {
        *(Vec2 *)member = (Vec2){(float)number, (float)number};
    } else if (field->kind == JSON_KIND_SECONDS) {
        Tick ticks = isinf(number) ? TICK_NEVER : ticks_from_seconds(number);
        *(Tick *)member = ticks == 0 && number > 0 && field->excludes_min ? 1 : ticks;
    } else {
        store_integer(member, field->size, (uint64_t)(int64_t)number);
    }
}

/* A limit written as 0.1f is not quite the 0.1 of a document, so floats compare as floats. */
static double as_stored(const JsonField *field, double number)
{
    bool is_float = field->kind == JSON_KIND_FLOAT || field->kind == JSON_KIND_VEC2;
    return is_float && fabs(number) <= FLT_MAX ? (float)number : number;
}

static bool refuse_number(const JsonField *field, const json_t *value, const char *relation,
                          double limit, Fault *fault)
{
    Buffer detail = {0};
    buffer_printf(&detail, "Must be %s ", relation);
    JsonWriter writer = {.buffer = &detail};
    if (number_kinds[field->kind].is_whole) {
        json_write_int(&writer, NULL, (int64_t)limit);
    } else if (limit == (float)limit) {
        json_write_float(&writer, NULL, (float)limit);
    } else {
        json_write_double(&writer, NULL, limit);
    }
    buffer_append_text(&detail, ", but is ");
    json_write_value(&(JsonWriter){.buffer = &detail}, NULL, value);
    fault_set(fault, "", "%s.", buffer_text(&detail));
    buffer_free(&detail);
    return false;
}

static bool check_number(const JsonField *field, const json_t *value, Fault *fault)
{
    const NumberKind *kind = &number_kinds[field->kind];
    if (!json_is_number(value)) {
        return json_wrong_type(value, kind->noun, fault);
    }
    double number = as_stored(field, json_number_value(value));
    if (kind->is_whole && number != floor(number)) {
        return fault_set(fault, "", "Expected a whole number, but got %.15g.", number);
    }
    double min = field->has_min ? as_stored(field, field->min) : kind->min;
    double max = field->has_max ? as_stored(field, field->max) : kind->max;
    /* As a double, the integer just past 2^53 would pass for 2^53. */
    json_int_t exact = kind->is_whole ? json_integer_value(value) : 0;
    if (number < min || (number == min && field->excludes_min) || exact < -LARGEST_EXACT) {
        return refuse_number(field, value, field->excludes_min ? "above" : "at least", min, fault);
    }
    if (number > max || exact > LARGEST_EXACT) {
        return refuse_number(field, value, "at most", max, fault);
    }
    return true;
}

static bool decode_vec2(const JsonField *field, const json_t *value, Vec2 *vector, Fault *fault)
{
    if (!json_is_array(value)) {
        return json_wrong_type(value, "[x, y]", fault);
    }
    if (json_array_size(value) != 2) {
        return fault_set(fault, "", "Must have 2 items, as [x, y], but has %zu.",
                         json_array_size(value));
    }
    for (int i = 0; i < 2; i++) {
        if (!check_number(field, json_array_get(value, i), fault)) {
            return fault_within(fault, "/%d", i);
        }
    }
    vector->x = (float)json_number_value(json_array_get(value, 0));
    vector->y = (float)json_number_value(json_array_get(value, 1));
    return true;
}

static bool check_string(const json_t *value, Fault *fault)
{
    if (!json_is_string(value)) {
        return json_wrong_type(value, "text", fault);
    }
    if (strlen(json_string_value(value)) != json_string_length(value)) {
        return fault_set(fault, "", "Text may not hold the character \\u0000.");
    }
    return true;
}

static bool check_name(const char *name, Fault *fault)
{
    if (name[strspn(name, " ")] == '\0') {
        return fault_set(fault, "", "A name may not be blank.");
    }
    for (const char *at = name; *at; at++) {
        if (unicode_control_size(at) > 0) {
            return fault_set(fault, "",
                             "A name may not hold a control character, such as a tab or a line "
                             "break.");
        }
    }
    return true;
}

static bool check_identifier(const char *name, Fault *fault)
{
    for (const char *at = name; *at; at++) {
        if (!isalnum((uint8_t)*at) && *at != '_' && *at != '-' && (*at != '.' || at == name)) {
            return fault_set(fault, "",
                             "May hold only the letters a to z in either case, digits, '_', '-', "
                             "and '.' after the first character.");
        }
    }
    return true;
}

static bool store_text(const JsonField *field, const char *text, size_t shortest, size_t longest,
                       void *member, Region *region, Fault *fault)
{
    size_t length = strlen(text);
    if (field->is_inline && longest >= field->size) {
        longest = field->size - 1;
    }
    if ((field->kind != JSON_KIND_TEXT && !check_name(text, fault)) ||
        (field->kind == JSON_KIND_IDENTIFIER && !check_identifier(text, fault))) {
        return false;
    }
    if (length < shortest || length > longest) {
        return fault_set(fault, "", "The length in bytes must be at %s %zu, but is %zu.",
                         length < shortest ? "least" : "most",
                         length < shortest ? shortest : longest, length);
    }
    if (field->is_inline) {
        memcpy(member, text, length + 1);
    } else {
        *(const char **)member = region_text(region, text);
    }
    return true;
}

static bool decode_text(const JsonField *field, const json_t *value, void *member, Region *region,
                        Fault *fault)
{
    size_t usual = field->kind == JSON_KIND_TEXT ? LONGEST_TEXT : LONGEST_NAME;
    size_t longest = field->max_length ? field->max_length : usual;
    return check_string(value, fault) &&
           store_text(field, json_string_value(value), field->min_length, longest, member, region,
                      fault);
}

bool json_decode_map_key(const JsonField *map, const char *key, void *item, Region *region,
                         Fault *fault)
{
    size_t longest = map->max_length ? map->max_length : LONGEST_KEY;
    void *member = (char *)item + map->item_key->offset;
    return store_text(map->item_key, key, map->min_length, longest, member, region, fault);
}

/* Follows a suggestion with every choice, when they all fit. */
static void list_choices(const JsonField *field, Fault *fault)
{
    Buffer detail = {0};
    buffer_append_text(&detail, fault->detail);
    const char *before = " The choices are ";
    for (int i = 0; i < field->name_count; i++) {
        if (field->names[i]) {
            buffer_printf(&detail, "%s%s", before, field->names[i]);
            before = ", ";
        }
    }
    if (detail.size + 1 < sizeof fault->detail) {
        fault_set(fault, "", "%s.", buffer_text(&detail));
    }
    buffer_free(&detail);
}

/* The index of the name, or -1 with a fault. */
static int find_choice(const JsonField *field, const json_t *value, Fault *fault)
{
    if (check_string(value, fault)) {
        NameList known = NAME_LIST(field->names, field->name_count);
        int index = json_find_name(known, json_string_value(value), "name", fault);
        if (index >= 0) {
            return index;
        }
    }
    list_choices(field, fault);
    return -1;
}

static bool decode_enum(const JsonField *field, const json_t *value, void *member, Fault *fault)
{
    int index = find_choice(field, value, fault);
    if (index >= 0) {
        store_integer(member, field->size, (uint64_t)index);
    }
    return index >= 0;
}

static bool decode_flags(const JsonField *field, const json_t *value, void *member, Fault *fault)
{
    assert((size_t)field->name_count <= field->size * CHAR_BIT);
    if (!json_is_array(value)) {
        return json_wrong_type(value, "an array of names", fault);
    }
    uint64_t flags = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        int index = find_choice(field, json_array_get(value, i), fault);
        if (index < 0) {
            return fault_within(fault, "/%zu", i);
        }
        flags |= UINT64_C(1) << index;
    }
    store_integer(member, field->size, flags);
    return true;
}

bool json_decode_scalar(const JsonField *field, const json_t *value, void *member, Region *region,
                        Fault *fault)
{
    if (json_kind_is_text(field->kind)) {
        return decode_text(field, value, member, region, fault);
    }
    switch (field->kind) {
    case JSON_KIND_BOOL:
        if (!json_is_boolean(value)) {
            return json_wrong_type(value, "true or false", fault);
        }
        *(bool *)member = json_is_true(value);
        return true;
    case JSON_KIND_VEC2:
        return decode_vec2(field, value, member, fault);
    case JSON_KIND_ENUM:
        return decode_enum(field, value, member, fault);
    case JSON_KIND_FLAGS:
        return decode_flags(field, value, member, fault);
    default:
        if (!check_number(field, value, fault)) {
            return false;
        }
        store_number(field, member, json_number_value(value));
        return true;
    }
}

void json_store_default(const JsonField *field, void *member)
{
    assert(json_kind_is_text(field->kind) == (field->default_text != NULL));
    assert(!field->item && !field->codec && field->kind != JSON_KIND_RAW);
    if (!field->default_text) {
        store_number(field, member, field->default_number);
    } else if (field->is_inline) {
        text_copy(member, field->size, field->default_text);
    } else {
        *(const char **)member = field->default_text;
    }
}
