/* Why an input was refused, and where in it. The place is a JSON pointer, built from the inside
 * out: the check that fails says why, and each caller on the way back adds its own step. */
#pragma once

#include "base/basics.h"

typedef struct {
    char pointer[512]; /* As "/rounds/0/type"; empty for the input as a whole. */
    char detail[512];  /* A sentence that names the cause and, where there is one, the remedy. */
} Fault;

/* All of these return false, so that a failed check reads `return fault_set(...)`. Text that does
 * not fit is cut between characters. */

bool fault_set(Fault *fault, const char *pointer, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts steps that need no escaping, such as "/rounds/%d", in front of the pointer. */
bool fault_within(Fault *fault, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts one object key, which may hold any character, in front of the pointer. */
bool fault_within_key(Fault *fault, const char *key);
