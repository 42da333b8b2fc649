#include "content/kit_tidy.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

/* The fields whose text is a choice. An author may give a part one of these names, but the value of
 * a part is never text. */
static const char *const choice_keys[] = {
    "affects", "along", "clock", "lifetime", "look", "mode",   "of",
    "on",      "op",    "sound", "to",       "type", "unique", "use",
};

static bool is_choice_key(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(choice_keys); i++) {
        if (strcmp(choice_keys[i], key) == 0) {
            return true;
        }
    }
    return false;
}

static void write_choice(JsonWriter *writer, const char *key, const char *given)
{
    char usual[64];
    text_copy(usual, sizeof usual, given);
    for (char *letter = usual; *letter; letter++) {
        *letter = (char)(*letter == '-' || *letter == ' ' ? '_' : tolower((unsigned char)*letter));
    }
    json_write_text(writer, key, usual);
}

static void write_value(JsonWriter *writer, const char *key, const json_t *value, bool is_choice)
{
    if (json_is_object(value)) {
        kit_write_tidily(writer, key, value);
    } else if (json_is_array(value)) {
        json_begin_array(writer, key);
        for (size_t i = 0; i < json_array_size(value); i++) {
            write_value(writer, NULL, json_array_get(value, i), is_choice);
        }
        json_end_array(writer);
    } else if (is_choice && json_is_string(value)) {
        write_choice(writer, key, json_string_value(value));
    } else {
        json_write_value(writer, key, value);
    }
}

void kit_write_tidily(JsonWriter *writer, const char *key, const json_t *document)
{
    json_begin_object(writer, key);
    const char *name;
    const json_t *member;
    json_object_foreach ((json_t *)document, name, member) {
        if (!json_is_null(member)) {
            write_value(writer, name, member, is_choice_key(name));
        }
    }
    json_end_object(writer);
}
