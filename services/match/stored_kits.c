#include "stored_kits.h"

enum {
    MAX_SUGGESTIONS = 1000
};

static const WantedKit *find_wanted(const StoredKits *kits, const char *name)
{
    for (int i = 0; i < kits->wanted_count; i++) {
        if (strcmp(kits->wanted[i].name, name) == 0) {
            return &kits->wanted[i];
        }
    }
    return NULL;
}

void stored_kits_want(StoredKits *kits, const char *name)
{
    if (name && !catalog_find_builtin(CONTENT_KIT, name) && !find_wanted(kits, name)) {
        assert(kits->wanted_count < (int)COUNT_OF(kits->wanted));
        kits->wanted[kits->wanted_count++].name = name;
    }
}

static void read_names(Database *database, StoredKits *kits, Region *region)
{
    kits->known_names = REGION_ARRAY(region, const char *, MAX_SUGGESTIONS);
    const Row *rows = database_query(database, "SELECT name FROM kits ORDER BY name LIMIT $1",
                                     sql_int(MAX_SUGGESTIONS));
    for (const Row *row = rows; row; row = row->next) {
        kits->known_names[kits->known_count++] = region_text(region, row_text(row, "name"));
    }
}

static void read_kits(Request *request, Database *database, void *state)
{
    StoredKits *kits = state;
    Region *region = request_region(request);
    for (int i = 0; i < kits->wanted_count; i++) {
        const Row *row = database_query(database, "SELECT document FROM kits WHERE name = $1",
                                        sql_text(kits->wanted[i].name));
        if (row) {
            kits->wanted[i].document = region_text(region, row_text(row, "document"));
        } else if (!kits->known_names) {
            read_names(database, kits, region);
        }
    }
}

static void go_on(Request *request, void *state)
{
    const StoredKits *kits = state;
    kits->then(request, kits->state);
}

void stored_kits_fetch(Request *request, StoredKits *kits, Step *then, void *state)
{
    kits->then = then;
    kits->state = state;
    if (kits->wanted_count > 0) {
        request_read(request, read_kits, go_on, kits);
    } else {
        then(request, state);
    }
}

Bytes stored_kits_document(const StoredKits *kits, const char *name, Fault *fault)
{
    const WantedKit *kit = find_wanted(kits, name);
    if (!kit || !kit->document) {
        catalog_refuse_name(CONTENT_KIT, name, kits->known_names, kits->known_count, fault);
        return (Bytes){0};
    }
    return (Bytes){(const uint8_t *)kit->document, strlen(kit->document)};
}

static const Content *find(const void *kits, ContentKind kind, const char *name, Region *region,
                           Fault *fault)
{
    if (kind != CONTENT_KIT || !find_wanted(kits, name)) {
        return catalog_find(builtin_catalog, kind, name, region, fault);
    }
    Bytes text = stored_kits_document(kits, name, fault);
    if (text.size == 0) {
        return NULL;
    }
    Fault cause;
    const Content *content = catalog_parse(kind, name, text, region, &cause);
    if (!content) {
        fault_set(fault, "", "This version cannot use the stored kit \"%s\". At \"%s\": %s", name,
                  cause.pointer, cause.detail);
    }
    return content;
}

Catalog stored_kits_catalog(const StoredKits *kits)
{
    return (Catalog){find, kits};
}
