/* How an input is changed. Changing bytes at random would nearly always break the JSON, or name a
 * field that does not exist, and so reach little but the first refusal. */
#pragma once

#include "base/random.h"
#include "fuzz.h"

/* Appends the input with one part changed, dropped or repeated. */
void mutate_input(FuzzInput input, Random *random, Buffer *out);

/* What a new value is made from. */
typedef struct {
    Random *random;
    json_t *words; /* The keys and texts of the input, so that a name can refer to something. */
} Inventor;

/* Any key of an object that has some. */
const char *pick_key(json_t *object, Random *random);

/* A new value of any type, often an extreme one. */
json_t *invent_value(Inventor *inventor);
json_t *invent_number(Inventor *inventor);
const char *invent_word(Inventor *inventor);

/* Finds the schema in api/ that the object most resembles, and sets one of that schema's members
 * to a value that it allows, often one at a limit. */
void invent_member(Inventor *inventor, json_t *object);
