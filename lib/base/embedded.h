/* Files that the build compiles into a program; see scripts/embed. */
#pragma once

#include "base/basics.h"

typedef struct {
    const char *path; /* From the folder, as "levels/foundry.json". */
    const char *data; /* Followed by a zero byte that `size` does not count. */
    size_t size;
} EmbeddedFile;

typedef struct {
    const EmbeddedFile *files; /* Sorted by path. */
    size_t count;
} EmbeddedFolder;

/* NULL when the folder has no such file. */
const EmbeddedFile *embedded_find(const EmbeddedFolder *folder, const char *path);
