#include "content/catalog.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "content/builtin.h"
#include "content/domain.h"
#include "content/kit.h"
#include "content/level.h"
#include "json/names.h"

const char *const content_nouns[CONTENT_KIND_COUNT] = {
    [CONTENT_LEVEL] = "level",
    [CONTENT_KIT] = "kit",
    [CONTENT_PLAYLIST] = "playlist",
    [CONTENT_BRAIN] = "brain",
};

static const char *const builtin_folders[CONTENT_KIND_COUNT] = {
    [CONTENT_LEVEL] = "levels",
    [CONTENT_KIT] = "kits",
    [CONTENT_PLAYLIST] = "playlists",
    [CONTENT_BRAIN] = "domains",
};

static bool read_document(ContentKind kind, const json_t *document, Region *region,
                          Content *content, Fault *fault)
{
    if (kind == CONTENT_LEVEL) {
        return level_read(document, region, &content->level, fault);
    }
    if (kind == CONTENT_PLAYLIST) {
        return playlist_read(document, region, &content->playlist, fault);
    }
    if (kind == CONTENT_BRAIN) {
        return domain_read(document, region, &content->brain.domain, fault) &&
               brain_link(&content->brain, fault);
    }
    return kit_read(document, region, &content->kit, fault) && kit_fits_arena(&content->kit, fault);
}

static Bytes write_document(ContentKind kind, const Content *content, const json_t *document,
                            Region *region)
{
    Buffer text = {0};
    JsonWriter writer = {.buffer = &text};
    if (kind == CONTENT_LEVEL) {
        level_write(&writer, NULL, &content->level);
    } else if (kind == CONTENT_PLAYLIST) {
        playlist_write(&writer, NULL, document);
    } else if (kind == CONTENT_BRAIN) {
        domain_write(&writer, NULL, &content->brain.domain);
    } else {
        kit_write(&writer, NULL, document);
    }
    Bytes kept = {(const uint8_t *)region_text(region, buffer_text(&text)), text.size};
    buffer_free(&text);
    return kept;
}

const Content *catalog_read(ContentKind kind, const char *name, const json_t *document,
                            Region *region, Fault *fault)
{
    Content *content = REGION_NEW(region, Content);
    if (!read_document(kind, document, region, content, fault)) {
        return NULL;
    }
    content->name = region_text(region, name);
    content->document = write_document(kind, content, document, region);
    return content;
}

static pthread_once_t builtins_once = PTHREAD_ONCE_INIT;
static Region builtins_region;
static ContentList builtins[CONTENT_KIND_COUNT];

static const Content *read_builtin(ContentKind kind, const char *name)
{
    json_t *document = builtin_parse(builtin_folders[kind], name);
    Fault fault;
    const Content *content = catalog_read(kind, name, document, &builtins_region, &fault);
    json_decref(document);
    if (!content) {
        fprintf(stderr, "The built-in %s %s is wrong at \"%s\": %s\n", content_nouns[kind], name,
                fault.pointer, fault.detail);
        abort();
    }
    return content;
}

static void read_builtins(void)
{
    for (ContentKind kind = 0; kind < CONTENT_KIND_COUNT; kind++) {
        BuiltinNames names = kind == CONTENT_BRAIN
                                 ? (BuiltinNames){(const char *[]){USUAL_BRAIN}, 1}
                                 : builtin_list(builtin_folders[kind], &builtins_region);
        builtins[kind].items = REGION_ARRAY(&builtins_region, const Content *, names.count);
        builtins[kind].count = names.count;
        for (int i = 0; i < names.count; i++) {
            builtins[kind].items[i] = read_builtin(kind, names.names[i]);
        }
    }
}

ContentList catalog_builtins(ContentKind kind)
{
    pthread_once(&builtins_once, read_builtins);
    return builtins[kind];
}

const Content *catalog_find_builtin(ContentKind kind, const char *name)
{
    ContentList list = catalog_builtins(kind);
    for (int i = 0; i < list.count; i++) {
        if (text_same_name(list.items[i]->name, name)) {
            return list.items[i];
        }
    }
    return NULL;
}

void catalog_refuse_name(ContentKind kind, const char *name, const char *const *others,
                         int other_count, Fault *fault)
{
    NearestName nearest = {.given = name};
    ContentList list = catalog_builtins(kind);
    for (int i = 0; i < list.count; i++) {
        nearest_name_offer(&nearest, list.items[i]->name);
    }
    for (int i = 0; i < other_count; i++) {
        nearest_name_offer(&nearest, others[i]);
    }
    json_unknown_name(&nearest, content_nouns[kind], fault);
}

static const Content *find_only_builtin(const void *context, ContentKind kind, const char *name,
                                        Region *region, Fault *fault)
{
    (void)context;
    (void)region;
    const Content *content = catalog_find_builtin(kind, name);
    if (!content) {
        catalog_refuse_name(kind, name, NULL, 0, fault);
    }
    return content;
}

const Catalog builtin_catalog = {.find = find_only_builtin};

typedef struct Found {
    ContentKind kind;
    const char *name;
    const Content *content;
    const struct Found *next;
} Found;

typedef struct {
    Catalog source;
    Region *region;
    const Found **latest;
} Memo;

static const Content *find_once(const void *context, ContentKind kind, const char *name,
                                Region *region, Fault *fault)
{
    (void)region;
    const Memo *memo = context;
    for (const Found *found = *memo->latest; found; found = found->next) {
        if (found->kind == kind && strcmp(found->name, name) == 0) {
            return found->content;
        }
    }
    const Content *content = catalog_find(memo->source, kind, name, memo->region, fault);
    if (content) {
        Found *found = REGION_NEW(memo->region, Found);
        *found = (Found){kind, region_text(memo->region, name), content, *memo->latest};
        *memo->latest = found;
    }
    return content;
}

Catalog catalog_remembering(Catalog source, Region *region)
{
    Memo *memo = REGION_NEW(region, Memo);
    *memo = (Memo){source, region, REGION_NEW(region, const Found *)};
    return (Catalog){find_once, memo};
}
