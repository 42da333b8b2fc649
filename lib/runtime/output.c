#include "runtime/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool output_flush(const char *command)
{
    int error = fflush(stdout) == 0 ? 0 : errno;
    if (!ferror(stdout)) {
        return true;
    }
    clearerr(stdout);
    /* The reason is gone if the write that failed was an earlier one. */
    fprintf(stderr, "%s: the output cannot be written%s%s.\n", command, error ? ": " : "",
            error ? strerror(error) : "");
    return false;
}
