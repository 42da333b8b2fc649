/* A new town, its residents and their errands, from what a caller writes. */
#include "content/town.h"

#include <stdio.h>

#include "base/text.h"
#include "content/builtin.h"

typedef struct {
    const char *name;
    double value;
} NamedNumber;

typedef struct {
    char name[TOWN_NAME_SIZE];
    Vec2 position;
    bool has_position;
    const char *home;
    NamedNumber *tastes;
    int taste_count;
    NamedNumber *needs;
    int need_count;
} ResidentDocument;

static const JsonField resident_fields[] = {
    FIELD_NAME(ResidentDocument, name),
    FIELD_VEC2(ResidentDocument, position, RANGE(-1e5, 1e5), GIVEN(ResidentDocument, has_position)),
    FIELD_NAME(ResidentDocument, home, LENGTH(1, 255)),
    FIELD_MAP(ResidentDocument, tastes, taste_count, name,
              FIELD_DOUBLE(NamedNumber, value, RANGE(0, 1000)), COUNT(0, TOWN_MAX_TASTES)),
    FIELD_MAP(ResidentDocument, needs, need_count, name,
              FIELD_DOUBLE(NamedNumber, value, RANGE(0, 1)), COUNT(0, TOWN_MAX_NEEDS)),
};
static const JsonShape resident_shape = SHAPE(ResidentDocument, resident_fields);

static bool describe_resident(const ResidentDocument *read, const Town *town, Resident *resident,
                              Fault *fault)
{
    if (read->name[0]) {
        text_copy(resident->name, sizeof resident->name, read->name);
    } else {
        snprintf(resident->name, sizeof resident->name, "Resident %lld", (long long)resident->id);
    }
    for (const NamedNumber *taste = read->tastes; taste < read->tastes + read->taste_count;
         taste++) {
        int activity = town_find_activity(town, taste->name, fault);
        if (activity == TOWN_NONE) {
            fault_within_key(fault, taste->name);
            return fault_within(fault, "/tastes");
        }
        resident->tastes[resident->taste_count++] = (Taste){activity, (float)taste->value};
    }
    for (const NamedNumber *given = read->needs; given < read->needs + read->need_count; given++) {
        int need = town_find_need(town, given->name, fault);
        if (need == TOWN_NONE) {
            fault_within_key(fault, given->name);
            return fault_within(fault, "/needs");
        }
        resident->needs[need] = given->value;
    }
    return true;
}

static Resident *add_resident(const ResidentDocument *read, Town *town, Fault *fault)
{
    int home = read->home ? town_find_object(town, read->home, fault) : TOWN_NONE;
    if (read->home && home == TOWN_NONE) {
        fault_within(fault, "/home");
        return NULL;
    }
    if (town->resident_count == TOWN_MAX_RESIDENTS) {
        fault_set(fault, "", "A town has %d residents at most.", TOWN_MAX_RESIDENTS);
        return NULL;
    }
    Resident *resident = town_add_resident(
        town, read->has_position || !read->home ? read->position : town->objects[home].position);
    resident->home = home;
    if (!describe_resident(read, town, resident, fault)) {
        town_remove_resident(town, resident);
        town->last_id--;
        return NULL;
    }
    return resident;
}

Resident *town_read_resident(const json_t *document, Town *town, Fault *fault)
{
    Region scratch = {0};
    ResidentDocument read = {0};
    Resident *resident = json_decode(&resident_shape, document, &read, &scratch, fault)
                             ? add_resident(&read, town, fault)
                             : NULL;
    region_free(&scratch);
    return resident;
}

typedef struct {
    NamedTown named;
    double hour;
    const json_t *residents;
} TownDocument;

static const JsonField town_fields[] = {
    FIELD_MERGED(TownDocument, named, &town_tables_shape),
    FIELD_DOUBLE(TownDocument, hour, RANGE(0, 24), DEFAULT(7)),
    FIELD_RAW(TownDocument, residents),
};
static const JsonShape town_shape = SHAPE(TownDocument, town_fields);

