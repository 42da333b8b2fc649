/* Kits by name. A reply is the kit's document with `id`, `name` and `builtin` in front, and a body
 * may have those too, so that what was fetched can be edited and sent back. */
#include "handlers.h"
#include "stored_kits.h"

static void write_label_members(JsonWriter *writer, const char *name, bool is_builtin)
{
    json_write_text(writer, "id", name);
    json_write_text(writer, "name", name);
    json_write_bool(writer, "builtin", is_builtin);
}

/* The document is compact, and has members, since a kit without them does not fit the arena. */
static void write_kit(JsonWriter *writer, const char *name, bool is_builtin, Bytes document)
{
    json_begin_object(writer, NULL);
    write_label_members(writer, name, is_builtin);
    json_write_raw(writer, NULL, (Bytes){document.data + 1, document.size - 2});
    json_end_object(writer);
}

/* ---- Reading ---- */

static void add_to_page(Page *page, const char *name, bool is_builtin, const char *description)
{
    if (page_add(page, "%s", name)) {
        json_begin_object(page->writer, NULL);
        write_label_members(page->writer, name, is_builtin);
        json_write_text(page->writer, "description", description);
        json_end_object(page->writer);
    }
}

/* The built-in kits come first. */
static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Page *page = state;
    const char *after = page->after ? page->after : "";
    if (!page->after || catalog_find_builtin(CONTENT_KIT, after)) {
        ContentList builtins = catalog_builtins(CONTENT_KIT);
        for (int i = 0; i < builtins.count; i++) {
            const Content *kit = builtins.items[i];
            if (strcmp(kit->name, after) > 0) {
                add_to_page(page, kit->name, true, kit->kit.description);
            }
        }
        after = "";
    }
    const Row *rows = database_query(
        database, "SELECT name, description FROM kits WHERE name > $1 ORDER BY name LIMIT $2",
        sql_text(after), sql_int(page->limit + 1));
    for (const Row *row = rows; row; row = row->next) {
        add_to_page(page, row_text(row, "name"), false, row_text(row, "description"));
    }
    reply_page(page);
}

void list_kits(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_list, NULL, page);
    }
}

static void reply_named_kit(Request *request, void *kits)
{
    const char *name = request_parameter(request, "name");
    const Content *builtin = catalog_find_builtin(CONTENT_KIT, name);
    Fault fault;
    Bytes document = builtin ? builtin->document : stored_kits_document(kits, name, &fault);
    if (document.size > 0) {
        write_kit(reply_json(request, 200), builtin ? builtin->name : name, builtin, document);
    } else {
        reply_problem(request, 404, "%s", fault.detail);
    }
}

void show_kit(Request *request)
{
    StoredKits *kits = REQUEST_NEW(request, StoredKits);
    stored_kits_want(kits, request_parameter(request, "name"));
    stored_kits_fetch(request, kits, reply_named_kit, kits);
}

/* ---- Changing ---- */

typedef struct {
    const char *name;
    bool may_replace;
    const Content *kit;
} Upload;

static const JsonField name_fields[] = {FIELD_IDENTIFIER(Upload, name, REQUIRED)};
static const JsonShape name_shape = SHAPE(Upload, name_fields, .ignores_unknown = true);

static bool check_not_builtin(Request *request, const char *name)
{
    const Content *builtin = catalog_find_builtin(CONTENT_KIT, name);
    return !builtin || reply_problem(request, 409,
                                     "The kit \"%s\" is built in and cannot be changed. Store a "
                                     "copy under another name.",
                                     builtin->name);
}

static void write_upload(Request *request, Database *database, void *state)
{
    const Upload *upload = state;
    const Content *kit = upload->kit;
    const SqlValue values[] = {sql_text(kit->name), sql_text(kit->kit.description),
                               sql_text_bytes(kit->document)};
    if (database_run_with(database,
                          "INSERT INTO kits (name, description, document) VALUES ($1, $2, $3)"
                          " ON CONFLICT DO NOTHING",
                          values, COUNT_OF(values)) > 0) {
        write_kit(reply_created(request, "/v1/kits/%s", kit->name), kit->name, false,
                  kit->document);
    } else if (upload->may_replace) {
        database_run_with(database,
                          "UPDATE kits SET description = $2, document = $3 WHERE name = $1", values,
                          COUNT_OF(values));
        write_kit(reply_json(request, 200), kit->name, false, kit->document);
    } else {
        reply_problem(request, 409,
                      "There is a kit named \"%s\" already. To replace it, use PUT /v1/kits/%s.",
                      kit->name, kit->name);
    }
}

static void store_upload(Request *request, void *upload)
{
    request_write(request, write_upload, NULL, upload);
}

static void read_upload(Request *request, void *state)
{
    Upload *upload = state;
    json_t *document = json_copy((json_t *)request_document(request));
    json_object_del(document, "id");
    json_object_del(document, "name");
    json_object_del(document, "builtin");
    Fault fault;
    upload->kit =
        catalog_read(CONTENT_KIT, upload->name, document, request_region(request), &fault);
    if (!upload->kit) {
        reply_fault(request, 422, &fault);
    }
    json_decref(document);
}

void create_kit(Request *request)
{
    Upload *upload = REQUEST_NEW(request, Upload);
    if (request_body(request, &name_shape, upload) && check_not_builtin(request, upload->name)) {
        request_work(request, LANE_SHORT, read_upload, store_upload, upload);
    }
}

static bool read_name_from_path(Request *request, Upload *upload)
{
    json_t *name = json_string(request_parameter(request, "name"));
    Fault fault;
    bool is_good =
        json_decode_field(&name_fields[0], name, upload, request_region(request), &fault);
    json_decref(name);
    return is_good || reply_problem(request, 422, "The name in the path does not suit a kit. %s",
                                    fault.detail);
}

void put_kit(Request *request)
{
    Upload *upload = REQUEST_NEW(request, Upload);
    upload->may_replace = true;
    if (read_name_from_path(request, upload) && check_not_builtin(request, upload->name)) {
        request_work(request, LANE_SHORT, read_upload, store_upload, upload);
    }
}

static void write_deletion(Request *request, Database *database, void *state)
{
    (void)state;
    const char *name = request_parameter(request, "name");
    if (database_run(database, "DELETE FROM kits WHERE name = $1", sql_text(name)) > 0) {
        reply_empty(request);
    } else {
        reply_problem(request, 404, "There is no stored kit named \"%s\".", name);
    }
}

void delete_kit(Request *request)
{
    if (check_not_builtin(request, request_parameter(request, "name"))) {
        request_write(request, write_deletion, NULL, NULL);
    }
}
