/* The documents that are compiled into the programs, from lib/content/builtin/KIND/NAME.json. A
 * kind is a folder, such as "levels" or "kits". Their text lasts as long as the program. */
#pragma once

#include <jansson.h>

#include "base/embedded.h"
#include "base/fault.h"
#include "base/region.h"

typedef struct {
    const char **names; /* In the order of their files' names. */
    int count;
} BuiltinNames;

BuiltinNames builtin_list(const char *kind, Region *region);

/* NULL when there is no document of exactly that name. */
const EmbeddedFile *builtin_find(const char *kind, const char *name);

/* The document of exactly that name, which must exist. The caller releases it. */
json_t *builtin_parse(const char *kind, const char *name);

/* The exact name for one that a caller gave, as json_find_name matches it. It lies in the region.
 * NULL with a fault that calls it a `what`. */
const char *builtin_resolve(const char *kind, const char *given, const char *what, Region *region,
                            Fault *fault);
