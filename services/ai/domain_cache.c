#include "domain_cache.h"

#include "base/hash.h"
#include "base/memory.h"
#include "content/builtin.h"
#include "content/domain.h"
#include "json/names.h"

enum {
    MOST_CACHED = 256,
    MOST_CACHED_BYTES = 16 * 1024 * 1024, /* Of their documents. */
};

typedef struct {
    NamedDomain named;
    Region region;
    size_t document_bytes;
    int64_t digest;
    int holders; /* Requests, and the cache itself. */
} Entry;

static struct {
    Region builtin_region;
    BuiltinDomains builtins;
    Entry *entries[MOST_CACHED]; /* The last used comes first. */
    int count;
    size_t document_bytes;
    uint64_t changes; /* To any stored domain. */
} cache;

/* ---- What is built in ---- */

bool domain_cache_start(Fault *fault)
{
    BuiltinNames names = builtin_list("domains", &cache.builtin_region);
    NamedDomain *items = REGION_ARRAY(&cache.builtin_region, NamedDomain, (size_t)names.count);
    for (int i = 0; i < names.count; i++) {
        items[i].name = names.names[i];
        if (!domain_read_builtin(items[i].name, &cache.builtin_region, &items[i].domain, fault)) {
            return false;
        }
    }
    cache.builtins = (BuiltinDomains){items, names.count};
    return true;
}

BuiltinDomains domain_cache_builtins(void)
{
    return cache.builtins;
}

const NamedDomain *domain_cache_find_builtin(const char *name)
{
    for (int i = 0; i < cache.builtins.count; i++) {
        if (text_same_name(cache.builtins.items[i].name, name)) {
            return &cache.builtins.items[i];
        }
    }
    return NULL;
}

/* ---- What is kept ---- */

static void release(Entry *entry)
{
    if (--entry->holders == 0) {
        region_free(&entry->region);
        free(entry);
    }
}

/* Takes it out of the cache, whose hold passes to the caller. */
static Entry *take_at(int index)
{
    Entry *entry = cache.entries[index];
    cache.count--;
    cache.document_bytes -= entry->document_bytes;
    for (int i = index; i < cache.count; i++) {
        cache.entries[i] = cache.entries[i + 1];
    }
    return entry;
}

static Entry *take_named(const char *name)
{
    for (int i = 0; i < cache.count; i++) {
        if (strcmp(cache.entries[i]->named.name, name) == 0) {
            return take_at(i);
        }
    }
    return NULL;
}

static void put_first(Entry *entry)
{
    while (cache.count == MOST_CACHED ||
           (cache.count > 0 && cache.document_bytes + entry->document_bytes > MOST_CACHED_BYTES)) {
        release(take_at(cache.count - 1));
    }
    for (int i = cache.count++; i > 0; i--) {
        cache.entries[i] = cache.entries[i - 1];
    }
    cache.entries[0] = entry;
    cache.document_bytes += entry->document_bytes;
}

static void drop(const char *name)
{
    Entry *entry = take_named(name);
    if (entry) {
        release(entry);
    }
}

void domain_cache_forget(const char *name)
{
    cache.changes++;
    drop(name);
}

void domain_cache_stop(void)
{
    while (cache.count > 0) {
        release(take_at(cache.count - 1));
    }
    region_free(&cache.builtin_region);
}

/* ---- Borrowing: fetch from the store, compile on a worker, and keep ---- */

int64_t domain_digest(Bytes document)
{
    return (int64_t)hash_bytes(HASH_START, document.data, document.size);
}

Bytes domain_fetch(Database *database, const char *name, Fault *fault)
{
    const Row *found =
        database_query(database, "SELECT document FROM domains WHERE name = $1", sql_text(name));
    if (found) {
        return row_bytes(found, "document");
    }
    NearestName nearest = {.given = name};
    for (int i = 0; i < cache.builtins.count; i++) {
        nearest_name_offer(&nearest, cache.builtins.items[i].name);
    }
    const Row *rows = database_query(database, "SELECT name FROM domains ORDER BY name LIMIT $1",
                                     sql_int(NAMES_SUGGESTED_FROM));
    for (const Row *row = rows; row; row = row->next) {
        nearest_name_offer(&nearest, row_text(row, "name"));
    }
    json_unknown_name(&nearest, "domain", fault);
    return (Bytes){0};
}

