/* Levels, kits, playlists and brains by name, ready for a match. Once read they never change, so
 * any number of matches and threads may share one. */
#pragma once

#include <jansson.h>

#include "arena/bots/brain.h"
#include "base/buffer.h"
#include "content/playlist.h"
#include "gameplay/kit.h"
#include "rounds/level.h"

typedef enum {
    CONTENT_LEVEL,
    CONTENT_KIT,
    CONTENT_PLAYLIST,
    CONTENT_BRAIN,
    CONTENT_KIND_COUNT,
} ContentKind;

/* The one built-in domain that is a brain. */
#define USUAL_BRAIN "arena"

extern const char *const content_nouns[CONTENT_KIND_COUNT];

typedef struct {
    const char *name;
    Bytes document; /* Compact JSON that reads back as the same thing. */
    union {
        Level level;
        Kit kit;
        Brain brain;
        Playlist playlist;
    };
} Content;

typedef struct {
    const Content **items;
    int count;
} ContentList;

/* Reads it wholly into the region. A kit must fit the arena. NULL with a fault. */
const Content *catalog_read(ContentKind kind, const char *name, const json_t *document,
                            Region *region, Fault *fault);

/* In the order of their names. The first call, from any thread, reads them all for good. */
ContentList catalog_builtins(ContentKind kind);

/* Ignores case, and takes '-', '_' and ' ' alike. NULL when there is none. */
const Content *catalog_find_builtin(ContentKind kind, const char *name);

/* Sets a fault that suggests the nearest of the built-in names and of `others`. */
void catalog_refuse_name(ContentKind kind, const char *name, const char *const *others,
                         int other_count, Fault *fault);

/* Where the names in a match request lead. */
typedef struct {
    /* What it reads goes in the region. NULL with a fault. */
    const Content *(*find)(const void *context, ContentKind kind, const char *name, Region *region,
                           Fault *fault);
    const void *context;
} Catalog;

extern const Catalog builtin_catalog;

/* Asks `source` once for each name that it finds, since a lookup may parse a whole document. The
 * catalog and all that it finds live in `region`. For one thread. */
Catalog catalog_remembering(Catalog source, Region *region);

static inline const Content *catalog_find(Catalog catalog, ContentKind kind, const char *name,
                                          Region *region, Fault *fault)
{
    return catalog.find(catalog.context, kind, name, region, fault);
}
