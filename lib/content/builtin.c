#include "content/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "json/names.h"
#include "json/parse.h"

extern const EmbeddedFolder builtin_files;

/* Where NAME starts in "KIND/NAME.json", or NULL for a file of another kind. */
static const char *name_in(const EmbeddedFile *file, const char *kind, size_t *length)
{
    size_t kind_length = strlen(kind);
    if (strncmp(file->path, kind, kind_length) != 0 || file->path[kind_length] != '/') {
        return NULL;
    }
    const char *name = file->path + kind_length + 1;
    const char *extension = strrchr(name, '.');
    if (!extension || strcmp(extension, ".json") != 0) {
        return NULL;
    }
    *length = (size_t)(extension - name);
    return name;
}

BuiltinNames builtin_list(const char *kind, Region *region)
{
    BuiltinNames list = {.names = REGION_ARRAY(region, const char *, builtin_files.count)};
    for (size_t i = 0; i < builtin_files.count; i++) {
        size_t length;
        const char *name = name_in(&builtin_files.files[i], kind, &length);
        if (name) {
            list.names[list.count++] = region_format(region, "%.*s", (int)length, name);
        }
    }
    return list;
}

const EmbeddedFile *builtin_find(const char *kind, const char *name)
{
    for (size_t i = 0; i < builtin_files.count; i++) {
        size_t length;
        const char *known = name_in(&builtin_files.files[i], kind, &length);
        if (known && strlen(name) == length && strncmp(known, name, length) == 0) {
            return &builtin_files.files[i];
        }
    }
    return NULL;
}

json_t *builtin_parse(const char *kind, const char *name)
{
    const EmbeddedFile *file = builtin_find(kind, name);
    assert(file);
    Fault fault;
    json_t *document =
        json_parse((Bytes){(const uint8_t *)file->data, file->size}, JSON_DEFAULT_DEPTH, &fault);
    if (!document) {
        fprintf(stderr, "The built-in %s is wrong: %s\n", file->path, fault.detail);
        abort();
    }
    return document;
}

const char *builtin_resolve(const char *kind, const char *given, const char *what, Region *region,
                            Fault *fault)
{
    BuiltinNames known = builtin_list(kind, region);
    int index = json_find_name(NAME_LIST(known.names, known.count), given, what, fault);
    return index < 0 ? NULL : known.names[index];
}
