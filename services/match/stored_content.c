#include "stored_content.h"

#include "content/entry.h"
#include "json/names.h"
#include "json/parse.h"

static const WantedContent *find_wanted(const StoredContent *stored, ContentKind kind,
                                        const char *name)
{
    for (int i = 0; i < stored->wanted_count; i++) {
        if (stored->wanted[i].kind == kind && strcmp(stored->wanted[i].name, name) == 0) {
            return &stored->wanted[i];
        }
    }
    return NULL;
}

void stored_content_want(StoredContent *stored, ContentKind kind, const char *name)
{
    if (name && !catalog_find_builtin(kind, name) && !find_wanted(stored, kind, name)) {
        assert(stored->wanted_count < MAX_WANTED_CONTENT);
        stored->wanted[stored->wanted_count++] = (WantedContent){.kind = kind, .name = name};
    }
}

const char *stored_content_find(Database *database, ContentKind kind, const char *name,
                                Fault *fault)
{
    SqlValue noun = sql_text(content_nouns[kind]);
    const Row *found =
        database_query(database, "SELECT document FROM content WHERE kind = $1 AND name = $2", noun,
                       sql_text(name));
    if (found) {
        return row_text(found, "document");
    }
    const Row *rows =
        database_query(database, "SELECT name FROM content WHERE kind = $1 ORDER BY name LIMIT $2",
                       noun, sql_int(NAMES_SUGGESTED_FROM));
    const char *names[NAMES_SUGGESTED_FROM];
    int count = 0;
    for (const Row *row = rows; row; row = row->next) {
        names[count++] = row_text(row, "name");
    }
    catalog_refuse_name(kind, name, names, count, fault);
    return NULL;
}

void stored_content_read(StoredContent *stored, Database *database, Region *region)
{
    for (; stored->fetched_count < stored->wanted_count; stored->fetched_count++) {
        WantedContent *wanted = &stored->wanted[stored->fetched_count];
        wanted->refusal = REGION_NEW(region, Fault);
        const char *entry =
            stored_content_find(database, wanted->kind, wanted->name, wanted->refusal);
        wanted->entry = entry ? region_text(region, entry) : NULL;
    }
}

static void read_wanted(Request *request, Database *database, void *state)
{
    stored_content_read(state, database, request_region(request));
}

static void go_on(Request *request, void *state)
{
    const StoredContent *stored = state;
    stored->then(request, stored->state);
}

void stored_content_fetch(Request *request, StoredContent *stored, Step *then, void *state)
{
    stored->then = then;
    stored->state = state;
    if (stored->wanted_count > stored->fetched_count) {
        request_read(request, read_wanted, go_on, stored);
    } else {
        then(request, state);
    }
}

static const Content *find(const void *stored, ContentKind kind, const char *name, Region *region,
                           Fault *fault)
{
    const WantedContent *wanted = find_wanted(stored, kind, name);
    if (!wanted) {
        return catalog_find(builtin_catalog, kind, name, region, fault);
    }
    if (!wanted->entry) {
        *fault = *wanted->refusal;
        return NULL;
    }
    Fault cause;
    Bytes text = {(const uint8_t *)wanted->entry, strlen(wanted->entry)};
    json_t *entry = json_parse(text, JSON_DEFAULT_DEPTH, &cause);
    const Content *content = entry ? entry_read(kind, name, entry, region, &cause) : NULL;
    json_decref(entry);
    /* The others were checked when they were stored, but any domain can be named as a brain. */
    if (!content && kind == CONTENT_BRAIN) {
        fault_set(fault, "", "The domain \"%s\" is not a brain for the arena. At \"%s\": %s", name,
                  cause.pointer, cause.detail);
    } else if (!content) {
        fault_set(fault, "", "This version cannot use the stored %s \"%s\". At \"%s\": %s",
                  content_nouns[kind], name, cause.pointer, cause.detail);
    }
    return content;
}

Catalog stored_content_catalog(const StoredContent *stored)
{
    return (Catalog){find, stored};
}
