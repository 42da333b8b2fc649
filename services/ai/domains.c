/* /v1/domains: planning domains by name. */
#include "content/domain.h"
#include "domain_cache.h"
#include "planner.h"

/* ---- Reading ---- */

static void write_summary(JsonWriter *writer, const NamedDomain *named, bool is_builtin)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", named->name);
    json_write_text(writer, "name", named->name);
    json_write_bool(writer, "builtin", is_builtin);
    json_write_text(writer, "description", named->domain.description);
    json_write_int(writer, "variables", named->domain.variable_count);
    json_write_int(writer, "actions", named->domain.action_count);
    json_write_int(writer, "goals", named->domain.goals.count);
    json_end_object(writer);
}

static void read_domains(Request *request, Database *database, void *state)
{
    (void)request;
    Page *page = state;
    const NamedDomain *last_builtin = page->after ? domain_cache_find_builtin(page->after) : NULL;
    bool is_past_builtins = page->after && !last_builtin;
    BuiltinDomains builtins = domain_cache_builtins();
    const NamedDomain *next = last_builtin ? last_builtin + 1 : builtins.items;
    for (; !is_past_builtins && next < builtins.items + builtins.count; next++) {
        if (page_add(page, "%s", next->name)) {
            write_summary(page->writer, next, true);
        }
    }
    const Row *row = database_query(
        database, "SELECT name, summary FROM domains WHERE name > $1 ORDER BY name LIMIT $2",
        sql_text(is_past_builtins ? page->after : ""), sql_int(page->limit + 1));
    for (; row && page_add(page, "%s", row_text(row, "name")); row = row->next) {
        json_write_raw(page->writer, NULL, row_bytes(row, "summary"));
    }
    reply_page(page);
}

void list_domains(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_domains, NULL, page);
    }
}

static void read_domain(Request *request, Database *database, void *state)
{
    (void)state;
    Fault fault;
    Bytes document = domain_fetch(database, request_parameter(request, "name"), &fault);
    if (document.size > 0) {
        json_write_raw(reply_json(request, 200), NULL, document);
    } else {
        reply_problem(request, 404, "%s", fault.detail);
    }
}

void show_domain(Request *request)
{
    const NamedDomain *builtin = domain_cache_find_builtin(request_parameter(request, "name"));
    if (builtin) {
        domain_write_stored(reply_json(request, 200), &builtin->domain, builtin->name, true);
    } else {
        request_read(request, read_domain, NULL, NULL);
    }
}

/* ---- Changing ---- */

typedef struct {
    const char *name;
    bool may_replace;
    Buffer summary;
    Buffer document;
} Change;

static const JsonField name_fields[] = {FIELD_IDENTIFIER(Change, name, REQUIRED)};
static const JsonShape name_shape = SHAPE(Change, name_fields, .ignores_unknown = true);

static void end_change(Request *request, void *state)
{
    Change *change = state;
    if (!request_failed(request)) {
        domain_cache_forget(change->name);
    }
    buffer_free(&change->summary);
    buffer_free(&change->document);
}

static bool begin_change(Request *request, Change *change)
{
    const NamedDomain *builtin = domain_cache_find_builtin(change->name);
    if (builtin) {
        return reply_problem(request, 409,
                             "The domain \"%s\" is built in, so it stays as it is. Store your "
                             "version under another name.",
                             builtin->name);
    }
    request_finally(request, end_change, change);
    return true;
}

/* An empty body, as a failed export leaves, must not wipe out what is stored. */
static bool check_has_actions(const GoapDomain *domain, Fault *fault)
{
    return domain->action_count > 0 ||
           fault_set(fault, "/actions", "A stored domain needs at least one action.");
}

static void check_domain(Request *request, void *state)
{
    Change *change = state;
    NamedDomain named = {change->name};
    Region region = {0};
    Fault fault;
    if (domain_read(request_document(request), &region, &named.domain, &fault) &&
        check_has_actions(&named.domain, &fault)) {
        write_summary(&(JsonWriter){.buffer = &change->summary}, &named, false);
        domain_write_stored(&(JsonWriter){.buffer = &change->document}, &named.domain, named.name,
                            false);
    } else {
        reply_fault(request, 422, &fault);
    }
    region_free(&region);
}

static void write_domain(Request *request, Database *database, void *state)
{
    const Change *change = state;
    SqlValue name = sql_text(change->name);
    SqlValue summary = sql_text_bytes(buffer_bytes(&change->summary));
    SqlValue document = sql_text_bytes(buffer_bytes(&change->document));
    SqlValue digest = sql_int(domain_digest(document.bytes));
    if (database_run(database,
                     "INSERT INTO domains (name, summary, document, digest) VALUES ($1, $2, $3, $4)"
                     " ON CONFLICT DO NOTHING",
                     name, summary, document, digest) > 0) {
        json_write_raw(reply_created(request, "/v1/domains/%s", change->name), NULL,
                       document.bytes);
    } else if (change->may_replace) {
        database_run(database,
                     "UPDATE domains SET summary = $2, document = $3, digest = $4 WHERE name = $1",
                     name, summary, document, digest);
        json_write_raw(reply_json(request, 200), NULL, document.bytes);
    } else {
        reply_problem(request, 409, "The name \"%s\" is taken. PUT /v1/domains/%s replaces it.",
                      change->name, change->name);
    }
}

static void store_domain(Request *request, void *change)
{
    request_write(request, write_domain, NULL, change);
}

void create_domain(Request *request)
{
    Change *change = REQUEST_NEW(request, Change);
    if (request_body(request, &name_shape, change) && begin_change(request, change)) {
        request_work(request, LANE_SHORT, check_domain, store_domain, change);
    }
}

void put_domain(Request *request)
{
    Change *change = REQUEST_NEW(request, Change);
    change->may_replace = true;
    if (request_path(request, &name_shape, change) && begin_change(request, change)) {
        request_work(request, LANE_SHORT, check_domain, store_domain, change);
    }
}

static void erase_domain(Request *request, Database *database, void *state)
{
    const Change *change = state;
    if (database_run(database, "DELETE FROM domains WHERE name = $1", sql_text(change->name)) > 0) {
        reply_empty(request);
    } else {
        reply_problem(request, 404, "There is no stored domain named \"%s\".", change->name);
    }
}

void delete_domain(Request *request)
{
    Change *change = REQUEST_NEW(request, Change);
    change->name = request_parameter(request, "name");
    if (begin_change(request, change)) {
        request_write(request, erase_domain, NULL, change);
    }
}
