#include "mode_lookup.h"

#include "json/names.h"

static const char USUAL_MODE[] = "multi";

const Row *mode_lookup_stored(Database *database, const char *name, Fault *fault)
{
    const Row *found = database_query(database, "SELECT owner, document FROM modes WHERE name = $1",
                                      sql_text(name));
    if (found) {
        return found;
    }
    NearestName nearest = {.given = name};
    ModeList builtins = mode_builtins();
    for (int i = 0; i < builtins.count; i++) {
        nearest_name_offer(&nearest, builtins.items[i].name);
    }
    const Row *rows = database_query(database, "SELECT name FROM modes ORDER BY name LIMIT $1",
                                     sql_int(NAMES_SUGGESTED_FROM));
    for (const Row *row = rows; row; row = row->next) {
        nearest_name_offer(&nearest, row_text(row, "name"));
    }
    json_unknown_name(&nearest, "mode", fault);
    return NULL;
}

typedef struct {
    const char *name;
    ModeDocument *mode;
    Step *then;
    void *state;
} Lookup;

static void refuse(Request *request, Fault *fault)
{
    fault_within(fault, "/mode");
    reply_fault(request, 422, fault);
}

static void read_stored(Request *request, Database *database, void *state)
{
    const Lookup *lookup = state;
    Fault fault;
    Fault cause;
    const Row *row = mode_lookup_stored(database, lookup->name, &fault);
    if (!row) {
        refuse(request, &fault);
    } else if (!mode_parse(row_bytes(row, "document"), request_region(request), lookup->mode,
                           &cause)) {
        fault_set(&fault, "", "This version cannot use the stored mode \"%s\". At \"%s\": %s",
                  lookup->name, cause.pointer, cause.detail);
        refuse(request, &fault);
    }
}

static void go_on(Request *request, void *state)
{
    const Lookup *lookup = state;
    lookup->then(request, lookup->state);
}

static void look_up_name(Request *request, Lookup wanted)
{
    const ModeDocument *builtin = mode_find_builtin(wanted.name);
    if (builtin) {
        *wanted.mode = *builtin;
        go_on(request, &wanted);
    } else {
        Lookup *lookup = REQUEST_NEW(request, Lookup);
        *lookup = wanted;
        request_read(request, read_stored, go_on, lookup);
    }
}

void mode_lookup(Request *request, const json_t *choice, ModeDocument *mode, Step *then,
                 void *state)
{
    static const JsonField name_item = ITEM_NAME();
    Region *region = request_region(request);
    const char *name = USUAL_MODE;
    Fault fault;
    if (json_is_object(choice)) {
        if (mode_read(choice, NULL, region, mode, &fault)) {
            then(request, state);
        } else {
            refuse(request, &fault);
        }
    } else if (choice && !json_is_string(choice)) {
        json_wrong_type(choice, "the name of a mode, or a mode", &fault);
        refuse(request, &fault);
    } else if (choice && !json_decode_field(&name_item, choice, (void *)&name, region, &fault)) {
        refuse(request, &fault);
    } else {
        look_up_name(request, (Lookup){name, mode, then, state});
    }
}
