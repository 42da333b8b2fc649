/* Faults for a name that is not known, worded alike everywhere:
 *
 *     Unknown round type "dominaton". Did you mean "domination"?
 *
 * The pointer is left empty, for the caller to extend with fault_within. */
#pragma once

#include "base/fault.h"
#include "base/text.h"

/* How many stored names are read to find the nearest. */
enum {
    NAMES_SUGGESTED_FROM = 1000
};

/* The names in an array: of strings, or of structs that each have one. A NULL name is skipped. */
typedef struct {
    const char *const *first;
    int count;
    size_t stride;
} NameList;

#define NAME_LIST(names, count) ((NameList){(names), (count), sizeof(const char *)})
#define NAME_LIST_OF(items, count, member)                                                         \
    ((NameList){(count) > 0 ? &(items)[0].member : NULL, (count), sizeof(items)[0]})

/* The index of `given`, or -1 with a fault. An exact match comes first, then one that differs only
 * as text_same_name allows. `what` is a noun, such as "round type". */
int json_find_name(NameList known, const char *given, const char *what, Fault *fault);

/* For names that are not in one array: offer each to `nearest`, then call this. Returns false. */
bool json_unknown_name(const NearestName *nearest, const char *what, Fault *fault);
