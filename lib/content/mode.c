#include "content/mode.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "content/builtin.h"
#include "content/mode_fields.h"
#include "json/parse.h"
#include "json/version.h"

enum {
    MODE_VERSION = 1
};

const char *const mode_difficulty_names[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = "easy",
    [DIFFICULTY_NORMAL] = "normal",
    [DIFFICULTY_HARD] = "hard",
};

static const JsonField mode_fields[] = {
    FIELD_IDENTIFIER(ModeDocument, name),
    FIELD_NAME(ModeDocument, title),
    FIELD_TEXT(ModeDocument, description, LENGTH(0, 1000), DEFAULT_TEXT("")),
    FIELD_NAME(ModeDocument, base),
    FIELD_ENUM(ModeDocument, difficulty, mode_difficulty_names, DEFAULT(DIFFICULTY_NORMAL)),
    FIELD_MERGED(ModeDocument, rules, &mode_rules_shape),
};
static const JsonShape mode_shape = SHAPE(ModeDocument, mode_fields);

typedef struct {
    int version;
} Versioned;

static const JsonField version_fields[] = {FIELD_INT(Versioned, version, AT_LEAST(1))};
static const JsonShape version_shape = SHAPE(Versioned, version_fields, .ignores_unknown = true);

static bool check_version(const json_t *document, Region *region, Fault *fault)
{
    return json_check_version(document, "mode", MODE_VERSION, fault) &&
           json_decode(&version_shape, document, &(Versioned){0}, region, fault);
}

/* Objects merge, null keeps what is under it, and anything else replaces that. */
static void lay_over(json_t *under, const json_t *over)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)over, key, value) {
        json_t *present = json_object_get(under, key);
        if (json_is_object(present) && json_is_object(value)) {
            lay_over(present, value);
        } else if (!present || !json_is_null(value)) {
            json_object_set_new(under, key, json_deep_copy(value));
        }
    }
}

/* Lays the document over `whole`, after its base and that one's base. */
static bool flatten(json_t *whole, const json_t *document, Region *region, Fault *fault)
{
    const char *given = json_string_value(json_object_get(document, "base"));
    if (!given) {
        lay_over(whole, document);
        return true;
    }
    const char *known = builtin_resolve("modes", given, "built-in mode", region, fault);
    if (!known) {
        return fault_within(fault, "/base");
    }
    json_t *base = builtin_parse("modes", known);
    bool flattened = flatten(whole, base, region, fault);
    json_decref(base);
    json_object_del(whole, "title");
    json_object_del(whole, "description");
    lay_over(whole, document);
    json_object_set_new(whole, "base", json_string(known));
    return flattened;
}

bool mode_read(const json_t *document, const char *name, Region *region, ModeDocument *mode,
               Fault *fault)
{
    /* Beside the version, what a reply adds to a mode: so one can be sent back as it came. */
    static const char *const passed_over[] = {"version", "id", "builtin", "owner", "fingerprint"};
    json_t *whole = json_object();
    bool read = check_version(document, region, fault) && flatten(whole, document, region, fault);
    for (size_t i = 0; i < COUNT_OF(passed_over); i++) {
        json_object_del(whole, passed_over[i]);
    }
    if (name) {
        json_object_set_new(whole, "name", json_string(name));
    }
    *mode = (ModeDocument){.rules = mode_rules_start};
    read = read && json_decode(&mode_shape, whole, mode, region, fault);
    mode->title = mode->title ? mode->title : mode->name;
    json_decref(whole);
    return read;
}

bool mode_parse(Bytes text, Region *region, ModeDocument *mode, Fault *fault)
{
    json_t *document = json_parse(text, JSON_DEFAULT_DEPTH, fault);
    bool read = document && mode_read(document, NULL, region, mode, fault);
    json_decref(document);
    return read;
}

void mode_write_members(JsonWriter *writer, const ModeDocument *mode)
{
    json_write_int(writer, "version", MODE_VERSION);
    json_encode_members(writer, &mode_shape, mode);
}

void mode_write(JsonWriter *writer, const char *key, const ModeDocument *mode)
{
    json_begin_object(writer, key);
    mode_write_members(writer, mode);
    json_end_object(writer);
}

void mode_fingerprint(const Mode *rules, char fingerprint[MODE_FINGERPRINT_SIZE])
{
    Buffer text = {0};
    json_encode(&(JsonWriter){.buffer = &text}, NULL, &mode_rules_shape, rules);
    snprintf(fingerprint, MODE_FINGERPRINT_SIZE, "%016" PRIx64,
             hash_bytes(HASH_START, text.data, text.size));
    buffer_free(&text);
}

static pthread_once_t builtins_once = PTHREAD_ONCE_INIT;
static Region builtins_region;
static ModeList builtins;

static void read_builtins(void)
{
    BuiltinNames list = builtin_list("modes", &builtins_region);
    ModeDocument *modes = REGION_ARRAY(&builtins_region, ModeDocument, list.count);
    for (int i = 0; i < list.count; i++) {
        Fault fault;
        json_t *document = builtin_parse("modes", list.names[i]);
        if (!mode_read(document, list.names[i], &builtins_region, &modes[i], &fault)) {
            fprintf(stderr, "The built-in mode %s is wrong at \"%s\": %s\n", list.names[i],
                    fault.pointer, fault.detail);
            abort();
        }
        json_decref(document);
    }
    builtins = (ModeList){modes, list.count};
}

ModeList mode_builtins(void)
{
    pthread_once(&builtins_once, read_builtins);
    return builtins;
}

const ModeDocument *mode_find_builtin(const char *name)
{
    ModeList list = mode_builtins();
    for (int i = 0; i < list.count; i++) {
        if (text_same_name(list.items[i].name, name)) {
            return &list.items[i];
        }
    }
    return NULL;
}
