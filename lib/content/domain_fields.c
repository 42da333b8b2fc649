/* Values, conditions, effects and ranges, each of which has several forms. */
#include "content/domain_fields.h"

#include "json/names.h"

/* ---- Values ---- */

static bool is_value(const json_t *value)
{
    return json_is_number(value) || json_is_boolean(value);
}

static bool decode_value(const json_t *value, void *member, Region *region, Fault *fault)
{
    static const JsonField number_item = ITEM_DOUBLE(RANGE(-GOAP_MAX_NUMBER, GOAP_MAX_NUMBER));
    if (!is_value(value)) {
        return json_wrong_type(value, "a number, true or false", fault);
    }
    double number = json_is_true(value);
    if (json_is_number(value) && !json_decode_field(&number_item, value, &number, region, fault)) {
        return false;
    }
    *(GoapValue *)member = goap_value(number);
    return true;
}

void domain_write_value(JsonWriter *writer, const char *key, GoapValue value)
{
    if (value % GOAP_ONE == 0) {
        json_write_int(writer, key, value / GOAP_ONE);
        return;
    }
    uint8_t digits[24];
    size_t first = sizeof digits;
    size_t end = sizeof digits;
    GoapValue rest = value < 0 ? -value : value;
    for (int place = -6; place <= 0 || rest > 0; place++, rest /= 10) {
        if (place == 0) {
            digits[--first] = '.';
        }
        digits[--first] = (uint8_t)('0' + rest % 10);
    }
    if (value < 0) {
        digits[--first] = '-';
    }
    while (digits[end - 1] == '0') {
        end--;
    }
    json_write_raw(writer, key, (Bytes){digits + first, end - first});
}

static void encode_value(JsonWriter *writer, const char *key, const void *member)
{
    domain_write_value(writer, key, *(const GoapValue *)member);
}

const JsonCodec domain_value_codec = {decode_value, encode_value};

/* ---- Conditions ---- */

const char *const domain_comparison_names[GOAP_COMPARISON_COUNT] = {
    [GOAP_EQUAL] = "==",   [GOAP_NOT_EQUAL] = "!=", [GOAP_BELOW] = "<",
    [GOAP_AT_MOST] = "<=", [GOAP_AT_LEAST] = ">=",  [GOAP_ABOVE] = ">",
};

typedef struct {
    const char *name;
    const json_t *test;
} Test;

typedef struct {
    Test *items;
    int count;
} Tests;

static const JsonField tests_field =
    FIELD_MAP(Tests, items, count, name, FIELD_RAW(Test, test), COUNT(0, GOAP_MAX_VARIABLES));

static bool decode_comparisons(const Test *test, GoapConditions *conditions, Region *region,
                               Fault *fault)
{
    if (json_object_size(test->test) == 0) {
        return fault_set(fault, "", "Give at least one of <, <=, ==, !=, >= and >.");
    }
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)test->test, key, value) {
        NameList known = NAME_LIST(domain_comparison_names, GOAP_COMPARISON_COUNT);
        int comparison = json_find_name(known, key, "comparison", fault);
        GoapCondition *condition = &conditions->items[conditions->count++];
        if (comparison < 0 || !decode_value(value, &condition->value, region, fault)) {
            return fault_within_key(fault, key);
        }
        condition->name = test->name;
        condition->comparison = (GoapComparison)comparison;
    }
    return true;
}

static bool decode_test(const Test *test, GoapConditions *conditions, Region *region, Fault *fault)
{
    if (json_is_object(test->test)) {
        return decode_comparisons(test, conditions, region, fault);
    }
    if (!is_value(test->test)) {
        return json_wrong_type(test->test, "a number, true, false or an object such as {\">\": 0}",
                               fault);
    }
    GoapCondition *condition = &conditions->items[conditions->count++];
    *condition = (GoapCondition){.name = test->name, .comparison = GOAP_EQUAL};
    return decode_value(test->test, &condition->value, region, fault);
}