typedef struct {
    Entry *entry;
    bool is_stale;
    Buffer document;
    uint64_t changes; /* As it was before the fetch. */
    const GoapDomain **domain;
    Step *then;
    void *state;
} Loan;

static void end_loan(Request *request, void *state)
{
    (void)request;
    Loan *loan = state;
    buffer_free(&loan->document);
    release(loan->entry);
}

static void fetch(Request *request, Database *database, void *state)
{
    Loan *loan = state;
    Fault fault;
    Bytes document = domain_fetch(database, loan->entry->named.name, &fault);
    if (document.size > 0) {
        buffer_append(&loan->document, document.data, document.size);
    } else {
        fault_within(&fault, "/domain");
        reply_fault(request, 422, &fault);
    }
}

static void compile(Request *request, void *state)
{
    const Loan *loan = state;
    Entry *entry = loan->entry;
    Fault fault;
    entry->document_bytes = loan->document.size;
    entry->digest = domain_digest(buffer_bytes(&loan->document));
    if (!domain_parse(buffer_bytes(&loan->document), &entry->region, &entry->named.domain,
                      &fault)) {
        reply_problem(request, 409,
                      "This version cannot use the stored domain \"%s\". At \"%s\": %s",
                      entry->named.name, fault.pointer, fault.detail);
    }
}

static void go_on(Request *request, const Loan *loan)
{
    *loan->domain = &loan->entry->named.domain;
    loan->then(request, loan->state);
}

static void keep_and_go_on(Request *request, void *state)
{
    const Loan *loan = state;
    if (loan->changes == cache.changes) {
        drop(loan->entry->named.name);
        loan->entry->holders++;
        put_first(loan->entry);
    }
    go_on(request, loan);
}

static void start_compiling(Request *request, void *loan)
{
    request_work(request, LANE_SHORT, compile, keep_and_go_on, loan);
}

static void start_fetching(Request *request, Loan *loan, const char *name)
{
    loan->changes = cache.changes;
    loan->entry = NEW(Entry);
    loan->entry->holders = 1;
    loan->entry->named.name = region_text(&loan->entry->region, name);
    request_read(request, fetch, start_compiling, loan);
}

/* ---- Another process may have changed what is cached ---- */

static void compare_digest(Request *request, Database *database, void *state)
{
    (void)request;
    Loan *loan = state;
    loan->is_stale =
        !database_query(database, "SELECT 1 FROM domains WHERE name = $1 AND digest = $2",
                        sql_text(loan->entry->named.name), sql_int(loan->entry->digest));
}

static void go_on_unless_stale(Request *request, void *state)
{
    Loan *loan = state;
    Entry *cached = loan->entry;
    if (loan->is_stale) {
        drop(cached->named.name);
        start_fetching(request, loan, cached->named.name);
        release(cached);
    } else {
        go_on(request, loan);
    }
}

void domain_cache_borrow(Request *request, const char *name, const GoapDomain **domain, Step *then,
                         void *state)
{
    const NamedDomain *builtin = domain_cache_find_builtin(name);
    if (builtin) {
        *domain = &builtin->domain;
        then(request, state);
        return;
    }
    Loan *loan = REQUEST_NEW(request, Loan);
    *loan = (Loan){take_named(name), .domain = domain, .then = then, .state = state};
    request_finally(request, end_loan, loan);
    if (!loan->entry) {
        start_fetching(request, loan, name);
        return;
    }
    loan->entry->holders++;
    put_first(loan->entry);
    Store *store = server_store(request_server(request));
    if (store_is_shared(store) && !store_is_away(store)) {
        request_read(request, compare_digest, go_on_unless_stale, loan);
    } else {
        go_on(request, loan);
    }
}
