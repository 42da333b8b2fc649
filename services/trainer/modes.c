/* Modes by name. Anyone may read them, and a stored one is changed by its owner or the operator. */
#include "handlers.h"
#include "mode_lookup.h"
#include "options.h"

/* `owner` is NULL for a built-in mode, and empty for the operator's. */
static void write_entry(JsonWriter *writer, const ModeDocument *mode, const char *owner)
{
    char fingerprint[MODE_FINGERPRINT_SIZE];
    mode_fingerprint(&mode->rules, fingerprint);
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", mode->name);
    json_write_bool(writer, "builtin", !owner);
    json_write_text(writer, "owner", owner && *owner ? owner : NULL);
    json_write_text(writer, "fingerprint", fingerprint);
    mode_write_members(writer, mode);
    json_end_object(writer);
}

/* ---- Reading ---- */

typedef struct {
    const char *owner;
    Page page;
} Listing;

static const JsonField filter_fields[] = {FIELD_TEXT(Listing, owner, LENGTH(1, SUBJECT_SIZE - 1))};
static const JsonShape filter_shape = SHAPE(Listing, filter_fields);

static const Row *stored_after(Database *database, const Listing *listing, const char *after)
{
    SqlValue limit = sql_int(listing->page.limit + 1);
    if (listing->owner) {
        return database_query(database,
                              "SELECT name, document FROM modes WHERE owner = $1 AND name > $2"
                              " ORDER BY name LIMIT $3",
                              sql_text(listing->owner), sql_text(after), limit);
    }
    return database_query(database,
                          "SELECT name, document FROM modes WHERE name > $1 ORDER BY name LIMIT $2",
                          sql_text(after), limit);
}

/* What is built in comes first. */
static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Listing *listing = state;
    Page *page = &listing->page;
    const char *after = page->after ? page->after : "";
    if (!listing->owner && (!page->after || mode_find_builtin(after))) {
        ModeList builtins = mode_builtins();
        for (int i = 0; i < builtins.count; i++) {
            const ModeDocument *mode = &builtins.items[i];
            if (strcmp(mode->name, after) > 0 && page_add(page, "%s", mode->name)) {
                write_entry(page->writer, mode, NULL);
            }
        }
        after = "";
    }
    for (const Row *row = stored_after(database, listing, after);
         row && page_add(page, "%s", row_text(row, "name")); row = row->next) {
        json_write_raw(page->writer, NULL, row_bytes(row, "document"));
    }
    reply_page(page);
}

void list_modes(Request *request)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    if (request_page(request, &filter_shape, listing, &listing->page)) {
        request_read(request, read_list, NULL, listing);
    }
}

static const Row *find_in_path(Request *request, Database *database)
{
    Fault fault;
    const Row *row = mode_lookup_stored(database, request_parameter(request, "name"), &fault);
    if (!row) {
        reply_problem(request, 404, "%s", fault.detail);
    }
    return row;
}

static void read_entry(Request *request, Database *database, void *state)
{
    (void)state;
    const Row *row = find_in_path(request, database);
    if (row) {
        json_write_raw(reply_json(request, 200), NULL, row_bytes(row, "document"));
    }
}

void show_mode(Request *request)
{
    const ModeDocument *builtin = mode_find_builtin(request_parameter(request, "name"));
    if (builtin) {
        write_entry(reply_json(request, 200), builtin, NULL);
    } else {
        request_read(request, read_entry, NULL, NULL);
    }
}

/* ---- Changing ---- */

static bool check_not_builtin(Request *request, const char *name)
{
    const ModeDocument *builtin = mode_find_builtin(name);
    return !builtin || reply_problem(request, 409,
                                     "The mode \"%s\" is built in and cannot be changed. Store one "
                                     "under another name, with \"base\": \"%s\".",
                                     builtin->name, builtin->name);
}

static bool may_change(const Request *request, const Row *stored)
{
    Caller caller = request_caller(request);
    return caller.role == ROLE_OPERATOR || strcmp(caller.subject, row_text(stored, "owner")) == 0;
}

