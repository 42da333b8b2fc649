/* New values for JSON. The schemas of api/ say which fields there are and where their limits lie,
 * so a field is fuzzed as soon as it is described. */
#include "base/embedded.h"
#include "mutation.h"

enum {
    MOST_DEPTH = 6
};

extern const EmbeddedFolder api_files;

static json_t *member_lists;  /* The `properties` of every schema. */
static json_t *named_schemas; /* By the name that ends a `$ref`. */

static void gather_schemas(json_t *value)
{
    if (json_object_size(json_object_get(value, "properties")) > 0) {
        json_array_append(member_lists, json_object_get(value, "properties"));
    }
    json_object_update_missing(named_schemas, json_object_get(value, "schemas"));
    json_object_update_missing(named_schemas, json_object_get(value, "$defs"));
    for (size_t i = 0; i < json_array_size(value); i++) {
        gather_schemas(json_array_get(value, i));
    }
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        gather_schemas(member);
    }
}

static void load_schemas(void)
{
    member_lists = json_array();
    named_schemas = json_object();
    for (size_t i = 0; i < api_files.count; i++) {
        json_t *file = json_loadb(api_files.files[i].data, api_files.files[i].size, 0, NULL);
        gather_schemas(file);
        json_decref(file);
    }
    REQUIRE(json_array_size(member_lists) > 0);
}

static json_t *pick_item(Inventor *inventor, const json_t *array)
{
    int count = (int)json_array_size(array);
    return count > 0 ? json_array_get(array, random_below(inventor->random, count)) : NULL;
}

const char *pick_key(json_t *object, Random *random)
{
    void *place = json_object_iter(object);
    for (int i = random_below(random, (int)json_object_size(object)); i > 0; i--) {
        place = json_object_iter_next(object, place);
    }
    return json_object_iter_key(place);
}

#define TEN(text) text text text text text text text text text text

const char *invent_word(Inventor *inventor)
{
    static const char *const odd_words[] = {
        "",
        " ",
        "a",
        "B c",
        "a/b~",
        "a.b",
        "%s%n",
        "\"\\\n",
        "${count}",
        "\x1B[2J",
        "\xC2\x9B",
        "\U0001F437",
        TEN("\u20AC\u00E9x"),
        TEN(TEN("\u20AC")),
        TEN(TEN("\u00E9")),
        TEN("abcdef") "abc",
        TEN("abcdef") "abcd",
    };
    const char *word = json_string_value(pick_item(inventor, inventor->words));
    return word && random_chance(inventor->random, 0.75f)
               ? word
               : odd_words[random_below(inventor->random, COUNT_OF(odd_words))];
}

static json_t *number_of(double number)
{
    bool is_whole = fabs(number) <= 0x1p53 && number == floor(number);
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *invent_number(Inventor *inventor)
{
    static const double numbers[] = {
        0,  1,  2,   3,   5,     0.5, 0.01, 1e-3,   1e-6,       1e-30,  1e-45, 1e-320, 10,
        32, 64, 100, 255, 65536, 1e4, 1e6,  0x1p31, 0x1p31 - 1, 0x1p53, 1e19,  3e38,   1e308,
    };
    double number = numbers[random_below(inventor->random, COUNT_OF(numbers))];
    return number_of(random_chance(inventor->random, 0.2f) ? -number : number);
}

json_t *invent_value(Inventor *inventor)
{
    switch (random_below(inventor->random, 8)) {
    case 0:
        return json_null();
    case 1:
        return json_boolean(random_chance(inventor->random, 0.5f));
    case 2:
        return json_array();
    case 3:
        return json_object();
    case 4:
    case 5:
        return json_string(invent_word(inventor));
    default:
        return invent_number(inventor);
    }
}

static json_t *invent_by_schema(Inventor *inventor, const json_t *schema, int depth);

static json_t *invent_limited_number(Inventor *inventor, const json_t *schema)
{
    static const char *const marks[] = {"minimum", "maximum", "default", "exclusiveMinimum"};
    int choice = random_below(inventor->random, COUNT_OF(marks) + 1);
    const json_t *mark =
        choice < (int)COUNT_OF(marks) ? json_object_get(schema, marks[choice]) : NULL;
    if (!json_is_number(mark)) {
        return invent_number(inventor);
    }
    double number = json_number_value(mark);
    return number_of(choice == COUNT_OF(marks) - 1 ? number + 1e-30 : number);
}

static json_t *invent_array(Inventor *inventor, const json_t *schema, int depth)
{
    json_t *array = json_array();
    int least = min_int((int)json_integer_value(json_object_get(schema, "minItems")), 32);
    for (int count = least > 1 ? least : 1 + random_below(inventor->random, 2); count > 0;
         count--) {
        json_array_append_new(array,
                              invent_by_schema(inventor, json_object_get(schema, "items"), depth));
    }
    return array;
}

static bool is_required(const json_t *schema, const char *key)
{
    const json_t *keys = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        if (strcmp(json_string_value(json_array_get(keys, i)), key) == 0) {
            return true;
        }
    }
    return false;
}

