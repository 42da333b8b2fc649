/* Levels, kits and playlists by name. The three have the same five routes. */
#include "content/deal.h"
#include "content/entry.h"
#include "handlers.h"
#include "stored_content.h"

/* ---- Reading ---- */

typedef struct {
    ContentKind kind;
    Page page;
} Listing;

/* What is built in comes first. */
static void read_list(Request *request, Database *database, void *state)
{
    (void)request;
    Listing *listing = state;
    Page *page = &listing->page;
    const char *after = page->after ? page->after : "";
    if (!page->after || catalog_find_builtin(listing->kind, after)) {
        ContentList builtins = catalog_builtins(listing->kind);
        for (int i = 0; i < builtins.count; i++) {
            const Content *content = builtins.items[i];
            if (strcmp(content->name, after) > 0 && page_add(page, "%s", content->name)) {
                entry_write_summary(page->writer, listing->kind, content);
            }
        }
        after = "";
    }
    const Row *rows = database_query(
        database,
        "SELECT name, summary FROM content WHERE kind = $1 AND name > $2 ORDER BY name LIMIT $3",
        sql_text(content_nouns[listing->kind]), sql_text(after), sql_int(page->limit + 1));
    for (const Row *row = rows; row && page_add(page, "%s", row_text(row, "name"));
         row = row->next) {
        json_write_raw(page->writer, NULL, row_bytes(row, "summary"));
    }
    reply_page(page);
}

static void list_content(Request *request, ContentKind kind)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    listing->kind = kind;
    if (request_page(request, NULL, NULL, &listing->page)) {
        request_read(request, read_list, NULL, listing);
    }
}

typedef struct {
    ContentKind kind;
    const char *name;
} Target;

static Target *target_in_path(Request *request, ContentKind kind)
{
    Target *target = REQUEST_NEW(request, Target);
    *target = (Target){kind, request_parameter(request, "name")};
    return target;
}

static void read_entry(Request *request, Database *database, void *state)
{
    const Target *target = state;
    Fault fault;
    const char *entry = stored_content_find(database, target->kind, target->name, &fault);
    if (entry) {
        json_write_raw(reply_json(request, 200), NULL,
                       (Bytes){(const uint8_t *)entry, strlen(entry)});
    } else {
        reply_problem(request, 404, "%s", fault.detail);
    }
}

static void show_content(Request *request, ContentKind kind)
{
    Target *target = target_in_path(request, kind);
    const Content *builtin = catalog_find_builtin(kind, target->name);
    if (builtin) {
        entry_write(reply_json(request, 200), kind, builtin);
    } else {
        request_read(request, read_entry, NULL, target);
    }
}

/* ---- Storing: read on a worker, fetch the levels that it names, check those, and write ---- */

typedef struct {
    Target target;
    bool may_replace;
    const Content *content;
    StoredContent levels;
    Buffer summary;
    Buffer entry;
} Upload;

static const JsonField name_fields[] = {FIELD_IDENTIFIER(Target, name, REQUIRED)};
static const JsonShape name_shape = SHAPE(Target, name_fields, .ignores_unknown = true);

static bool check_not_builtin(Request *request, const Target *target)
{
    const Content *builtin = catalog_find_builtin(target->kind, target->name);
    return !builtin || reply_problem(request, 409,
                                     "The %s \"%s\" is built in and cannot be changed. Store a "
                                     "copy under another name.",
                                     content_nouns[target->kind], builtin->name);
}

