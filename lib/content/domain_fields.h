/* The parts of a domain's JSON, which plan requests and replies share. */
#pragma once

#include "ai/goap/domain.h"
#include "json/fields.h"

enum {
    DOMAIN_VERSION = 1
};

/* A domain as it is written, before it is compiled. */
typedef struct {
    /* What the service adds to a stored one. They are read only so that it can be sent back. */
    const char *id;
    const char *name;
    bool builtin;
    bool has_builtin;

    int version;
    const char *description;
    GoapVariable *state;
    int state_count;
    GoapVariable *ranges;
    int range_count;
    GoapAction *actions;
    int action_count;
    GoapConditions goal; /* The short form of one goal with no name. */
    bool has_goal;
    GoapGoals goals; /* Holds that one too, once it is decoded. */
} DomainDocument;

extern const JsonShape domain_document_shape;

/* Only the state and the goals. */
extern const JsonShape domain_situation_shape;

bool domain_document_compile(const DomainDocument *document, Region *region, GoapDomain *domain,
                             Fault *fault);

/* Turns a pointer into "/goals/0/conditions" into one into "/goal", if that form was used. Returns
 * false. */
bool domain_document_refuse(const DomainDocument *document, Fault *fault);

extern const JsonCodec domain_value_codec;      /* GoapValue */
extern const JsonCodec domain_conditions_codec; /* GoapConditions */
extern const JsonCodec domain_effect_codec;     /* GoapEffect, without its name */
extern const JsonCodec domain_range_codec;      /* GoapVariable, without its name */

extern const char *const domain_comparison_names[GOAP_COMPARISON_COUNT];

/* Exactly, in at most six decimals. */
void domain_write_value(JsonWriter *writer, const char *key, GoapValue value);
