/* UTF-8 text and names that people type. */
#pragma once

#include "base/basics.h"

/* Copies as much as fits without splitting a character, and always terminates. */
void text_copy(char *destination, size_t capacity, const char *source);

bool text_starts_with(const char *text, const char *start);

/* Equal when case is ignored, and '-', '_' and ' ' are alike: "Glitter Pig" is "glitter_pig". */
bool text_same_name(const char *a, const char *b);

/* Sorts items whose first member is a `const char *`, by its bytes. */
void text_sort_named(void *items, int count, size_t item_size);

/* The number that the text spells in up to 18 digits and nothing else, or -1. */
int64_t text_to_number(const char *text);

/* Finds the known name that a mistyped one most resembles. Start from {.given = typo}, offer each
 * known name, and read `best`, which stays NULL only when nothing was offered. */
typedef struct {
    const char *given;
    const char *best;
    int distance;
} NearestName;

void nearest_name_offer(NearestName *nearest, const char *known);

/* The words that lead up to `best` in a question: "Did you mean", after a warning if it is far. */
const char *nearest_name_question(const NearestName *nearest);