static bool read_residents(const json_t *residents, Town *town, Region *region, Fault *fault)
{
    static const JsonField count_item = ITEM_INT(RANGE(0, TOWN_MAX_RESIDENTS));
    int nameless = 0;
    if (json_is_number(residents) &&
        !json_decode_field(&count_item, residents, &nameless, region, fault)) {
        return false;
    }
    if (residents && !json_is_number(residents) && !json_is_array(residents)) {
        return json_wrong_type(residents, "an array of residents, or how many", fault);
    }
    for (int i = 0; i < nameless; i++) {
        add_resident(&(ResidentDocument){0}, town, fault);
    }
    for (size_t i = 0; i < json_array_size(residents); i++) {
        if (!town_read_resident(json_array_get(residents, i), town, fault)) {
            return fault_within(fault, "/%zu", i);
        }
    }
    return true;
}

static json_t *with_village_if_wanted(const json_t *document)
{
    if (!json_is_object(document) || json_given(document, "needs")) {
        return json_incref((json_t *)document);
    }
    json_t *village = builtin_parse("towns", "village");
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)document, key, value) {
        if (!json_is_null(value) || !json_object_get(village, key)) {
            json_object_set(village, key, value);
        }
    }
    return village;
}

/* Places in the tables break ties and draw chance, which the order of JSON keys must not sway. */
static bool compile_new(Town *town, Region *region, Fault *fault)
{
    text_sort_named(town->needs, town->need_count, sizeof(Need));
    text_sort_named(town->activities, town->activity_count, sizeof(Activity));
    text_sort_named(town->objects, town->object_count, sizeof(TownObject));
    return town_compile(town, region, fault);
}

bool town_read(const json_t *document, uint64_t spare_seed, NamedTown *named, Fault *fault)
{
    json_t *whole = with_village_if_wanted(document);
    Region region = {0};
    TownDocument read = {.named.town.seed = spare_seed};
    bool is_read = json_decode(&town_shape, whole, &read, &region, fault);
    Town *town = &read.named.town;
    town->now = llround(read.hour * SECONDS_PER_HOUR);
    is_read =
        is_read && compile_new(town, &region, fault) &&
        (read_residents(read.residents, town, &region, fault) || fault_within(fault, "/residents"));
    *named = read.named;
    named->region = region;
    json_decref(whole);
    return is_read;
}

void named_town_free(NamedTown *named)
{
    town_free(&named->town);
    region_free(&named->region);
}

static const JsonField errand_fields[] = {
    FIELD_NAME(ErrandDocument, activity, REQUIRED, LENGTH(1, 255)),
    FIELD_NAME(ErrandDocument, object, LENGTH(1, 255)),
    FIELD_VEC2(ErrandDocument, errand.place, KEY("position"), RANGE(-1e5, 1e5),
               GIVEN(ErrandDocument, errand.has_place)),
    FIELD_DOUBLE(ErrandDocument, minutes, RANGE(1, 1440)),
};
const JsonShape errand_shape = SHAPE(ErrandDocument, errand_fields);

bool town_resolve_errand(const Town *town, ErrandDocument *document, Fault *fault)
{
    Errand *errand = &document->errand;
    errand->seconds = llround(document->minutes * SECONDS_PER_MINUTE);
    errand->activity = town_find_activity(town, document->activity, fault);
    if (errand->activity == TOWN_NONE) {
        return fault_within(fault, "/activity");
    }
    errand->object = document->object ? town_find_object(town, document->object, fault) : TOWN_NONE;
    if (!document->object) {
        return true;
    }
    if (errand->object == TOWN_NONE) {
        return fault_within(fault, "/object");
    }
    const char *kind = town->activities[errand->activity].object_kind;
    return (kind && strcmp(kind, town->objects[errand->object].kind) == 0) ||
           fault_set(fault, "/object", "\"%s\" is not done at a \"%s\".", document->activity,
                     town->objects[errand->object].kind);
}
