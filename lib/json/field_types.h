/* What the macros of json/fields.h build. Tables include that header, not this one. */
#pragma once

#include <string.h>

#include "base/fault.h"
#include "base/region.h"
#include "json/writer.h"

typedef struct JsonField JsonField;

typedef struct {
    size_t size;
    const JsonField *fields;
    int field_count;
    /* Runs once the fields are read, for rules that span them, and may complete the object. Its
     * fault's pointer starts at this object, as "/bots". */
    bool (*check)(void *object, Region *region, Fault *fault);
    /* For a first look at an object whose full shape depends on one of its fields. */
    bool ignores_unknown;
} JsonShape;

/* Reads and writes a value that has several forms, such as a number or an object. A shape that is
 * only read needs no `encode`, and one that is only written no `decode`. */
typedef struct {
    bool (*decode)(const json_t *value, void *member, Region *region, Fault *fault);
    void (*encode)(JsonWriter *writer, const char *key, const void *member);
} JsonCodec;

typedef enum {
    JSON_KIND_BOOL,
    JSON_KIND_INT,
    JSON_KIND_INT64,
    JSON_KIND_UINT64,
    JSON_KIND_FLOAT,
    JSON_KIND_DOUBLE,
    JSON_KIND_SECONDS,
    JSON_KIND_VEC2,
    JSON_KIND_TEXT,
    JSON_KIND_NAME,
    JSON_KIND_IDENTIFIER,
    JSON_KIND_ENUM,
    JSON_KIND_FLAGS,
    JSON_KIND_OBJECT,
    JSON_KIND_MERGED,
    JSON_KIND_ARRAY,
    JSON_KIND_TUPLE,
    JSON_KIND_MAP,
    JSON_KIND_RAW,
    JSON_KIND_CUSTOM,
} JsonKind;

struct JsonField {
    JsonKind kind;
    const char *member_name;
    const char *key;
    size_t owner_size;
    size_t offset;
    size_t size;
    bool is_inline; /* The text or the items lie in the member, which is a C array. */

    bool required;
    bool writes_null;
    bool has_given;
    size_t given_offset;
    bool has_default;
    double default_number;
    const char *default_text;

    bool has_min;
    bool excludes_min;
    bool has_max;
    double min;
    double max;
    size_t min_length;
    size_t max_length;
    size_t min_count;
    size_t max_count;

    const char *const *names;
    int name_count;
    const JsonShape *shape;
    const JsonCodec *codec;
    const JsonField *item;
    const JsonField *item_key;
    size_t item_size;
    size_t count_offset;
};

static inline bool json_kind_is_text(JsonKind kind)
{
    return kind == JSON_KIND_TEXT || kind == JSON_KIND_NAME || kind == JSON_KIND_IDENTIFIER;
}

static inline const char *json_field_key(const JsonField *field)
{
    if (field->key) {
        return field->key;
    }
    const char *dot = strrchr(field->member_name, '.');
    return dot ? dot + 1 : field->member_name;
}

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type or a member cannot stand in brackets. */

#define JSON_MEMBER(Type, member) (((Type *)0)->member)
#define JSON_ITEM_TYPE(Type, member) __typeof__(JSON_MEMBER(Type, member)[0])
#define JSON_IS_INLINE(Type, member) \
    _Generic(&JSON_MEMBER(Type, member), JSON_ITEM_TYPE(Type, member) **: false, default: true)

/* Each of these compiles only for a member of the right type. */
#define JSON_OFFSET(Type, member, Expected) \
    _Generic(JSON_MEMBER(Type, member), Expected: offsetof(Type, member))
#define JSON_TEXT_OFFSET(Type, member) \
    _Generic(JSON_MEMBER(Type, member)[0], char: offsetof(Type, member))
#define JSON_INTEGER_OFFSET(Type, member) \
    _Generic(JSON_MEMBER(Type, member) | UINT64_C(0), uint64_t: offsetof(Type, member))

#define JSON_CHOICES(choices) .names = (choices), .name_count = COUNT_OF(choices)

#define JSON_ROW(KIND, Type, member, at, ...) \
    {.kind = JSON_KIND_##KIND, .member_name = #member, .owner_size = sizeof(Type), .offset = (at), \
     .size = sizeof(JSON_MEMBER(Type, member)), __VA_ARGS__}
#define JSON_TYPED_ROW(KIND, Expected, Type, member, ...) \
    JSON_ROW(KIND, Type, member, JSON_OFFSET(Type, member, Expected), __VA_ARGS__)
#define JSON_TEXT_ROW(KIND, Type, member, ...) \
    JSON_ROW(KIND, Type, member, JSON_TEXT_OFFSET(Type, member), \
             .is_inline = JSON_IS_INLINE(Type, member), __VA_ARGS__)
#define JSON_LIST_ROW(KIND, Type, member, ...) \
    JSON_ROW(KIND, Type, member, offsetof(Type, member), .is_inline = JSON_IS_INLINE(Type, member), \
             .item_size = sizeof(JSON_ITEM_TYPE(Type, member)), __VA_ARGS__)
#define JSON_ITEM(KIND, Type, ...) \
    {.kind = JSON_KIND_##KIND, .owner_size = sizeof(Type), .size = sizeof(Type), __VA_ARGS__}

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */
