/* Field tables. One table describes a JSON object and the struct that mirrors it, and gives
 * decoding, defaults, limits, error messages and encoding. Tables stand at file scope:
 *
 *     static const JsonField team_fields[] = {
 *         FIELD_NAME(Team, name, REQUIRED),
 *         FIELD_INT(Team, bots, RANGE(0, 64), DEFAULT(3)),
 *         FIELD_ENUM(Team, skill, skill_names, DEFAULT(SKILL_NORMAL)),
 *         FIELD_SECONDS(Team, respawn_ticks, KEY("respawn"), ABOVE(0), AT_MOST(60), DEFAULT(3)),
 *         FIELD_ARRAY(Team, players, player_count, ITEM_NAME(), COUNT(0, 64)),
 *     };
 *     static const JsonShape team_shape = SHAPE(Team, team_fields, .check = check_team);
 *
 * A row names the struct, the member, what its kind needs, and then any options. The key is the
 * member's name (the last part of `a.b`). A member of the wrong type does not compile; a shape or
 * an item of the wrong size asserts when it is first used. */
#pragma once

#include "base/fault.h"
#include "base/region.h"
#include "json/field_types.h"
#include "json/writer.h"

/* Fills `object`, which the caller has zeroed or given values of its own: a field that is absent
 * or null takes its DEFAULT, and without one keeps what it held. Text and arrays go in the region,
 * also on failure. The fault's pointer starts at `value`. */
bool json_decode(const JsonShape *shape, const json_t *value, void *object, Region *region,
                 Fault *fault);

/* Writes the object. It leaves out what decoding would not take back: a field whose GIVEN flag is
 * false, NULL text, an enumeration with no name, an empty array that may not be empty, and a
 * default that lies outside its own range. */
void json_encode(JsonWriter *writer, const char *key, const JsonShape *shape, const void *object);

/* The same without the braces, so that a caller can add members of its own. */
void json_encode_members(JsonWriter *writer, const JsonShape *shape, const void *object);

/* One value, by one row or ITEM, as a codec needs. `owner` is the row's struct, or the item. */
bool json_decode_field(const JsonField *field, const json_t *value, void *owner, Region *region,
                       Fault *fault);
void json_encode_field(JsonWriter *writer, const char *key, const JsonField *field,
                       const void *owner);

/* The member of that key, or NULL when it is absent or null, which mean the same in any document.
 */
const json_t *json_given(const json_t *object, const char *key);

/* Sets the fault to "Expected a number or an object, but got text." Returns false. */
bool json_wrong_type(const json_t *value, const char *expected, Fault *fault);

/* clang-format off */

/* Options follow the table: `.check` and `.ignores_unknown`. */
#define SHAPE(Type, table, ...) \
    {.size = sizeof(Type), .fields = (table), .field_count = COUNT_OF(table), __VA_ARGS__}

/* ---- Options of a row ---- */

#define REQUIRED           .required = true
#define KEY(text)          .key = (text)
/* For a number, a bool, an enumeration or flags; seconds are given as seconds. */
#define DEFAULT(number)    .has_default = true, .default_number = (number)
#define DEFAULT_TEXT(text) .has_default = true, .default_text = (text)
/* Limits of a number, or of both parts of a Vec2. */
#define AT_LEAST(number)   .has_min = true, .min = (number)
#define ABOVE(number)      AT_LEAST(number), .excludes_min = true
#define AT_MOST(number)    .has_max = true, .max = (number)
#define RANGE(low, high)   AT_LEAST(low), AT_MOST(high)
/* Bytes of text, or of a map's keys. */
#define LENGTH(low, high)  .min_length = (low), .max_length = (high)
/* Items of an array or a map that is given. Without it, 0 to 65,536. */
#define COUNT(low, high)   .min_count = (low), .max_count = (high)
/* A bool member that says whether the field was given. */
#define GIVEN(Type, flag)  .has_given = true, .given_offset = JSON_OFFSET(Type, flag, bool)
/* Encoding writes null where it would leave the field out. */
#define OR_NULL            .writes_null = true

/* ---- Rows for numbers ---- */

#define FIELD_BOOL(Type, member, ...)    JSON_TYPED_ROW(BOOL, bool, Type, member, __VA_ARGS__)
#define FIELD_INT(Type, member, ...)     JSON_TYPED_ROW(INT, int, Type, member, __VA_ARGS__)
/* Within 2^53 either side of zero, which every JSON reader keeps exact. */
#define FIELD_INT64(Type, member, ...)   JSON_TYPED_ROW(INT64, int64_t, Type, member, __VA_ARGS__)
#define FIELD_UINT64(Type, member, ...)  JSON_TYPED_ROW(UINT64, uint64_t, Type, member, __VA_ARGS__)
#define FIELD_FLOAT(Type, member, ...)   JSON_TYPED_ROW(FLOAT, float, Type, member, __VA_ARGS__)
#define FIELD_DOUBLE(Type, member, ...)  JSON_TYPED_ROW(DOUBLE, double, Type, member, __VA_ARGS__)
/* Seconds in JSON, from 0 to 10,000,000, and the nearest Tick in C. With ABOVE, at least one tick.
 * DEFAULT(INFINITY) is TICK_NEVER. */
