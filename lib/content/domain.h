/* Reads planning domains from JSON; docs/planner.md describes the format:
 *
 *     {"state": {"hunger": 8}, "ranges": {"hunger": [0, 10]},
 *      "actions": [{"name": "eat", "behavior": "graze", "cost": 2, "effectiveness": 0.5,
 *                   "preconditions": {"has_food": true}, "effects": {"hunger": {"add": -3}}}],
 *      "goals": [{"name": "fed", "priority": 2, "urgent": false, "when": {"hunger": {">": 6}},
 *                 "conditions": {"hunger": {"<=": 2}}}]}
 *
 * What is read is compiled, lives wholly in the region, and needs the document no more. Variables
 * are numbered in the order of `state`, then as they are first named. */
#pragma once

#include <jansson.h>

#include "ai/goap/domain.h"
#include "json/writer.h"

bool domain_read(const json_t *document, Region *region, GoapDomain *domain, Fault *fault);
bool domain_parse(Bytes text, Region *region, GoapDomain *domain, Fault *fault);

/* From lib/content/builtin/domains. For an unknown name, the fault suggests the nearest. */
bool domain_read_builtin(const char *name, Region *region, GoapDomain *domain, Fault *fault);

/* A document that reads back as the same domain. */
void domain_write(JsonWriter *writer, const char *key, const GoapDomain *domain);

/* The same, as the AI service gives one that it keeps under that name. */
void domain_write_stored(JsonWriter *writer, const GoapDomain *domain, const char *name,
                         bool is_builtin);