static void write_upload(Request *request, Database *database, void *state)
{
    const Upload *upload = state;
    const char *noun = content_nouns[upload->target.kind];
    const char *name = upload->target.name;
    Bytes entry = buffer_bytes(&upload->entry);
    const SqlValue values[] = {sql_text(noun), sql_text(name),
                               sql_text_bytes(buffer_bytes(&upload->summary)),
                               sql_text_bytes(entry)};
    if (database_run_with(database,
                          "INSERT INTO content (kind, name, summary, document)"
                          " VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                          values, COUNT_OF(values)) > 0) {
        json_write_raw(reply_created(request, "/v1/%ss/%s", noun, name), NULL, entry);
    } else if (upload->may_replace) {
        database_run_with(
            database,
            "UPDATE content SET summary = $3, document = $4 WHERE kind = $1 AND name = $2", values,
            COUNT_OF(values));
        json_write_raw(reply_json(request, 200), NULL, entry);
    } else {
        reply_problem(request, 409,
                      "There is a %s named \"%s\" already. To replace it, use PUT /v1/%ss/%s.",
                      noun, name, noun, name);
    }
}

static void store_upload(Request *request, void *upload)
{
    request_write(request, write_upload, NULL, upload);
}

static void check_levels(Request *request, void *state)
{
    const Upload *upload = state;
    Fault fault;
    if (!deal_check_levels(&upload->content->playlist, stored_content_catalog(&upload->levels),
                           request_region(request), &fault)) {
        reply_fault(request, 422, &fault);
    }
}

static void start_checking_levels(Request *request, void *upload)
{
    request_work(request, LANE_SHORT, check_levels, store_upload, upload);
}

static void fetch_levels(Request *request, void *state)
{
    Upload *upload = state;
    const Playlist *playlist = &upload->content->playlist;
    for (int i = 0; i < playlist->round_count; i++) {
        stored_content_want(&upload->levels, CONTENT_LEVEL, playlist->level_names[i]);
    }
    stored_content_fetch(request, &upload->levels, start_checking_levels, upload);
}

static void read_upload(Request *request, void *state)
{
    Upload *upload = state;
    ContentKind kind = upload->target.kind;
    Fault fault;
    upload->content = entry_read(kind, upload->target.name, request_document(request),
                                 request_region(request), &fault);
    if (upload->content) {
        entry_write_summary(&(JsonWriter){.buffer = &upload->summary}, kind, upload->content);
        entry_write(&(JsonWriter){.buffer = &upload->entry}, kind, upload->content);
    } else {
        reply_fault(request, 422, &fault);
    }
}

static void free_upload(Request *request, void *state)
{
    (void)request;
    Upload *upload = state;
    buffer_free(&upload->summary);
    buffer_free(&upload->entry);
}

static void start_upload(Request *request, Target target, bool may_replace)
{
    if (check_not_builtin(request, &target)) {
        Upload *upload = REQUEST_NEW(request, Upload);
        upload->target = target;
        upload->may_replace = may_replace;
        request_finally(request, free_upload, upload);
        request_work(request, LANE_SHORT, read_upload,
                     target.kind == CONTENT_PLAYLIST ? fetch_levels : store_upload, upload);
    }
}

static void create_content(Request *request, ContentKind kind)
{
    Target target = {.kind = kind};
    if (request_body(request, &name_shape, &target)) {
        start_upload(request, target, false);
    }
}

static void put_content(Request *request, ContentKind kind)
{
    Target target = {.kind = kind};
    if (request_path(request, &name_shape, &target)) {
        start_upload(request, target, true);
    }
}

/* ---- Deleting ---- */

static void write_deletion(Request *request, Database *database, void *state)
{
    const Target *target = state;
    const char *noun = content_nouns[target->kind];
    if (database_run(database, "DELETE FROM content WHERE kind = $1 AND name = $2", sql_text(noun),
                     sql_text(target->name)) > 0) {
        reply_empty(request);
    } else {
        reply_problem(request, 404, "There is no stored %s named \"%s\".", noun, target->name);
    }
}

static void delete_content(Request *request, ContentKind kind)
{
    Target *target = target_in_path(request, kind);
    if (check_not_builtin(request, target)) {
        request_write(request, write_deletion, NULL, target);
    }
}

/* ---- The handlers ---- */

void list_levels(Request *request)
{
    list_content(request, CONTENT_LEVEL);
}

void show_level(Request *request)
{
    show_content(request, CONTENT_LEVEL);
}

void create_level(Request *request)
{
    create_content(request, CONTENT_LEVEL);
}

void put_level(Request *request)
{
    put_content(request, CONTENT_LEVEL);
}

void delete_level(Request *request)
{
    delete_content(request, CONTENT_LEVEL);
}

void list_kits(Request *request)
{
    list_content(request, CONTENT_KIT);
}

void show_kit(Request *request)
{
    show_content(request, CONTENT_KIT);
}

void create_kit(Request *request)
{
    create_content(request, CONTENT_KIT);
}

void put_kit(Request *request)
{
    put_content(request, CONTENT_KIT);
}

void delete_kit(Request *request)
{
    delete_content(request, CONTENT_KIT);
}

void list_playlists(Request *request)
{
    list_content(request, CONTENT_PLAYLIST);
}

void show_playlist(Request *request)
{
    show_content(request, CONTENT_PLAYLIST);
}

void create_playlist(Request *request)
{
    create_content(request, CONTENT_PLAYLIST);
}

void put_playlist(Request *request)
{
    put_content(request, CONTENT_PLAYLIST);
}

void delete_playlist(Request *request)
{
    delete_content(request, CONTENT_PLAYLIST);
}