#define FIELD_SECONDS(Type, member, ...) JSON_TYPED_ROW(SECONDS, Tick, Type, member, __VA_ARGS__)
/* [x, y] */
#define FIELD_VEC2(Type, member, ...)    JSON_TYPED_ROW(VEC2, Vec2, Type, member, __VA_ARGS__)

/* ---- Rows for text, in a `const char *` or a `char[N]` ---- */

/* Anything but NUL; up to 4,096 bytes unless LENGTH says otherwise. */
#define FIELD_TEXT(Type, member, ...)       JSON_TEXT_ROW(TEXT, Type, member, __VA_ARGS__)
/* Not blank, and no control characters; up to 64 bytes unless LENGTH says otherwise. */
#define FIELD_NAME(Type, member, ...)       JSON_TEXT_ROW(NAME, Type, member, __VA_ARGS__)
/* A name that is safe in a URL: ASCII letters, digits, '_', '-', and '.' after the first. */
#define FIELD_IDENTIFIER(Type, member, ...) JSON_TEXT_ROW(IDENTIFIER, Type, member, __VA_ARGS__)

/* ---- Rows for choices, in an enum or integer. `choices` is an array of names ---- */

/* One name; its index is stored. */
#define FIELD_ENUM(Type, member, choices, ...) \
    JSON_ROW(ENUM, Type, member, JSON_INTEGER_OFFSET(Type, member), JSON_CHOICES(choices), __VA_ARGS__)
/* An array of names; each sets the bit of its index. */
#define FIELD_FLAGS(Type, member, choices, ...) \
    JSON_ROW(FLAGS, Type, member, JSON_INTEGER_OFFSET(Type, member), JSON_CHOICES(choices), __VA_ARGS__)

/* ---- Rows for structure ---- */

/* A struct member. When it is absent, its fields take their defaults and no check runs. */
#define FIELD_OBJECT(Type, member, its_shape, ...) \
    JSON_ROW(OBJECT, Type, member, offsetof(Type, member), .shape = (its_shape), __VA_ARGS__)
/* A struct member whose fields stand in this JSON object, beside the others. */
#define FIELD_MERGED(Type, member, its_shape) \
    JSON_ROW(MERGED, Type, member, offsetof(Type, member), .shape = (its_shape))
/* A pointer or a C array, with an int count. `each` is an ITEM, or a row of the item's struct. */
#define FIELD_ARRAY(Type, member, count, each, ...) \
    JSON_LIST_ROW(ARRAY, Type, member, .count_offset = JSON_OFFSET(Type, count, int), \
                  .item = &(const JsonField)each, __VA_ARGS__)
/* A C array that is always full, such as `float position[3]`. */
#define FIELD_TUPLE(Type, member, each, ...) \
    JSON_LIST_ROW(TUPLE, Type, member, .item = &(const JsonField)each, __VA_ARGS__)
/* An object with free keys, as an array in document order. Each key is a name of up to 255 bytes,
 * and goes in the item's text member `name`. {"hunger": 8} is read by
 *     FIELD_MAP(State, variables, count, name, FIELD_DOUBLE(Variable, value)) */
#define FIELD_MAP(Type, member, count, name, each, ...) \
    JSON_LIST_ROW(MAP, Type, member, .count_offset = JSON_OFFSET(Type, count, int), \
                  .item_key = &(const JsonField)FIELD_NAME(JSON_ITEM_TYPE(Type, member), name), \
                  .item = &(const JsonField)each, __VA_ARGS__)
/* Any value, in a `const json_t *` that is borrowed from the document. */
#define FIELD_RAW(Type, member, ...) JSON_TYPED_ROW(RAW, const json_t *, Type, member, __VA_ARGS__)
/* A member of any type, read and written by a JsonCodec. */
#define FIELD_CUSTOM(Type, member, its_codec, ...) \
    JSON_ROW(CUSTOM, Type, member, offsetof(Type, member), .codec = (its_codec), __VA_ARGS__)

/* ---- Items, which take the same options ---- */

#define ITEM_INT(...)                     JSON_ITEM(INT, int, __VA_ARGS__)
#define ITEM_FLOAT(...)                   JSON_ITEM(FLOAT, float, __VA_ARGS__)
#define ITEM_DOUBLE(...)                  JSON_ITEM(DOUBLE, double, __VA_ARGS__)
#define ITEM_VEC2(...)                    JSON_ITEM(VEC2, Vec2, __VA_ARGS__)
#define ITEM_NAME(...)                    JSON_ITEM(NAME, const char *, __VA_ARGS__)
#define ITEM_IDENTIFIER(...)              JSON_ITEM(IDENTIFIER, const char *, __VA_ARGS__)
#define ITEM_RAW()                        JSON_ITEM(RAW, const json_t *, )
#define ITEM_ENUM(Type, choices)          JSON_ITEM(ENUM, Type, JSON_CHOICES(choices))
#define ITEM_OBJECT(Type, its_shape)      JSON_ITEM(OBJECT, Type, .shape = (its_shape))
#define ITEM_CUSTOM(Type, its_codec)      JSON_ITEM(CUSTOM, Type, .codec = (its_codec))

/* clang-format on */