static bool check_owner(Request *request, const Row *stored, const char *name)
{
    return may_change(request, stored) ||
           reply_problem(request, 403, "The mode \"%s\" belongs to someone else.", name);
}

static bool check_quota(Request *request, Database *database)
{
    Caller caller = request_caller(request);
    const int *limit = &trainer_options.max_player_modes;
    if (caller.role == ROLE_OPERATOR) {
        return true;
    }
    const Row *row = database_query(
        database, "SELECT COUNT(*) AS owned FROM modes WHERE owner = $1", sql_text(caller.subject));
    return (row && row_int(row, "owned") < *limit) ||
           reply_over_limit(request, 429, limit, "You have stored too many modes. Delete one.");
}

typedef struct {
    const char *name;
    bool may_replace;
    ModeDocument mode;
} Upload;

static const JsonField name_fields[] = {FIELD_IDENTIFIER(Upload, name, REQUIRED)};
static const JsonShape name_shape = SHAPE(Upload, name_fields, .ignores_unknown = true);

/* Runs a statement that takes the name, the owner and the entry, and replies with the entry. */
static void keep(Database *database, const char *sql, const Upload *upload, const char *owner,
                 JsonWriter *reply)
{
    write_entry(reply, &upload->mode, owner);
    database_run(database, sql, sql_text(upload->name), sql_text(owner),
                 sql_text_bytes(buffer_bytes(reply->buffer)));
}

static void write_upload(Request *request, Database *database, void *state)
{
    const Upload *upload = state;
    const char *name = upload->name;
    const Row *stored =
        database_query(database, "SELECT owner FROM modes WHERE name = $1", sql_text(name));
    if (!stored) {
        if (check_quota(request, database)) {
            keep(database, "INSERT INTO modes (name, owner, document) VALUES ($1, $2, $3)", upload,
                 request_caller(request).subject, reply_created(request, "/v1/modes/%s", name));
        }
    } else if (!upload->may_replace) {
        reply_problem(request, 409, "There is a mode named \"%s\" already. %s", name,
                      may_change(request, stored) ? "To replace it, use PUT."
                                                  : "Choose another name.");
    } else if (check_owner(request, stored, name)) {
        keep(database, "UPDATE modes SET document = $3 WHERE name = $1 AND owner = $2", upload,
             row_text(stored, "owner"), reply_json(request, 200));
    }
}

static void store_upload(Request *request, Upload *upload)
{
    if (!check_not_builtin(request, upload->name)) {
        return;
    }
    Fault fault;
    if (mode_read(request_document(request), upload->name, request_region(request), &upload->mode,
                  &fault)) {
        request_write(request, write_upload, NULL, upload);
    } else {
        reply_fault(request, 422, &fault);
    }
}

void create_mode(Request *request)
{
    Upload *upload = REQUEST_NEW(request, Upload);
    if (request_body(request, &name_shape, upload)) {
        store_upload(request, upload);
    }
}

/* Every field of a mode has a default, so a file that came out empty would quietly replace one. */
static bool check_not_empty(Request *request)
{
    if (request_bytes(request).size > 0) {
        return true;
    }
    Fault fault;
    fault_set(&fault, "", "The body is empty. Send the mode, or {} for one of all the defaults.");
    return reply_fault(request, 422, &fault);
}

void put_mode(Request *request)
{
    Upload *upload = REQUEST_NEW(request, Upload);
    upload->may_replace = true;
    if (request_path(request, &name_shape, upload) && check_not_empty(request)) {
        store_upload(request, upload);
    }
}

static void write_deletion(Request *request, Database *database, void *state)
{
    (void)state;
    const char *name = request_parameter(request, "name");
    const Row *stored = find_in_path(request, database);
    if (stored && check_owner(request, stored, name)) {
        database_run(database, "DELETE FROM modes WHERE name = $1", sql_text(name));
        reply_empty(request);
    }
}

void delete_mode(Request *request)
{
    if (check_not_builtin(request, request_parameter(request, "name"))) {
        request_write(request, write_deletion, NULL, NULL);
    }
}
