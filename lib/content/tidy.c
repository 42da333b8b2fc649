#include "content/tidy.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static bool is_choice_key(const char *key, const char *const *choice_keys)
{
    for (size_t i = 0; choice_keys[i]; i++) {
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

static void write_value(JsonWriter *writer, const char *key, const json_t *value, bool is_choice,
                        const char *const *choice_keys)
{
    if (json_is_object(value)) {
        tidy_write(writer, key, value, choice_keys);
    } else if (json_is_array(value)) {
        json_begin_array(writer, key);
        for (size_t i = 0; i < json_array_size(value); i++) {
            write_value(writer, NULL, json_array_get(value, i), is_choice, choice_keys);
        }
        json_end_array(writer);
    } else if (is_choice && json_is_string(value)) {
        write_choice(writer, key, json_string_value(value));
    } else {
        json_write_value(writer, key, value);
    }
}

void tidy_write(JsonWriter *writer, const char *key, const json_t *document,
                const char *const *choice_keys)
{
    json_begin_object(writer, key);
    const char *name;
    const json_t *member;
    json_object_foreach ((json_t *)document, name, member) {
        if (!json_is_null(member)) {
            write_value(writer, name, member, is_choice_key(name, choice_keys), choice_keys);
        }
    }
    json_end_object(writer);
}