static json_t *invent_object(Inventor *inventor, const json_t *schema, int depth)
{
    json_t *object = json_object();
    const char *key;
    json_t *member;
    json_object_foreach (json_object_get(schema, "properties"), key, member) {
        if (is_required(schema, key) || random_chance(inventor->random, 0.2f)) {
            json_object_set_new(object, key, invent_by_schema(inventor, member, depth));
        }
    }
    const json_t *any_member = json_object_get(schema, "additionalProperties");
    if (json_is_object(any_member)) {
        key = invent_word(inventor);
        json_object_set_new(object, key, invent_by_schema(inventor, any_member, depth));
    }
    return object;
}

/* The schema that this one refers to, or one of those that it combines. NULL when it does neither.
 */
static const json_t *follow(Inventor *inventor, const json_t *schema)
{
    static const char *const combinations[] = {"oneOf", "anyOf", "allOf"};
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    if (reference && strrchr(reference, '/')) {
        return json_object_get(named_schemas, strrchr(reference, '/') + 1);
    }
    const json_t *chosen = NULL;
    for (size_t i = 0; i < COUNT_OF(combinations) && !chosen; i++) {
        chosen = pick_item(inventor, json_object_get(schema, combinations[i]));
    }
    return json_object_get(schema, "properties") ? NULL : chosen;
}

static json_t *invent_by_schema(Inventor *inventor, const json_t *schema, int depth)
{
    const json_t *other = follow(inventor, schema);
    if (other) {
        return invent_by_schema(inventor, other, depth);
    }
    const json_t *fixed = pick_item(inventor, json_object_get(schema, "enum"));
    fixed = fixed ? fixed : json_object_get(schema, "const");
    if (fixed) {
        return json_deep_copy(fixed);
    }
    const json_t *types = json_object_get(schema, "type");
    const char *type = json_string_value(json_is_array(types) ? pick_item(inventor, types) : types);
    if (!type || depth == MOST_DEPTH) {
        return invent_value(inventor);
    }
    if (strcmp(type, "object") == 0) {
        return invent_object(inventor, schema, depth + 1);
    }
    if (strcmp(type, "array") == 0) {
        return invent_array(inventor, schema, depth + 1);
    }
    if (strcmp(type, "string") == 0) {
        return json_string(invent_word(inventor));
    }
    return strcmp(type, "boolean") == 0 ? json_boolean(random_chance(inventor->random, 0.5f))
                                        : invent_limited_number(inventor, schema);
}

/* Of the lists that have the most of the object's keys, any one. */
static json_t *find_likeliest_list(Inventor *inventor, json_t *object)
{
    json_t *best = NULL;
    int most_shared = 0;
    int ties = 0;
    for (size_t i = 0; i < json_array_size(member_lists); i++) {
        json_t *list = json_array_get(member_lists, i);
        int shared = 0;
        const char *key;
        json_t *member;
        json_object_foreach (object, key, member) {
            shared += json_object_get(list, key) != NULL;
        }
        if (shared > most_shared) {
            most_shared = shared;
            ties = 0;
        }
        if (shared == most_shared && random_below(inventor->random, ++ties) == 0) {
            best = list;
        }
    }
    return best;
}

void invent_member(Inventor *inventor, json_t *object)
{
    if (!member_lists) {
        load_schemas();
    }
    json_t *list = find_likeliest_list(inventor, object);
    const char *key = pick_key(list, inventor->random);
    json_object_set_new(object, key, invent_by_schema(inventor, json_object_get(list, key), 0));
}
