/* The stored form of a town. Activities and objects are named by their places, which never change,
 * since rows are only ever added. */
#include "content/town.h"

#include "base/text.h"
#include "json/parse.h"
#include "json/version.h"

enum {
    SAVED_VERSION = 1
};

static const JsonField errand_fields[] = {
    FIELD_INT(Errand, activity),
    FIELD_INT(Errand, object),
    FIELD_VEC2(Errand, place, GIVEN(Errand, has_place)),
    FIELD_INT64(Errand, seconds),
};
static const JsonShape saved_errand_shape = SHAPE(Errand, errand_fields);

static const JsonField taste_fields[] = {FIELD_INT(Taste, activity), FIELD_FLOAT(Taste, factor)};
static const JsonShape taste_shape = SHAPE(Taste, taste_fields);

static const JsonField resident_fields[] = {
    FIELD_INT64(Resident, id),
    FIELD_NAME(Resident, name),
    FIELD_INT(Resident, home),
    FIELD_ARRAY(Resident, tastes, taste_count, ITEM_OBJECT(Taste, &taste_shape),
                COUNT(0, TOWN_MAX_TASTES)),
    FIELD_TUPLE(Resident, needs, ITEM_DOUBLE()),
    FIELD_ENUM(Resident, state, resident_state_names),
    FIELD_INT64(Resident, since),
    FIELD_INT64(Resident, until),
    FIELD_INT64(Resident, thinks_at),
    FIELD_VEC2(Resident, from),
    FIELD_VEC2(Resident, to),
    FIELD_INT(Resident, activity),
    FIELD_INT(Resident, object),
    FIELD_INT(Resident, slot),
    FIELD_ENUM(Resident, cause, cause_names),
    FIELD_INT64(Resident, seconds),
    FIELD_INT(Resident, last_activity),
    FIELD_INT64(Resident, last_ended),
    FIELD_OBJECT(Resident, summons, &saved_errand_shape),
};
static const JsonShape resident_shape = SHAPE(Resident, resident_fields);

typedef struct {
    int version;
    NamedTown named;
    Resident *residents;
    int resident_count;
} Saved;

static const JsonField saved_fields[] = {
    FIELD_INT(Saved, version, REQUIRED, RANGE(1, SAVED_VERSION)),
    FIELD_MERGED(Saved, named, &town_tables_shape),
    FIELD_INT64(Saved, named.town.now),
    FIELD_INT64(Saved, named.town.last_id),
    FIELD_INT64(Saved, named.anchor_time),
    FIELD_INT64(Saved, named.anchor_now),
    FIELD_DOUBLE(Saved, named.anchor_remainder, RANGE(-1, 1)),
    FIELD_ARRAY(Saved, residents, resident_count, ITEM_OBJECT(Resident, &resident_shape),
                COUNT(0, TOWN_MAX_RESIDENTS)),
};
static const JsonShape saved_shape = SHAPE(Saved, saved_fields);

void town_save(JsonWriter *writer, const NamedTown *named)
{
    json_encode(writer, NULL, &saved_shape,
                &(Saved){SAVED_VERSION, *named, named->town.residents, named->town.resident_count});
}

bool town_load(const json_t *saved, NamedTown *named, Fault *fault)
{
    Region region = {0};
    Saved read = {0};
    bool is_read = json_check_version(saved, "town", SAVED_VERSION, fault) &&
                   json_decode(&saved_shape, saved, &read, &region, fault) &&
                   town_compile(&read.named.town, &region, fault);
    *named = read.named;
    named->region = region;
    for (int i = 0; is_read && i < read.resident_count; i++) {
        is_read = town_restore_resident(&named->town, &read.residents[i]) ||
                  fault_set(fault, "/residents", "A resident does not fit the town's tables.");
    }
    return is_read;
}

/* The fault points at a row within the town, and the caller sent only the row. Returns false. */
static bool point_within_row(Fault *fault)
{
    const char *rest = fault->pointer;
    for (int steps = 0; steps < 2 && *rest; steps++) {
        rest += 1 + strcspn(rest + 1, "/");
    }
    text_copy(fault->pointer, sizeof fault->pointer, rest);
    return false;
}

/* A town's tables never change in place, so the row goes into its saved form, which is loaded anew.
 */
static bool reload_with_row(NamedTown *named, const char *table, const char *name, json_t *row,
                            Fault *fault)
{
    Buffer text = {0};
    town_save(&(JsonWriter){.buffer = &text}, named);
    json_t *saved = json_parse(buffer_bytes(&text), JSON_DEFAULT_DEPTH, fault);
    buffer_free(&text);

    NamedTown grown = {0};
    json_t *rows = json_object_get(saved, table);
    bool is_added = !json_object_get(rows, name) ||
                    fault_set(fault, "/name", "The town's %s already have \"%s\".", table, name);
    if (is_added) {
        json_object_set(rows, name, row);
        is_added = town_load(saved, &grown, fault) || point_within_row(fault);
    }
    named_town_free(is_added ? named : &grown);
    *named = is_added ? grown : *named;
    json_decref(saved);
    return is_added;
}

typedef struct {
    const char *name;
} RowName;

static const JsonField row_name_fields[] = {FIELD_NAME(RowName, name, REQUIRED)};
static const JsonShape row_name_shape = SHAPE(RowName, row_name_fields, .ignores_unknown = true);

bool town_add_row(NamedTown *named, const char *table, const json_t *row, Fault *fault)
{
    Region scratch = {0};
    RowName read = {0};
    json_t *members = json_copy((json_t *)row);
    json_object_del(members, "name");
    bool is_added = json_decode(&row_name_shape, row, &read, &scratch, fault) &&
                    reload_with_row(named, table, read.name, members, fault);
    json_decref(members);
    region_free(&scratch);
    return is_added;
}