static bool decode_conditions(const json_t *value, void *member, Region *region, Fault *fault)
{
    Tests tests = {0};
    if (!json_decode_field(&tests_field, value, &tests, region, fault)) {
        return false;
    }
    size_t total = 0;
    for (int i = 0; i < tests.count; i++) {
        total += json_is_object(tests.items[i].test) ? json_object_size(tests.items[i].test) : 1;
    }
    GoapConditions *conditions = member;
    *conditions = (GoapConditions){.items = REGION_ARRAY(region, GoapCondition, total)};
    for (int i = 0; i < tests.count; i++) {
        if (!decode_test(&tests.items[i], conditions, region, fault)) {
            return fault_within_key(fault, tests.items[i].name);
        }
    }
    return true;
}

/* The conditions on one variable stand together, as they were read. */
static void encode_conditions(JsonWriter *writer, const char *key, const void *member)
{
    const GoapConditions *conditions = member;
    json_begin_object(writer, key);
    for (int first = 0, end = 0; first < conditions->count; first = end) {
        const GoapCondition *items = conditions->items;
        while (end < conditions->count && items[end].variable == items[first].variable) {
            end++;
        }
        if (end == first + 1 && items[first].comparison == GOAP_EQUAL) {
            domain_write_value(writer, items[first].name, items[first].value);
            continue;
        }
        json_begin_object(writer, items[first].name);
        for (int i = first; i < end; i++) {
            domain_write_value(writer, domain_comparison_names[items[i].comparison],
                               items[i].value);
        }
        json_end_object(writer);
    }
    json_end_object(writer);
}

const JsonCodec domain_conditions_codec = {decode_conditions, encode_conditions};

/* ---- Effects ---- */

static const JsonField addition_fields[] = {
    FIELD_CUSTOM(GoapEffect, value, &domain_value_codec, KEY("add"), REQUIRED),
};
static const JsonShape addition_shape = SHAPE(GoapEffect, addition_fields);

static bool decode_effect(const json_t *value, void *member, Region *region, Fault *fault)
{
    GoapEffect *effect = member;
    if (is_value(value)) {
        return decode_value(value, &effect->value, region, fault);
    }
    if (!json_is_object(value)) {
        return json_wrong_type(value, "a number, true, false or {\"add\": N}", fault);
    }
    effect->adds = true;
    if (!json_decode(&addition_shape, value, effect, region, fault)) {
        return false;
    }
    if (effect->value == 0 && json_number_value(json_object_get(value, "add")) != 0) {
        return fault_set(fault, "/add",
                         "Values have six decimals, so this would add nothing. Use a larger unit.");
    }
    return true;
}

static void encode_effect(JsonWriter *writer, const char *key, const void *member)
{
    const GoapEffect *effect = member;
    if (effect->adds) {
        json_encode(writer, key, &addition_shape, effect);
    } else {
        domain_write_value(writer, key, effect->value);
    }
}

const JsonCodec domain_effect_codec = {decode_effect, encode_effect};

/* ---- Ranges ---- */

static bool decode_range(const json_t *value, void *member, Region *region, Fault *fault)
{
    if (!json_is_array(value)) {
        return json_wrong_type(value, "[low, high]", fault);
    }
    if (json_array_size(value) != 2) {
        return fault_set(fault, "", "Must have 2 items, as [low, high], but has %zu.",
                         json_array_size(value));
    }
    GoapValue ends[] = {-GOAP_UNBOUNDED, GOAP_UNBOUNDED};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const json_t *end = json_array_get(value, i);
        if (!json_is_null(end) && !decode_value(end, &ends[i], region, fault)) {
            return fault_within(fault, "/%zu", i);
        }
    }
    GoapVariable *variable = member;
    variable->has_range = true;
    variable->low = ends[0];
    variable->high = ends[1];
    return true;
}

static void encode_range(JsonWriter *writer, const char *key, const void *member)
{
    const GoapVariable *variable = member;
    const GoapValue ends[] = {variable->low, variable->high};
    json_begin_array(writer, key);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (ends[i] == -GOAP_UNBOUNDED || ends[i] == GOAP_UNBOUNDED) {
            json_write_null(writer, NULL);
        } else {
            domain_write_value(writer, NULL, ends[i]);
        }
    }
    json_end_array(writer);
}

const JsonCodec domain_range_codec = {decode_range, encode_range};
