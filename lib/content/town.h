/* Towns as JSON: the tables that a designer writes, the saved state, and what callers are shown. */
#pragma once

#include "ai/town/town.h"
#include "json/fields.h"

enum {
    MAX_TOWN_SPEED = 3600
};

extern const char *const resident_state_names[RESIDENT_STATE_COUNT];
extern const char *const cause_names[CAUSE_COUNT];

/* It owns its town and its region. */
typedef struct {
    Town town;
    const char *name;
    double speed; /* Seconds of the town's for each real one; 0 stands still until advanced. */
    int64_t anchor_time;     /* The real time, in milliseconds since 1970... */
    int64_t anchor_now;      /* ...at which the town's was this... */
    double anchor_remainder; /* ...and this part of a second, from -0.5 to 0.5. */
    Region region;
} NamedTown;

/* From a request. One without `needs` takes all that it leaves out from the built-in village. */
bool town_read(const json_t *document, uint64_t spare_seed, NamedTown *named, Fault *fault);

/* Also for one that could not be read. */
void named_town_free(NamedTown *named);

/* Loading what was saved gives exactly the same town. */
void town_save(JsonWriter *writer, const NamedTown *named);
bool town_load(const json_t *saved, NamedTown *named, Fault *fault);

/* Adds a row, which has its `name` among its members, to "activities" or "objects". */
bool town_add_row(NamedTown *named, const char *table, const json_t *row, Fault *fault);

/* NULL with a fault, and the town unchanged. */
Resident *town_read_resident(const json_t *document, Town *town, Fault *fault);

/* The members of a request or an event that say what to do. */
typedef struct {
    const char *activity;
    const char *object;
    double minutes;
    Errand errand;
} ErrandDocument;

extern const JsonShape errand_shape;

/* Fills in `errand`. */
bool town_resolve_errand(const Town *town, ErrandDocument *document, Fault *fault);

/* Its tables, and `name`, `seed` and `speed`. What it decodes still needs town_compile. */
extern const JsonShape town_tables_shape;

/* The clock, the residents and the tables. */
void town_write_members(JsonWriter *writer, const NamedTown *named);

/* With `explains`, also what each activity is worth to them now. */
void town_write_resident(JsonWriter *writer, const Town *town, const Resident *resident,
                         bool explains);
