#include "content/run_setup.h"

#include <string.h>

#include "content/mode_fields.h"
#include "json/parse.h"

typedef struct {
    Mode rules;
    uint64_t seed;
    Millis milliseconds;
    const Millis *beats; /* None with a tempo. */
    int beat_count;
    bool steers;
    float table[REGIONS * REGIONS];
} RunSetup;

static const JsonField setup_fields[] = {
    FIELD_OBJECT(RunSetup, rules, &mode_rules_shape, REQUIRED),
    FIELD_UINT64(RunSetup, seed),
    FIELD_INT(RunSetup, milliseconds, RANGE(1, MODE_MAX_SECONDS * 1000), REQUIRED),
    FIELD_ARRAY(RunSetup, beats, beat_count, ITEM_INT(), COUNT(0, MODE_MAX_SECONDS * 1000)),
    FIELD_BOOL(RunSetup, steers),
    FIELD_TUPLE(RunSetup, table, ITEM_FLOAT()),
};
static const JsonShape setup_shape = SHAPE(RunSetup, setup_fields);

void run_setup_write(const RunDefinition *definition, Buffer *out)
{
    RunSetup setup = {
        .rules = *definition->mode,
        .seed = definition->seed,
        .milliseconds = definition->duration,
        .beats = definition->beats,
        .beat_count = definition->beat_count,
        .steers = definition->steers,
    };
    memcpy(setup.table, definition->table->values, sizeof setup.table);
    json_encode(&(JsonWriter){.buffer = out}, NULL, &setup_shape, &setup);
}

bool run_setup_read(Bytes text, Region *region, RunDefinition *definition, Fault *fault)
{
    RunSetup *setup = REGION_NEW(region, RunSetup);
    setup->rules = mode_rules_start;
    json_t *document = json_parse(text, JSON_DEFAULT_DEPTH, fault);
    bool read = document && json_decode(&setup_shape, document, setup, region, fault);
    json_decref(document);

    QTable *table = REGION_NEW(region, QTable);
    memcpy(table->values, setup->table, sizeof setup->table);
    *definition = (RunDefinition){
        .mode = &setup->rules,
        .seed = setup->seed,
        .duration = setup->milliseconds,
        .beats = setup->beat_count > 0 ? setup->beats : NULL,
        .beat_count = setup->beat_count,
        .table = table,
        .steers = setup->steers,
    };
    return read;
}
