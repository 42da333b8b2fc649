/* What the other headers of libfracas share.
 *
 * A call that can refuse its input returns false or NULL, changes nothing, and says why in the
 * FracasError that it was given, which may be NULL. Counts are never negative, and an array may be
 * NULL when its count is 0. The library has no clock, thread or I/O. It aborts when malloc fails.
 *
 * A struct that callers allocate keeps its size and members in every later version, which brings
 * new inputs and outputs as new functions. An enum may gain values, so give a switch a default.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Both are UTF-8. The wording is for people, and may improve from one version to the next. */
typedef struct FracasError {
    char pointer[512]; /* Where, as the JSON pointer "/actions/2/cost"; empty for the whole. */
    char detail[512];  /* A sentence that names the cause. */
} FracasError;

/* Of the library that is running, as "1.2.3". */
const char *fracas_version(void);

#ifdef __cplusplus
}
#endif
