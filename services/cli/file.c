#include "file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    CHUNK_BYTES = 64 * 1024
};

bool file_read(const char *path, size_t enough, Buffer *contents, Fault *fault)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fault_set(fault, "", "%s.", strerror(errno));
    }
    while (!feof(file) && !ferror(file) && contents->size <= enough) {
        uint8_t *place = buffer_reserve(contents, CHUNK_BYTES);
        contents->size += fread(place, 1, CHUNK_BYTES, file);
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    return !error || fault_set(fault, "", "%s.", strerror(error));
}
