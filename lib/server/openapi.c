#include "server/openapi.h"

#include <string.h>

#include "base/region.h"
#include "base/text.h"
#include "json/parse.h"
#include "json/writer.h"

enum {
    MAX_DEPTH = 64
};

typedef struct {
    const EmbeddedFolder *folder;
    json_t *files; /* Each document by its path. */
    Region region;
    Fault *fault;
} Bundle;

static json_t *load(Bundle *bundle, const char *path);

/* The path of the file that a reference in `from` names. */
static const char *resolve_path(Bundle *bundle, const char *from, const char *reference)
{
    if (reference[0] == '#') {
        return from;
    }
    const char *slash = strrchr(from, '/');
    reference += text_starts_with(reference, "./") ? 2 : 0;
    for (; slash && text_starts_with(reference, "../"); reference += 3) {
        slash = memrchr(from, '/', (size_t)(slash - from));
    }
    return region_format(&bundle->region, "%.*s%.*s", slash ? (int)(slash - from) + 1 : 0, from,
                         (int)strcspn(reference, "#"), reference);
}

/* Follows "#/a/b". NULL when that leads nowhere. */
static json_t *follow(json_t *value, const char *reference)
{
    const char *next = strchr(reference, '#');
    if (!next) {
        return NULL;
    }
    Buffer key = {0};
    for (next++; *next == '/' && value;) {
        for (key.size = 0, next++; *next && *next != '/'; next++) {
            bool is_escape = next[0] == '~' && next[1] != '\0';
            if (is_escape) {
                buffer_append_byte(&key, *++next == '1' ? '/' : '~');
            } else if (text_starts_with(next, "%7B") || text_starts_with(next, "%7D")) {
                next += 2;
                buffer_append_byte(&key, *next == 'B' ? '{' : '}');
            } else {
                buffer_append_byte(&key, (uint8_t)*next);
            }
        }
        value = json_is_array(value) ? json_array_get(value, strtoul(buffer_text(&key), NULL, 10))
                                     : json_object_get(value, buffer_text(&key));
    }
    buffer_free(&key);
    return value;
}

/* What a reference in the file `from` leads to. */
static json_t *find_target(Bundle *bundle, const char *from, const char *reference)
{
    json_t *document = load(bundle, resolve_path(bundle, from, reference));
    json_t *target = follow(document, reference);
    if (document && !target) {
        fault_set(bundle->fault, "", "api/%s refers to %s, which is not there.", from, reference);
    }
    return target;
}

static bool make_local(Bundle *bundle, const char *from, json_t *reference)
{
    const char *text = region_text(&bundle->region, json_string_value(reference));
    if (!find_target(bundle, from, text)) {
        return false;
    }
    json_string_set(reference, strchr(text, '#'));
    return true;
}

static bool make_all_local(Bundle *bundle, const char *from, json_t *value, bool is_mapping)
{
    size_t index;
    json_t *member;
    json_array_foreach (value, index, member) {
        if (!make_all_local(bundle, from, member, false)) {
            return false;
        }
    }
    const char *key;
    json_object_foreach (value, key, member) {
        /* A discriminator's mapping holds references too. */
        bool is_reference =
            json_is_string(member) &&
            (strcmp(key, "$ref") == 0 || (is_mapping && strchr(json_string_value(member), '#')));
        if (is_reference ? !make_local(bundle, from, member)
                         : !make_all_local(bundle, from, member, strcmp(key, "mapping") == 0)) {
            return false;
        }
    }
    return true;
}

static json_t *read_file(Bundle *bundle, const char *path)
{
    const EmbeddedFile *file = embedded_find(bundle->folder, path);
    if (!file) {
        fault_set(bundle->fault, "", "There is no api/%s.", path);
        return NULL;
    }
    Fault cause;
    json_t *document =
        json_parse((Bytes){(const uint8_t *)file->data, file->size}, MAX_DEPTH, &cause);
    if (!document) {
        fault_set(bundle->fault, "", "api/%s: %s", path, cause.detail);
        return NULL;
    }
    json_object_set_new(bundle->files, path, document);
    return document;
}

/* A file is known before its references are followed, so files may refer to each other. */
static json_t *load(Bundle *bundle, const char *path)
{
    json_t *document = json_object_get(bundle->files, path);
    if (document) {
        return document;
    }
    document = read_file(bundle, path);
    return document && make_all_local(bundle, path, document, false) ? document : NULL;
}

static bool find_items(Bundle *bundle, const char *root, json_t *items, json_t *targets)
{
    const char *name;
    json_t *item;
    json_object_foreach (items, name, item) {
        const char *reference = json_string_value(json_object_get(item, "$ref"));
        if (reference &&
            json_object_set(targets, name, find_target(bundle, root, reference)) != 0) {
            return false;
        }
    }
    return true;
}

/* Makes the root's references local, and replaces those of its paths and webhooks by their targets.
 */
static bool inline_paths(Bundle *bundle, const char *root, json_t *document)
{
    json_t *paths = json_object_get(document, "paths");
    json_t *webhooks = json_object_get(document, "webhooks");
    json_t *path_targets = json_object();
    json_t *webhook_targets = json_object();
    bool is_sound = find_items(bundle, root, paths, path_targets) &&
                    find_items(bundle, root, webhooks, webhook_targets) &&
                    make_all_local(bundle, root, document, false);
    json_object_update_new(paths, path_targets);
    json_object_update_new(webhooks, webhook_targets);
    return is_sound;
}

static json_t *object_within(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key)) {
        json_object_set_new(parent, key, json_object());
    }
    return json_object_get(parent, key);
}

/* A component that only brought in its namesake from another file now refers to itself. */
static bool refers_to(const json_t *component, const char *place)
{
    const char *reference = json_string_value(json_object_get(component, "$ref"));
    return reference && strcmp(reference, place) == 0;
}

static bool merge_section(Bundle *bundle, const char *from, const char *section, json_t *given,
                          json_t *merged)
{
    const char *name;
    json_t *component;
    json_object_foreach (given, name, component) {
        const char *place = region_format(&bundle->region, "#/components/%s/%s", section, name);
        json_t *held = json_object_get(merged, name);
        if (!held || refers_to(held, place)) {
            json_object_set(merged, name, component);
        } else if (!refers_to(component, place) && !json_equal(held, component)) {
            return fault_set(bundle->fault, "", "api/%s defines %s, and so does another file.",
                             from, place);
        }
    }
    return true;
}

static bool merge_components(Bundle *bundle, json_t *merged)
{
    const char *path;
    json_t *document;
    json_object_foreach (bundle->files, path, document) {
        json_t *components = json_object_get(document, "components");
        const char *section;
        json_t *given;
        json_object_foreach (components, section, given) {
            if (given != object_within(merged, section) &&
                !merge_section(bundle, path, section, given, object_within(merged, section))) {
                return false;
            }
        }
    }
    return true;
}

bool openapi_bundle(const EmbeddedFolder *folder, const char *root, Buffer *out, Fault *fault)
{
    Bundle bundle = {.folder = folder, .files = json_object(), .fault = fault};
    json_t *document = read_file(&bundle, root);
    /* The last step changes nothing, and fails on a reference that the merging left behind. */
    bool is_sound = document && inline_paths(&bundle, root, document) &&
                    merge_components(&bundle, object_within(document, "components")) &&
                    make_all_local(&bundle, root, document, false);
    if (is_sound) {
        json_write_value(&(JsonWriter){.buffer = out}, NULL, document);
    }
    json_decref(bundle.files);
    region_free(&bundle.region);
    return is_sound;
}
