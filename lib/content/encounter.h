/* The JSON of encounters: their rules, their steps, and the orders that come back. */
#pragma once

#include "ai/combat/encounter.h"
#include "json/fields.h"

enum {
    MAX_STEP_ENEMIES = 10000,
    MAX_STEP_TARGETS = 1024
};

/* What a step may hold, whether it comes as JSON or through libfracas. */
#define MAX_ENCOUNTER_SECONDS 86400
#define MAX_STEP_COORDINATE 1e8
#define MAX_STEP_TOKENS 1e6
#define MAX_STEP_PRIORITY 1e6
#define MAX_STEP_DAMAGE 1e12

/* Seconds in JSON, up to a day, and Micros in C. */
extern const JsonCodec micros_codec;

/* It resolves the names of action tokens. Give `seed` a value first, for a document with none. */
extern const JsonShape encounter_rules_shape;

typedef struct {
    EncounterStep step;
    const char **enemy_ids;
    const char **target_ids;
    int dimensions; /* 3 when any position has three numbers, and otherwise 2. */
} NamedStep;

bool encounter_step_read(const json_t *document, const EncounterRules *rules, Region *region,
                         NamedStep *step, Fault *fault);

void encounter_write_outcome(JsonWriter *writer, const Encounter *encounter,
                             const EncounterRules *rules, const NamedStep *step,
                             EncounterOutcome outcome);
