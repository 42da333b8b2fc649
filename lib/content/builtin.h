/* The documents that are compiled into the programs, from lib/content/builtin/KIND/NAME.json. A
 * kind is a folder, such as "levels" or "kits". Their text lasts as long as the program. */
#pragma once

#include "base/embedded.h"
#include "base/region.h"

typedef struct {
    const char **names; /* In the order of their files' names. */
    int count;
} BuiltinNames;

BuiltinNames builtin_list(const char *kind, Region *region);

/* NULL when there is no document of exactly that name. */
const EmbeddedFile *builtin_find(const char *kind, const char *name);
